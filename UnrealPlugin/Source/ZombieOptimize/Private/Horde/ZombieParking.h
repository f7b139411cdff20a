#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UActorComponent;
class UBrainComponent;

/** What parking has switched off in one zombie and its controller. */
class FZombieParking
{
public:
	/** Stops its path, logic, montages and movement. This runs game code. */
	void Halt(AActor& Zombie);
	/** Call it again once everything has begun play, since that starts ticks. */
	void StopTicks(AActor& Zombie);
	void ResumeTicks();
	/** Starts its logic from the top. This runs game code. */
	void RestartLogic();

	/** Takes it off the default driver's list, where nothing else would. Returns false while a client's channel keeps it there. */
	static bool LeaveNetDriver(AActor& Zombie);

private:
	void StopTicksOf(AActor& Actor);

	TArray<TWeakObjectPtr<AActor>> StoppedActors;
	TArray<TWeakObjectPtr<UActorComponent>> StoppedComponents;
	TWeakObjectPtr<UBrainComponent> StoppedBrain;
};
