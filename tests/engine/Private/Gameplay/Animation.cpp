#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"

float UAnimInstance::Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate, EMontagePlayReturnType ReturnValueType,
	float InTimeToStartMontageAt, bool bStopAllMontages)
{
	if (!MontageToPlay || MontageToPlay->GetPlayLength() <= 0)
	{
		return 0;
	}
	StandInMontage = MontageToPlay;
	StandInPlayRate = InPlayRate;
	StandInPosition = FMath::Clamp(InTimeToStartMontageAt, 0.f, MontageToPlay->GetPlayLength());
	++StandInMontagesStarted;
	const bool bWantsDuration = ReturnValueType == EMontagePlayReturnType::Duration;
	return MontageToPlay->GetPlayLength() / (bWantsDuration ? InPlayRate * MontageToPlay->RateScale : 1);
}

void UAnimInstance::Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage)
{
	if (Montage_IsPlaying(Montage))
	{
		StandInMontage = nullptr;
	}
}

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

void USkeletalMeshComponent::TickAnimation(float DeltaTime, bool bNeedsValidRootMotion)
{
	UAnimInstance* Animation = GetAnimInstance();
	if (Animation && Animation->StandInMontage)
	{
		Animation->StandInPosition += DeltaTime * Animation->StandInPlayRate * Animation->StandInMontage->RateScale;
		if (Animation->StandInPosition >= Animation->StandInMontage->GetPlayLength())
		{
			Animation->Montage_Stop(0);
		}
	}
	const bool bMontagesOnly = VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered ||
		VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::OnlyTickMontagesAndRefreshBonesWhenPlayingMontages;
	if (!bMontagesOnly || StandInIsRendered())
	{
		++StandInPoseTicks;
		StandInPoseFrame = GFrameCounter;
	}
}

void USkeletalMeshComponent::RefreshBoneTransforms(FActorComponentTickFunction* TickFunction)
{
	check(!bPostEvaluatingAnimation);
	if (KinematicBonesUpdateType != EKinematicBonesUpdateToPhysics::SkipAllBones && !StandInSkipsThisFrame())
	{
		StandInHitboxFrame = StandInPoseFrame;
	}
	if (const TFunction<void()> Notify = std::exchange(StandInNotify, {}))
	{
		bPostEvaluatingAnimation = true;
		Notify();
		bPostEvaluatingAnimation = false;
	}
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
	if (bIsRendered || VisibilityBasedAnimTickOption != EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered)
	{
		TickAnimation(ElapsedSeconds, false);
	}
	if (bIsRendered || VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones)
	{
		RefreshBoneTransforms(ThisTickFunction);
	}
}
