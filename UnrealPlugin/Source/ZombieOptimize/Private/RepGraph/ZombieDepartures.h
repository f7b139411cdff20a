#pragma once

#include "RepGraph/ZombieGraphActor.h"
#include "RepGraph/ZombieGraphConnection.h"
#include "Replication/ZombieScheduler.h"

/**
 * Sees off the actors that a client has and the core does not hold for it: those that have left, and those that a call brought.
 * A copy that will stay on the client gets its last sends, for as long as the default driver would give them.
 */
class FZombieDepartures
{
public:
	FZombieDepartures(UReplicationGraph& InEngineGraph, FZombieScheduler& InScheduler);

	void Leave(FZombieGraphConnection& Connection, const FZombieNetActor& Entry, ZoptLeaveReason Reason) const;
	/** Starts the time for which an actor's channel stays open, unless the core comes to hold it. */
	static void Begin(FZombieGraphConnection& Connection, const AActor& Actor);
	/** The same with no time, so that it closes in the next update unless the actor is relevant. */
	static void BeginOverdue(FZombieGraphConnection& Connection, const AActor& Actor);
	/** Makes the sends that are due and closes what is overdue. Call it after the core's sends. */
	void Update(FZombieGraphConnection& Connection);

private:
	/** Returns whether the departure goes on. */
	bool Advance(FZombieGraphConnection& Connection, const FZombieNetActor& Entry, FZombieDeparture& Departure) const;
	void SendLast(FZombieGraphConnection& Connection, const FZombieNetActor& Entry) const;
	void Close(FZombieGraphConnection& Connection, const FZombieNetActor& Entry) const;

	UReplicationGraph& EngineGraph;
	FZombieScheduler& Scheduler;
	TArray<TObjectKey<AActor>> Due;
};
