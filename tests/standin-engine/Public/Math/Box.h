#pragma once

#include "Math/Vector.h"

struct FBox
{
	FVector Min, Max;
	FBox(const FVector& InMin, const FVector& InMax)
		: Min(InMin)
		, Max(InMax)
	{
	}
	FVector GetCenter() const { return (Min + Max) / 2; }
};
