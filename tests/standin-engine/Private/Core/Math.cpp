#include "CoreMinimal.h"

const FVector2D FVector2D::ZeroVector(0, 0);
const FVector FVector::ZeroVector(0, 0, 0);
const FVector FVector::OneVector(1, 1, 1);
const FVector FVector::ForwardVector(1, 0, 0);
const FVector FVector::UpVector(0, 0, 1);
const FRotator FRotator::ZeroRotator(0, 0, 0);
const FTransform FTransform::Identity;

static uint64 RandomState = 0;

void FMath::RandInit(int32 Seed)
{
	RandomState = uint64(Seed) * 0x9e3779b97f4a7c15;
}

float FMath::FRand()
{
	// Knuth's MMIX generator, whose top 24 bits fill a float.
	RandomState = RandomState * 6364136223846793005 + 1442695040888963407;
	return float(RandomState >> 40) / float(1 << 24);
}

FRotator FVector::Rotation() const
{
	return {FMath::RadiansToDegrees(FMath::Atan2(Z, Size2D())), FMath::RadiansToDegrees(FMath::Atan2(Y, X)), 0};
}

FVector FRotator::Vector() const
{
	const double Up = FMath::DegreesToRadians(Pitch);
	const double Around = FMath::DegreesToRadians(Yaw);
	return {FMath::Cos(Up) * FMath::Cos(Around), FMath::Cos(Up) * FMath::Sin(Around), FMath::Sin(Up)};
}
