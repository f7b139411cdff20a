#pragma once

#include "Math/Rotator.h"

struct FTransform
{
	FTransform() = default;
	explicit FTransform(const FVector& InTranslation)
		: Translation(InTranslation)
	{
	}
	FTransform(const FRotator& InRotation, const FVector& InTranslation)
		: Rotation(InRotation)
		, Translation(InTranslation)
	{
	}
	static const FTransform Identity;
	FVector GetLocation() const { return Translation; }
	FVector GetTranslation() const { return Translation; }
	FRotator Rotator() const { return Rotation; }

private:
	FRotator Rotation{0, 0, 0};
	FVector Translation{0, 0, 0};
};
