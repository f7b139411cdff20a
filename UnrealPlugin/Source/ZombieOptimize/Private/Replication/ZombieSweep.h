#pragma once

#include "CoreMinimal.h"

struct FZombieNetActor;

/**
 * Visits every actor in turn, to catch the changes that the engine does not announce.
 * Each class takes its own turns, so that a boss is not kept waiting behind a horde.
 */
class FZombieSweep
{
public:
	/** Either does nothing the second time. */
	void Add(FZombieNetActor& Entry);
	void Remove(FZombieNetActor& Entry);
	void Reset() { Rings.Reset(); }

	/** Visits this frame's share. Visit must not add or remove actors. */
	void Advance(double DeltaSeconds, TFunctionRef<void(FZombieNetActor&)> Visit);

private:
	struct FRing
	{
		TArray<FZombieNetActor*> Actors;
		int32 Cursor = 0;
		double OwedVisits = 0.0;
	};

	/** By the id of the class. */
	TArray<FRing> Rings;
};
