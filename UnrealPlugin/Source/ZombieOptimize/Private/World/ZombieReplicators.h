#pragma once

#include "Bridge/ZombieBridge.h"

class AActor;

/**
 * What a world tells each transport that replicates it through the core: the Replication Graph's node, or the stream's host.
 * One that schedules actors keeps them in an FZombieActorTable, as FZombieNodeState does.
 */
class IZombieReplicator
{
public:
	virtual ~IZombieReplicator() = default;
	/** Whether the core decides when this actor is sent. */
	virtual bool Schedules(const AActor& Actor) const = 0;
	virtual void MarkChanged(const AActor& Actor) = 0;
	/** The actor became a zombie, stopped being one, or has new flags. */
	virtual void NotifyZombieChanged(const AActor& Actor) = 0;
	/** The manager has given a zombie a new grade. */
	virtual void SetZombieRate(const AActor& Actor, float RateHz) = 0;
	/** Called once a frame, even with no client connected. Some of the zombies may not be in this transport. */
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) = 0;
};

/** One world's transports. With none, the engine replicates zombies as it does any actor. */
class FZombieReplicators
{
public:
	void Add(IZombieReplicator& Replicator) { All.Add(&Replicator); }
	void Remove(IZombieReplicator& Replicator) { All.Remove(&Replicator); }
	int32 Num() const { return All.Num(); }

	/** False only if no client has a copy of the actor. */
	static bool MayBeOnClients(AActor& Actor);
	bool Schedules(const AActor& Actor) const;
	/** Has an actor sent at once, with or without a transport of ours. On a client it does nothing. */
	void MarkChanged(AActor& Actor);
	void NotifyZombieChanged(const AActor& Actor);
	void SetZombieRate(const AActor& Actor, float RateHz);
	void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves);

private:
	TArray<IZombieReplicator*> All;
};
