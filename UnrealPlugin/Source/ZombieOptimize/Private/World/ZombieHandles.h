#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "GameFramework/Actor.h"
#include "UObject/ObjectKey.h"

/** One world's registry. An actor has one handle, which lives for as long as anything has acquired it. */
class FZombieHandles
{
public:
	FZombieHandles();

	/** Returns null if the registry has failed or is full. */
	ZoptHandle Acquire(AActor& Actor);
	/** Issues a handle for something that is not an actor, such as a connection. */
	ZoptHandle Issue();
	/** Undoes one Acquire or Issue. Remove the handle from your own core object first. The actor may be gone by now. */
	void Release(ZoptHandle Handle);

	/** Returns null for an actor that nothing has acquired. */
	ZoptHandle Find(const AActor* Actor) const { return HandlesByActor.FindRef(Actor); }
	/** Returns null for a stale handle or a destroyed actor. */
	AActor* Resolve(ZoptHandle Handle) const;

	TZombieCoreObject<zopt::Registry> Registry;

private:
	struct FSlot
	{
		ZoptHandle Handle = ZoptHandle_NULL;
		TObjectKey<AActor> Actor;
		int32 Holders = 0;
	};

	bool IsLive(ZoptHandle Handle) const;

	TArray<FSlot> Slots;
	TMap<TObjectKey<AActor>, ZoptHandle> HandlesByActor;
};
