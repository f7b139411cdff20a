#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;

/** Knows which of a world's actors zombies may go for: all but the dead, and those that the game has ruled out. */
class FZombieAttackables
{
public:
	bool Contains(const AActor* Actor) const;
	void Set(const AActor& Actor, bool bIsAttackable);

private:
	TArray<TWeakObjectPtr<const AActor>> RuledOut;
};
