#pragma once

#include "Graph/ZombieInfoCache.h"
#include "Graph/ZombieNetActor.h"
#include "ReplicationGraph.h"

/** What holds between one actor and one connection. */
struct FZombiePairing
{
	ZoptTuning Tuning{};
	EZombieNetVisibility Chosen = EZombieNetVisibility::ByRoute;
	/** The last answers of IsNetRelevantFor and GetNetDormancy, for a class that is asked. */
	EZombieNetVisibility Answered = EZombieNetVisibility::ByRoute;
	bool bIsDormant = false;

	EZombieNetVisibility GetVisibility() const { return Chosen != EZombieNetVisibility::ByRoute ? Chosen : Answered; }
};

/** One connection of the node, with its split-screen children. */
struct FZombieNetConnection
{
	/** Asks an actor what its class has opted in to, and returns whether an answer changed. */
	bool Ask(const FZombieNetActor& Asked, const FNetViewerArray& Viewers);

	/** Visits the connection's own controllers, pawns and view targets, perhaps more than once each. */
	static void VisitFocus(const FConnectionGatherActorListParameters& Params, TFunctionRef<void(AActor&)> Visit);

	/** What the engine's link will still take in this frame. It is negative once the link is over full. */
	int64 GetFreeBytes() const { return -(Manager->NetConnection->QueuedBits + Manager->NetConnection->SendBuffer.GetNumBits()) / 8; }

	/** Stale once the connection has closed. */
	TWeakObjectPtr<UNetReplicationGraphConnection> Manager;
	TArray<uint32> Teams;
	bool bHasNewTeams = true;
	FZombieConnectionBudget Budget;
	TMap<TObjectKey<AActor>, FZombiePairing> Pairings;

	/** Null while it is not in the core. */
	ZoptHandle Handle = ZoptHandle_NULL;
	FZombieInfoCache InfoCache;
	ZoptGathered LastGathered{};
	ZoptStreamed LastStreamed{};
	/** The part of the link that this frame's sends leave for the stream, which is written after them. */
	int64 StreamReserveBytes = 0;
	/** The levels that the core was last told of. */
	TArray<FName> Levels;
	/** Actors that reached the client without the core sending them, and the frame from which they may be closed. */
	TMap<TObjectKey<AActor>, uint32> Strays;
	/** Torn off while dormant here, which the engine would never tell this client. */
	TArray<TWeakObjectPtr<AActor>> DormantTearOffs;
	/** In the fallback: actors whose cull distance here is overridden until the next gather. */
	TArray<TWeakObjectPtr<AActor>> CullOverrides;
};

/** The node's connections. The engine tells a node of none, so each is added when first named and dropped once it has closed. */
class FZombieNetConnections
{
public:
	explicit FZombieNetConnections(UReplicationGraph& InGraph)
		: Graph(InGraph)
	{
	}

	/** A split-screen child gives its parent. */
	static UNetConnection* GetRoot(UNetConnection* NetConnection);

	/** Returns null for a connection that the graph does not have. */
	FZombieNetConnection* FindOrAdd(UNetConnection* NetConnection);

	TMap<TObjectKey<UNetConnection>, TUniquePtr<FZombieNetConnection>> All;

private:
	UReplicationGraph& Graph;
};
