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

void UZombieAnimationComponent::RefreshPoseNow()
{
	USkeletalMeshComponent* Mesh = FindZombieMesh(*GetOwner());
	// Notifies and montage callbacks run as the bones are being finished, and the engine asserts on a refresh from there.
	if (!Mesh || Mesh->IsPostEvaluatingAnimation())
	{
		return;
	}
	// Each of these savings would make the engine skip the very work that is asked for.
	const EVisibilityBasedAnimTickOption TickOption = Mesh->VisibilityBasedAnimTickOption;
	const TEnumAsByte<EKinematicBonesUpdateToPhysics::Type> BonePhysics = Mesh->KinematicBonesUpdateType;
	const bool bUsesUpdateRate = Mesh->bEnableUpdateRateOptimizations != 0;
	const bool bIsBudgeted = Mesh->IsUsingExternalTickRateControl();
	Mesh->bEnableUpdateRateOptimizations = false;
	Mesh->EnableExternalTickRateControl(false);
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	Mesh->KinematicBonesUpdateType = EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
	Mesh->TickAnimation(0.0f, false);
	Mesh->RefreshBoneTransforms();
	Mesh->VisibilityBasedAnimTickOption = TickOption;
	Mesh->KinematicBonesUpdateType = BonePhysics;
	Mesh->bEnableUpdateRateOptimizations = bUsesUpdateRate;
	Mesh->EnableExternalTickRateControl(bIsBudgeted);
}

int32 UZombieAnimationComponent::RefreshPosesAlong(const UObject* WorldContextObject, FVector Start, FVector End, float RadiusCm)
{
	const TSharedPtr<FZombieWorld> Found = FZombieWorld::Find(WorldContextObject);
	return Found ? Found->Gameplay.Animator.RefreshAlong(Start, End, RadiusCm) : 0;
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
