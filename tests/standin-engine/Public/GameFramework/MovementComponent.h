#pragma once

#include "Components/ActorComponent.h"
#include "MovementComponent.generated.h"

UCLASS(Abstract)
class UMovementComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	FVector Velocity{0, 0, 0};

	virtual void StopMovementImmediately();
	virtual void UpdateComponentVelocity();
	virtual void OnTeleported() {}
};
