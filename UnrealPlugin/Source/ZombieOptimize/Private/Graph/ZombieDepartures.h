#pragma once

#include "Graph/ZombieCoreGraph.h"

/**
 * Sees off the actors that a client has and the core does not hold for it: those that have left, and those that a call brought.
 * A copy that will stay on the client gets its last sends, for as long as the default driver would give them.
 */
class FZombieDepartures
{
public:
	FZombieDepartures(UReplicationGraph& InEngineGraph, FZombieCoreGraph& InCore);

	void Leave(FZombieNetConnection& Connection, const FZombieNetActor& Entry, ZoptLeaveReason Reason) const;
	/** Starts the time for which an actor's channel stays open, unless the core comes to hold it. */
	static void Begin(FZombieNetConnection& Connection, const AActor& Actor);
	/** Makes the sends that are due and closes what is overdue. Call it after the core's sends. */
	void Update(FZombieNetConnection& Connection);

private:
	/** Returns whether the departure goes on. */
	bool Advance(FZombieNetConnection& Connection, const FZombieNetActor& Entry, FZombieDeparture& Departure) const;
	void SendLast(FZombieNetConnection& Connection, const FZombieNetActor& Entry) const;
	void Close(FZombieNetConnection& Connection, const FZombieNetActor& Entry) const;

	UReplicationGraph& EngineGraph;
	FZombieCoreGraph& Core;
	TArray<TObjectKey<AActor>> Due;
};
