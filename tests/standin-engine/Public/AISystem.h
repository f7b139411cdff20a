#pragma once

#include "CoreMinimal.h"
#include "Math/RandomStream.h"
#include "UObject/Object.h"
#include "AISystem.generated.h"

/** Only the project's AI settings, and the random numbers that all AI shares. */
UCLASS()
class UAISystem : public UObject
{
	GENERATED_BODY()

public:
	bool bClearBBEntryOnBTEQSFail = true;

	static const FRandomStream& GetRandomStream() { return RandomStream; }
	static void SeedRandomStream(const int32 Seed) { RandomStream.Initialize(Seed); }

protected:
	static FRandomStream RandomStream;
};
