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
	FBodyInstance BodyInstance;
	/** Nothing is simulated. */
	virtual void SetSimulatePhysics(bool bSimulate) { BodyInstance.bSimulatePhysics = bSimulate; }
	bool IsSimulatingPhysics(FName BoneName = NAME_None) const override { return BodyInstance.bSimulatePhysics; }
	void SetCastShadow(bool NewCastShadow) { CastShadow = NewCastShadow; }
	virtual void SetNotifyRigidBodyCollision(bool bNewNotifyRigidBodyCollision)
	{
		BodyInstance.bNotifyRigidBodyCollision = bNewNotifyRigidBodyCollision;
	}
};
