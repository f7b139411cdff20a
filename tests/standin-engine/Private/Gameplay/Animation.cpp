#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"

USkeletalMeshComponent::USkeletalMeshComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	// After the movement component, as a character's mesh is.
	PrimaryComponentTick.TickGroup = TG_StartPhysics;
}

void USkeletalMeshComponent::OnRegister()
{
	Super::OnRegister();
	SetAnimInstanceClass(AnimClass);
}

void USkeletalMeshComponent::SetAnimInstanceClass(UClass* NewClass)
{
	AnimClass = NewClass;
	AnimScriptInstance = NewClass && IsRegistered() ? NewObject<UAnimInstance>(this, NewClass) : nullptr;
}

bool USkeletalMeshComponent::StandInIsRendered() const
{
	return GetNetMode() != NM_DedicatedServer && IsVisible() && !GetOwner()->IsHidden();
}

bool USkeletalMeshComponent::StandInSkipsThisFrame() const
{
	return bExternalTickRateControlled && StandInExternalTickRate > 1 && GFrameCounter % StandInExternalTickRate != 0;
}

bool USkeletalMeshComponent::StandInSkipsGraph() const
{
	const bool bMontagesOnly = VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered ||
		VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::OnlyTickMontagesAndRefreshBonesWhenPlayingMontages;
	return bMontagesOnly && !StandInIsRendered();
}

bool USkeletalMeshComponent::IsPlayingRootMotionFromEverything() const
{
	return AnimScriptInstance && AnimScriptInstance->RootMotionMode == ERootMotionMode::RootMotionFromEverything;
}

FRootMotionMovementParams USkeletalMeshComponent::ConsumeRootMotion()
{
	// A throttled mesh gives up only one frame's share.
	StandInRootMotionCm -= StandInRootMotionCm / float(bExternalTickRateControlled ? FMath::Max(StandInExternalTickRate, 1) : 1);
	return {};
}

bool USkeletalMeshComponent::PoseTickedThisFrame() const
{
	return LastPoseTickFrame == GFrameCounter;
}

void USkeletalMeshComponent::TickPose(float DeltaTime, bool bNeedsValidRootMotion)
{
	LastPoseTickFrame = GFrameCounter;
	TickAnimation(DeltaTime, bNeedsValidRootMotion);
}

void USkeletalMeshComponent::TickAnimation(float DeltaTime, bool bNeedsValidRootMotion)
{
	// A tick of no time is how the engine forces the graph to run.
	bStandInGraphWasSkipped = StandInSkipsGraph() && DeltaTime > 0;
	if (!bStandInGraphWasSkipped)
	{
		++StandInPoseTicks;
		StandInPoseFrame = GFrameCounter;
	}
	if (AnimScriptInstance)
	{
		bNeedsQueuedAnimEventsDispatched = true;
		const bool bTakesRootMotion = AnimScriptInstance->RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly;
		StandInRootMotionCm += bTakesRootMotion ? AnimScriptInstance->StandInMontageRootMotionSpeed() * DeltaTime : 0;
		AnimScriptInstance->StandInUpdate(DeltaTime, !bStandInGraphWasSkipped);
	}
	if (bStandInGraphWasSkipped)
	{
		StandInDispatchEvents();
	}
}

void USkeletalMeshComponent::StandInDispatchEvents()
{
	if (std::exchange(bNeedsQueuedAnimEventsDispatched, false) && AnimScriptInstance)
	{
		AnimScriptInstance->StandInDispatchEvents();
	}
}

void USkeletalMeshComponent::RefreshBoneTransforms(FActorComponentTickFunction* TickFunction)
{
	check(!bPostEvaluatingAnimation);
	if (bStandInGraphWasSkipped)
	{
		TickAnimation(0, false);
	}
	// A deferred update waits for the next step of the physics.
	if (!(bDeferKinematicBoneUpdate && !TickFunction) && KinematicBonesUpdateType != EKinematicBonesUpdateToPhysics::SkipAllBones &&
		!StandInSkipsThisFrame())
	{
		StandInHitboxFrame = StandInPoseFrame;
	}
	// The engine keeps this flag only for its check.
	bPostEvaluatingAnimation = DO_CHECK;
	StandInDispatchEvents();
	if (const TFunction<void()> Notify = std::exchange(StandInNotify, {}))
	{
		Notify();
	}
	bPostEvaluatingAnimation = false;
}

void USkeletalMeshComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	if (!AnimScriptInstance)
	{
		return;
	}
	StandInSkippedSeconds += DeltaTime;
	if (StandInSkipsThisFrame())
	{
		return;
	}
	const float ElapsedSeconds = std::exchange(StandInSkippedSeconds, 0);
	const bool bIsRendered = StandInIsRendered();
	if (!PoseTickedThisFrame() &&
		(bIsRendered || VisibilityBasedAnimTickOption != EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered))
	{
		TickPose(ElapsedSeconds, false);
	}
	if (bIsRendered || VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones)
	{
		RefreshBoneTransforms(ThisTickFunction);
	}
	StandInDispatchEvents();
}
