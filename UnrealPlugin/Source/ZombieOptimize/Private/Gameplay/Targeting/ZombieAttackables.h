#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;

/** Knows which of a world's actors zombies may go for: all but the dead, and those that the game has ruled out. */
class FZombieAttackables
{
public:
	bool Contains(const AActor* Actor) const;
	/** Appends those of the actors that it contains. */
	void Select(const TArray<TWeakObjectPtr<AActor>>& Actors, TArray<AActor*>& OutSelected) const;
	void Set(const AActor& Actor, bool bIsAttackable);

private:
	TArray<TWeakObjectPtr<const AActor>> RuledOut;
};
