#pragma once

#include "Components/PrimitiveComponent.h"
#include "SkinnedMeshComponent.generated.h"

enum class EVisibilityBasedAnimTickOption : uint8
{
	AlwaysTickPoseAndRefreshBones,
	AlwaysTickPose,
	OnlyTickMontagesAndRefreshBonesWhenPlayingMontages,
	OnlyTickMontagesWhenNotRendered,
	OnlyTickPoseWhenRendered
};

UCLASS(Abstract)
class USkinnedMeshComponent : public UPrimitiveComponent
{
	GENERATED_BODY()

public:
	EVisibilityBasedAnimTickOption VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	uint8 bEnableUpdateRateOptimizations : 1 = false;

	const TArray<FTransform>& GetComponentSpaceTransforms() const { return StandInBones; }
	virtual void RefreshBoneTransforms(FActorComponentTickFunction* TickFunction = nullptr) {}
	void EnableExternalTickRateControl(bool bInEnable) { bExternalTickRateControlled = bInEnable; }
	bool IsUsingExternalTickRateControl() const { return bExternalTickRateControlled; }

protected:
	uint8 bExternalTickRateControlled : 1 = false;
	TArray<FTransform> StandInBones;
};
