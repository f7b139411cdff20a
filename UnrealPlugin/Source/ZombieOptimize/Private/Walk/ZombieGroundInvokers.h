#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UWorld;

/** Stands a navigation invoker wherever the core wants ground, since a zombie that has no actor cannot be one. */
class FZombieGroundInvokers
{
public:
	/** With no walkers, or a core that has failed, it removes them all. */
	void Update(UWorld& World, TZombieCoreObject<zopt::Walk>& Core);

private:
	struct FInvoker
	{
		TWeakObjectPtr<AActor> Actor;
		ZoptGroundInvoker Place{};
	};

	TArray<ZoptGroundInvoker> Wanted;
	TArray<FInvoker> Invokers;
};
