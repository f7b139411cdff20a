#pragma once

#include "GameFramework/MovementComponent.h"
#include "PawnMovementComponent.generated.h"

/** It gives a pawn its velocity, and moves nothing, on a client or anywhere else. */
UCLASS(Abstract)
class UPawnMovementComponent : public UMovementComponent
{
	GENERATED_BODY()
};
