#pragma once

#include "Components/SkinnedMeshComponent.h"
#include "SkeletalMeshComponent.generated.h"

class UAnimInstance;

struct FRootMotionMovementParams
{
};

namespace EKinematicBonesUpdateToPhysics
{
enum Type
{
	SkipSimulatingBones,
	SkipAllBones
};
}

enum class EAllowKinematicDeferral
{
	AllowDeferral,
	DisallowDeferral
};

UCLASS()
class USkeletalMeshComponent : public USkinnedMeshComponent
{
	GENERATED_BODY()

public:
	USkeletalMeshComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	TSubclassOf<UAnimInstance> AnimClass;
	UPROPERTY()
	TObjectPtr<UAnimInstance> AnimScriptInstance;
	TEnumAsByte<EKinematicBonesUpdateToPhysics::Type> KinematicBonesUpdateType = EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
	uint8 bDeferKinematicBoneUpdate : 1 = false;
	/** Set while the movement component ticks the pose, for its root motion. */
	uint8 bIsAutonomousTickPose : 1 = false;

	void UpdateKinematicBonesToAnim(const TArray<FTransform>& InComponentSpaceTransforms, ETeleportType Teleport, bool bNeedsSkinning,
		EAllowKinematicDeferral DeferralAllowed = EAllowKinematicDeferral::AllowDeferral)
	{
		if (KinematicBonesUpdateType != EKinematicBonesUpdateToPhysics::SkipAllBones)
		{
			StandInHitboxLocation = GetComponentLocation();
		}
	}
	void OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags, ETeleportType Teleport) override
	{
		UpdateKinematicBonesToAnim(GetComponentSpaceTransforms(), Teleport, false);
	}
	/** Where its physics bodies are. */
	FVector StandInHitboxLocation{0, 0, 0};
	/** The root motion that nothing has consumed yet. It moves nobody here. */
	float StandInRootMotionCm = 0;

	UAnimInstance* GetAnimInstance() const { return AnimScriptInstance; }
	virtual void SetAnimInstanceClass(UClass* NewClass);
	FRootMotionMovementParams ConsumeRootMotion();
	bool IsPostEvaluatingAnimation() const { return bPostEvaluatingAnimation; }
	virtual bool IsPlayingRootMotionFromEverything() const;
	/** Nothing is evaluated in parallel here, so there is never a task to wait for. */
	bool HandleExistingParallelEvaluationTask(bool bBlockOnTask, bool bPerformPostAnimEvaluation) { return false; }
	bool PoseTickedThisFrame() const;
	virtual void TickPose(float DeltaTime, bool bNeedsValidRootMotion);
	void TickAnimation(float DeltaTime, bool bNeedsValidRootMotion);
	void RefreshBoneTransforms(FActorComponentTickFunction* TickFunction = nullptr) override;
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	void OnRegister() override;

private:
	bool StandInIsRendered() const;
	bool StandInSkipsThisFrame() const;
	bool StandInSkipsGraph() const;
	void StandInDispatchEvents();
	uint64 LastPoseTickFrame = 0;
	bool bNeedsQueuedAnimEventsDispatched = false;
	bool bStandInGraphWasSkipped = false;
	bool bPostEvaluatingAnimation = false;
	TFunction<void()> StandInNotify;
	/** How many frames pass between updates, as the budget allocator decides; 0 where it does not. */
	int32 StandInExternalTickRate = 0;
	float StandInSkippedSeconds = 0;
	int32 StandInPoseTicks = 0;
	uint64 StandInPoseFrame = 0;
	uint64 StandInHitboxFrame = 0;
};
