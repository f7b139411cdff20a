#pragma once

#include "CoreMinimal.h"

struct FStandInArchive;

struct FVector_NetQuantize : FVector
{
	FVector_NetQuantize() = default;
	FVector_NetQuantize(const FVector& InVec)
		: FVector(InVec)
	{
	}
};

struct FVector_NetQuantizeNormal : FVector
{
	FVector_NetQuantizeNormal() = default;
	FVector_NetQuantizeNormal(const FVector& InVec)
		: FVector(InVec)
	{
	}
};

void StandInVisitNative(FStandInArchive& Archive, FVector_NetQuantize& Vector);
void StandInVisitNative(FStandInArchive& Archive, FVector_NetQuantizeNormal& Vector);
