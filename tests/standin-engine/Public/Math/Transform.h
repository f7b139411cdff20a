#pragma once

#include "Math/Rotator.h"

struct FTransform
{
	FTransform() = default;
	explicit FTransform(const FVector& InTranslation)
		: Translation(InTranslation)
	{
	}
	FTransform(const FRotator& InRotation, const FVector& InTranslation, const FVector& InScale3D = FVector(1.0))
		: Rotation(InRotation)
		, Translation(InTranslation)
		, Scale3D(InScale3D)
	{
	}
	static const FTransform Identity;
	FVector GetLocation() const { return Translation; }
	FVector GetTranslation() const { return Translation; }
	FVector GetScale3D() const { return Scale3D; }
	FRotator Rotator() const { return Rotation; }

private:
	FRotator Rotation{0, 0, 0};
	FVector Translation{0, 0, 0};
	FVector Scale3D{1, 1, 1};
};
