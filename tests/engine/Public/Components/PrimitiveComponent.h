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
	void SetCastShadow(bool NewCastShadow) { CastShadow = NewCastShadow; }
	virtual void SetNotifyRigidBodyCollision(bool bNewNotifyRigidBodyCollision)
	{
		BodyInstance.bNotifyRigidBodyCollision = bNewNotifyRigidBodyCollision;
	}
};
