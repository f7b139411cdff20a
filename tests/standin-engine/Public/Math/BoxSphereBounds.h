#pragma once

#include "Math/Box.h"

struct FBoxSphereBounds
{
	FVector Origin, BoxExtent;
	double SphereRadius;
};
