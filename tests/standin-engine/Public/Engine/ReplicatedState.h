#pragma once

#include "CoreMinimal.h"

enum class EVectorQuantization : uint8
{
	RoundWholeNumber,
	RoundOneDecimal,
	RoundTwoDecimals
};

struct FRepMovement
{
	FVector LinearVelocity{0, 0, 0};
	FVector Location{0, 0, 0};
	FRotator Rotation{0, 0, 0};
	uint8 bRepPhysics : 1 = false;
	EVectorQuantization LocationQuantizationLevel = EVectorQuantization::RoundWholeNumber;
	EVectorQuantization VelocityQuantizationLevel = EVectorQuantization::RoundWholeNumber;
};

void StandInVisitNative(FStandInArchive& Archive, FRepMovement& Movement);
