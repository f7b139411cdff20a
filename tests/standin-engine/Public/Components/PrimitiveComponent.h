#pragma once

#include "Components/SceneComponent.h"
#include "PhysicsEngine/BodyInstance.h"
#include "PrimitiveComponent.generated.h"

UCLASS(Abstract)
class UPrimitiveComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	uint8 CastShadow : 1 = true;
	uint8 bAffectDynamicIndirectLighting : 1 = true;
	uint8 bAffectDistanceFieldLighting : 1 = true;
	FBodyInstance BodyInstance;
	void SetAffectDynamicIndirectLighting(bool bNewAffects) { bAffectDynamicIndirectLighting = bNewAffects; }
	void SetAffectDistanceFieldLighting(bool bNewAffects) { bAffectDistanceFieldLighting = bNewAffects; }
	virtual void SetCollisionEnabled(ECollisionEnabled::Type NewType) { StandInCollision = NewType; }
	/** Nothing is simulated. */
	virtual void SetSimulatePhysics(bool bSimulate) { BodyInstance.bSimulatePhysics = bSimulate; }
	bool IsSimulatingPhysics(FName BoneName = NAME_None) const override { return BodyInstance.bSimulatePhysics; }
	/** A skeletal mesh gives its root body. */
	virtual FBodyInstance* GetBodyInstance(FName BoneName = NAME_None) const { return const_cast<FBodyInstance*>(&BodyInstance); }
	void SetCastShadow(bool NewCastShadow) { CastShadow = NewCastShadow; }
	virtual void SetNotifyRigidBodyCollision(bool bNewNotifyRigidBodyCollision)
	{
		BodyInstance.bNotifyRigidBodyCollision = bNewNotifyRigidBodyCollision;
	}
	ECollisionEnabled::Type StandInCollision = ECollisionEnabled::QueryAndPhysics;
};
