#pragma once

#include "Replication/ZombieScheduler.h"

class FZombieRelevancy;
class UReplicationGraph;

/**
 * Makes a multicast reach the connections that it would under the default driver. A graph sends it down every open channel, opens
 * one wherever its cull distance allows, and passes over a channel that is closing or a connection with no view target.
 */
class FZombieCallFilter
{
public:
	FZombieCallFilter(UReplicationGraph& InEngineGraph, FZombieNetConnections& InConnections, FZombieRelevancy& InRelevancy);

	/** Call it as the graph's frame begins, before that walks the connections. */
	void BeginFrame();

	/** Call it before the graph takes any multicast, then one of the Choose functions or neither, and End afterwards. */
	void Begin(AActor& Actor, const UFunction& Function);
	void ChooseByCore(FZombieScheduler& Scheduler, const FZombieNetActor& Entry, const UFunction& Function);
	/** For an actor that is in no node. */
	void ChooseByEngine(AActor& Actor, const UFunction& Function);
	void End();

private:
	struct FMuted
	{
		UNetConnection* NetConnection;
		AActor* ViewTarget;
	};
	struct FCall
	{
		TArray<FMuted, TInlineAllocator<16>> Muted;
		/** Set if the call wakes a channel. */
		TWeakObjectPtr<AActor> ActorToFlush;
	};

	void MoveClosingConnectionsLast();
	void Mute(UNetConnection& NetConnection);
	static void SetMuted(const FCall& Call, bool bIsMuted);
	bool Hears(FZombieScheduler& Scheduler, const FZombieNetActor& Entry, FZombieNetConnection& Connection, bool bIsReliable) const;
	void OpenChannel(UNetConnection& NetConnection, AActor& Actor);

	UReplicationGraph& EngineGraph;
	FZombieNetConnections& Connections;
	FZombieRelevancy& Relevancy;
	/** The graph's frame number rises as a frame ends. */
	TOptional<uint32> RunningFrame;
	/** Game code runs in an actor's first send, so one multicast can be made inside another. */
	TArray<FCall> Calls;
};
