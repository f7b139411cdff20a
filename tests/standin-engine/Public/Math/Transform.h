#pragma once

#include "Math/Quat.h"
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
	/** Only a turn about Z is kept. */
	FTransform(const FQuat& InRotation, const FVector& InTranslation, const FVector& InScale3D)
		: Rotation(0, FMath::RadiansToDegrees(2 * FMath::Atan2(float(InRotation.Z), float(InRotation.W))), 0)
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
