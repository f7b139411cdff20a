#pragma once

#include "Components/SkinnedMeshComponent.h"
#include "SkeletalMeshComponent.generated.h"

class UAnimInstance;

/** Root motion does not pile up here. */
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

	UAnimInstance* GetAnimInstance() const { return AnimScriptInstance; }
	virtual void SetAnimInstanceClass(UClass* NewClass);
	FRootMotionMovementParams ConsumeRootMotion() { return {}; }
	bool IsPostEvaluatingAnimation() const { return bPostEvaluatingAnimation; }
	void TickAnimation(float DeltaTime, bool bNeedsValidRootMotion);
	void RefreshBoneTransforms(FActorComponentTickFunction* TickFunction = nullptr) override;
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	void OnRegister() override;

private:
	bool StandInIsRendered() const;
	bool StandInSkipsThisFrame() const;
	bool bPostEvaluatingAnimation = false;
	TFunction<void()> StandInNotify;
	/** How many frames pass between updates, as the budget allocator decides; 0 where it does not. */
	int32 StandInExternalTickRate = 0;
	float StandInSkippedSeconds = 0;
	int32 StandInPoseTicks = 0;
	uint64 StandInPoseFrame = 0;
	uint64 StandInHitboxFrame = 0;
};
