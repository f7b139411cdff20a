#pragma once

#include "CoreMinimal.h"

#define INVALID_NAVEXTENT (FVector::ZeroVector)

struct FNavLocation
{
	FVector Location{0, 0, 0};
};

/** There is one navmesh, for every agent. */
struct FNavAgentProperties
{
};

struct FNavMovementProperties
{
	bool bUseAccelerationForPaths = false;
};
