#pragma once

#include "Math/Vector.h"

struct FHitResult
{
	FVector ImpactPoint{0, 0, 0};
	FVector ImpactNormal{0, 0, 0};
	uint8 bStartPenetrating : 1 = false;
};
