#pragma once

#include "Components/SkinnedMeshComponent.h"
#include "SkeletalMeshComponent.generated.h"

namespace EKinematicBonesUpdateToPhysics
{
enum Type
{
	SkipSimulatingBones,
	SkipAllBones
};
}

UCLASS()
class USkeletalMeshComponent : public USkinnedMeshComponent
{
	GENERATED_BODY()

public:
	TEnumAsByte<EKinematicBonesUpdateToPhysics::Type> KinematicBonesUpdateType = EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
};
