#pragma once

#include "CoreMinimal.h"

#define INVALID_NAVEXTENT (FVector::ZeroVector)

using NavNodeRef = uint64;

struct FNavLocation
{
	FVector Location{0, 0, 0};
};

/** There is one navmesh, for every agent. */
struct FNavAgentProperties
{
	FNavAgentProperties(float Radius = -1.f, float Height = -1.f)
		: AgentRadius(Radius)
		, AgentHeight(Height)
	{
	}
	float AgentRadius;
	float AgentHeight;
};

struct FNavMovementProperties
{
	bool bUseAccelerationForPaths = false;
};
