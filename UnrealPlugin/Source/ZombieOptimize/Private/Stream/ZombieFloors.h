#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectKey.h"

class ACharacter;
class UPrimitiveComponent;

/** Watches the movable floors that zombies stand on. A client's copy of one that moves lags, so only the engine can place its riders. */
class FZombieFloors
{
public:
	/** Forgets the floors that nobody has stood on for a while. */
	void BeginFrame(double InNowSeconds);
	/** Whether its floor has moved lately. Ask in every frame, since that is when the floor is looked at. */
	bool IsCarried(const ACharacter& Zombie);

private:
	struct FFloor
	{
		FVector Location = FVector::ZeroVector;
		FRotator Rotation = FRotator::ZeroRotator;
		double RestsAtSeconds = 0.0;
		double AskedAtSeconds = 0.0;
	};

	TMap<TObjectKey<UPrimitiveComponent>, FFloor> Floors;
	double NowSeconds = 0.0;
};
