#include "Animation/ZombieAnimationComponent.h"

#include "Animation/AnimMontage.h"
#include "Components/SkeletalMeshComponent.h"
#include "Gameplay/Animation/ZombieAnimator.h"
#include "Horde/ZombieHorde.h"
#include "Horde/ZombieMesh.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieAnimationComponent)

UZombieAnimationComponent::UZombieAnimationComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bNeedsZombie = true;
}

void UZombieAnimationComponent::SetInCombat(bool bNewInCombat)
{
	bIsInCombat = bNewInCombat;
	if (Zombie != ZoptHandle_NULL)
	{
		Horde->Manager.Call(&zopt::Manager::set_in_combat, Zombie, bIsInCombat ? 1u : 0u);
		Animator->ApplyNow(Zombie);
	}
}

void UZombieAnimationComponent::RequestPose(float GraceSeconds)
{
	if (Zombie == ZoptHandle_NULL)
	{
		EarlyGraceSeconds = GetOwner()->HasActorBegunPlay() ? 0.0f : FMath::Max(EarlyGraceSeconds, GraceSeconds);
		return;
	}
	Horde->Manager.Call(&zopt::Manager::request_pose, Zombie, static_cast<double>(GraceSeconds));
	Animator->ApplyNow(Zombie);
}

/** Whether the engine may be inside the mesh's animation, or holds notifies of it that another update would discard. */
static bool IsZombieMeshBeingAnimated(const USkeletalMeshComponent& Mesh)
{
	// The handle is valid until the mesh's tick has run. The last flag is set only in builds with checks, which assert on it.
	return (Mesh.PoseTickedThisFrame() && Mesh.PrimaryComponentTick.IsCompletionHandleValid()) || Mesh.bIsAutonomousTickPose ||
		Mesh.IsPostEvaluatingAnimation();
}

void UZombieAnimationComponent::RefreshPoseNow()
{
	USkeletalMeshComponent* Mesh = FindZombieMesh(*GetOwner());
	if (!Mesh || bIsRefreshing)
	{
		return;
	}
	if (IsZombieMeshBeingAnimated(*Mesh))
	{
		if (Animator && !bIsPoseKeptFresh)
		{
			Animator->RefreshAtEndOfFrame(*this);
		}
		return;
	}
	bIsRefreshing = true;
	// A refresh that finds a worker busy only waits for it, and that work may not include the bones.
	Mesh->HandleExistingParallelEvaluationTask(true, true);

	// Each of these savings would make the engine skip or put off the very work that is asked for.
	const TEnumAsByte<EKinematicBonesUpdateToPhysics::Type> BonePhysics = Mesh->KinematicBonesUpdateType;
	const bool bDefersBodies = Mesh->bDeferKinematicBoneUpdate != 0;
	const bool bUsesUpdateRate = Mesh->bEnableUpdateRateOptimizations != 0;
	const bool bIsBudgeted = Mesh->IsUsingExternalTickRateControl();
	Mesh->KinematicBonesUpdateType = EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
	Mesh->bDeferKinematicBoneUpdate = false;
	Mesh->bEnableUpdateRateOptimizations = false;
	Mesh->EnableExternalTickRateControl(false);
	// A second update would discard the first one's notifies. If that one skipped the graph, the refresh runs it.
	if (!Mesh->PoseTickedThisFrame())
	{
		Mesh->TickAnimation(0.0f, false);
	}
	Mesh->RefreshBoneTransforms();
	Mesh->KinematicBonesUpdateType = BonePhysics;
	Mesh->bDeferKinematicBoneUpdate = bDefersBodies;
	Mesh->bEnableUpdateRateOptimizations = bUsesUpdateRate;
	Mesh->EnableExternalTickRateControl(bIsBudgeted);
	bIsRefreshing = false;
}

int32 UZombieAnimationComponent::RefreshPosesAlong(const UObject* WorldContextObject, FVector Start, FVector End, float RadiusCm)
{
	const TSharedPtr<FZombieAnimator> Found = TZombiePerWorld<FZombieAnimator>::Find(WorldContextObject);
	return Found ? Found->RefreshAlong(Start, End, RadiusCm) : 0;
}

void UZombieAnimationComponent::OnJoinedWorld()
{
	Animator = TZombiePerWorld<FZombieAnimator>::Find(this);
	// It may have arrived dead or pooled.
	Animator->AddInactive(*this);
}

void UZombieAnimationComponent::OnLeavingWorld()
{
	Animator->RemoveInactive(*this);
	Animator.Reset();
}

void UZombieAnimationComponent::OnZombieActivated()
{
	Animator->Add(Zombie, *this);
	SetInCombat(bIsInCombat);
	if (EarlyGraceSeconds > 0.0f)
	{
		RequestPose(EarlyGraceSeconds);
		EarlyGraceSeconds = 0.0f;
	}
}

void UZombieAnimationComponent::OnZombieDeactivating()
{
	Animator->Remove(Zombie);
	bIsInCombat = false;
}

void UZombieAnimationComponent::OnMontageStarted(UAnimMontage* Montage)
{
	if (Zombie != ZoptHandle_NULL)
	{
		Animator->NoteMontageStarted(Zombie);
		Horde->NoteMontageStarted(Zombie);
	}
}
