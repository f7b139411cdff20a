#include "Animation/ZombieAnimationComponent.h"

#include "Components/SkeletalMeshComponent.h"
#include "Gameplay/ZombieMesh.h"
#include "World/ZombieWorld.h"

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
		ZombieWorld->Horde.Manager.Call(&zopt::Manager::set_in_combat, Zombie, bIsInCombat ? 1u : 0u);
		ZombieWorld->Gameplay.Animator.ApplyNow(Zombie);
	}
}

void UZombieAnimationComponent::RequestPose(float GraceSeconds)
{
	if (Zombie == ZoptHandle_NULL)
	{
		EarlyGraceSeconds = GetOwner()->HasActorBegunPlay() ? 0.0f : FMath::Max(EarlyGraceSeconds, GraceSeconds);
		return;
	}
	ZombieWorld->Horde.Manager.Call(&zopt::Manager::request_pose, Zombie, static_cast<double>(GraceSeconds));
	ZombieWorld->Gameplay.Animator.ApplyNow(Zombie);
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
		if (ZombieWorld && !bIsPoseKeptFresh)
		{
			ZombieWorld->Gameplay.Animator.RefreshAtEndOfFrame(*this);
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
	const TSharedPtr<FZombieWorld> Found = FZombieWorld::Find(WorldContextObject);
	return Found ? Found->Gameplay.Animator.RefreshAlong(Start, End, RadiusCm) : 0;
}

void UZombieAnimationComponent::OnJoinedWorld()
{
	// It may have arrived dead or pooled.
	ZombieWorld->Gameplay.Animator.AddInactive(*this);
}

void UZombieAnimationComponent::OnLeavingWorld()
{
	ZombieWorld->Gameplay.Animator.RemoveInactive(*this);
}

void UZombieAnimationComponent::OnZombieActivated()
{
	ZombieWorld->Gameplay.Animator.Add(Zombie, *this);
	SetInCombat(bIsInCombat);
	if (EarlyGraceSeconds > 0.0f)
	{
		RequestPose(EarlyGraceSeconds);
		EarlyGraceSeconds = 0.0f;
	}
}

void UZombieAnimationComponent::OnZombieDeactivating()
{
	ZombieWorld->Gameplay.Animator.Remove(Zombie);
	bIsInCombat = false;
}
