#pragma once

#include "GameFramework/WorldSettings.h"
#include "Graph/ZombieDestructionBacklog.h"
#include "Graph/ZombieInfoCache.h"
#include "Graph/ZombieNetActor.h"
#include "ReplicationGraph.h"

/** What holds between one actor and one connection. */
struct FZombiePairing
{
	ZoptTuning Tuning{};
	EZombieNetVisibility Chosen = EZombieNetVisibility::ByRoute;
	/** What IsNetRelevantFor and GetNetDormancy last said. */
	EZombieNetVisibility Answered = EZombieNetVisibility::ByRoute;
	bool bIsDormant = false;
	/** The actor is temporary, and the client has had its one send. */
	bool bIsSpent = false;
	/** Set from when IsNetRelevantFor first says no until that is applied. */
	TOptional<double> RefusedAtSeconds;

	EZombieNetVisibility GetVisibility() const
	{
		return bIsSpent ? EZombieNetVisibility::Hidden : Chosen != EZombieNetVisibility::ByRoute ? Chosen : Answered;
	}
	bool IsEmpty() const
	{
		return GetVisibility() == EZombieNetVisibility::ByRoute && Tuning.fields == 0 && !bIsDormant && !RefusedAtSeconds.IsSet();
	}
};

/** An open channel of an actor that the core does not hold for the connection. Times are the net driver's. */
struct FZombieDeparture
{
	double BeganSeconds = 0.0;
	double NextSeconds = 0.0;
};

/** One connection of the node, with its split-screen children. */
struct FZombieNetConnection
{
	/** Asks an actor what its class has opted in to, and returns whether an answer changed. */
	bool Ask(const FZombieNetActor& Asked, const FNetViewerArray& Viewers);

	/** Visits the connection's own controllers, pawns and view targets, perhaps more than once each. */
	static void VisitFocus(const FConnectionGatherActorListParameters& Params, TFunctionRef<void(AActor&)> Visit);

	UNetConnection& GetNetConnection() const { return *Manager->NetConnection; }
	EZombieNetVisibility GetVisibility(const AActor& Actor) const;
	/** Whether the game, an owner or a team keeps this actor from the connection, so that nothing more of it may be sent. */
	bool IsKeptFrom(const FZombieNetActor& Entry) const;

	/** What the engine's link will still take in this frame. It is negative once the link is over full. */
	int64 GetFreeBytes() const { return -(Manager->NetConnection->QueuedBits + Manager->NetConnection->SendBuffer.GetNumBits()) / 8; }

	/** Stale once the connection has closed. */
	TWeakObjectPtr<UNetReplicationGraphConnection> Manager;
	TArray<uint32> Teams;
	bool bHasNewTeams = true;
	FZombieConnectionBudget Budget;
	TMap<TObjectKey<AActor>, FZombiePairing> Pairings;
	/** When to ask IsNetRelevantFor again, of the actors whose last answer differed from their route. */
	TMap<const FZombieNetActor*, double> RecheckSeconds;
	uint64 LastAskedFrame = 0;
	uint32 OwnershipHash = 0;

	/** Null while it is not in the core. */
	ZoptHandle Handle = ZoptHandle_NULL;
	FZombieInfoCache InfoCache;
	ZoptGathered LastGathered{};
	ZoptStreamed LastStreamed{};
	/** The part of the link that this frame's sends leave for the stream, which is written after them. */
	int64 StreamReserveBytes = 0;
	/** The levels that the core was last told of. */
	TArray<FName> Levels;
	TMap<TObjectKey<AActor>, FZombieDeparture> Departures;
	FZombieDestructionBacklog Destructions;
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
