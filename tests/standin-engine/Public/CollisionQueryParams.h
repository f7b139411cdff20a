#pragma once

#include "Engine/EngineTypes.h"

struct FCollisionQueryParams
{
	static FCollisionQueryParams DefaultQueryParam;
};

struct FCollisionResponseParams
{
	FCollisionResponseContainer CollisionResponse;
	static FCollisionResponseParams DefaultResponseParam;
};
