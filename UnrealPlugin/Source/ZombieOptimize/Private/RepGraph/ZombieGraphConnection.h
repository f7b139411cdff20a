#pragma once

#include "RepGraph/ZombieDestructionBacklog.h"
#include "RepGraph/ZombieDroppedCopies.h"
#include "RepGraph/ZombieInfoCache.h"
#include "Replication/ZombieNetConnection.h"
#include "ReplicationGraph.h"

/** An open channel of an actor that the core does not hold for the connection. Times are the net driver's. */
struct FZombieDeparture
{
	double BeganSeconds = 0.0;
	double NextSeconds = 0.0;
};

/** A connection of the node, with the graph's own record of it. */
struct FZombieGraphConnection final : FZombieNetConnection
{
	/** Returns null for a connection that the graph does not have. */
	static TUniquePtr<FZombieNetConnection> Make(const UReplicationGraph& Graph, UNetConnection& NetConnection);
	/** The node makes no other kind. */
	static FZombieGraphConnection* Of(FZombieNetConnection* Connection) { return static_cast<FZombieGraphConnection*>(Connection); }

	virtual bool IsOpen() const override { return Manager.IsValid(); }
	virtual UNetConnection& GetNetConnection() const override { return *Manager->NetConnection; }

	/** Asks an actor what its class has opted in to, and returns whether an answer changed. */
	bool Ask(const FZombieNetActor& Asked, const FNetViewerArray& Viewers);
	/** Call it after a frame's sends, with what the engine wrapped the stream in. It adds the header of the packet that is still open. */
	void NoteHeaders(int64 WrappingBytes);
	/** Visits the connection's own controllers, pawns and view targets, perhaps more than once each. */
	static void VisitFocus(const FConnectionGatherActorListParameters& Params, TFunctionRef<void(AActor&)> Visit);

	TWeakObjectPtr<UNetReplicationGraphConnection> Manager;
	FZombieDestructionBacklog Destructions;

	/** While the core runs. */
	FZombieDroppedCopies DroppedCopies;
	FZombieInfoCache InfoCache;
	/** Headers that went on the link outside any actor's send, and that the core has not been told of. */
	int64 UnreportedBytes = 0;
	TMap<TObjectKey<AActor>, FZombieDeparture> Departures;
	/** Torn off while dormant here, which the engine would never tell this client. */
	TArray<TWeakObjectPtr<AActor>> DormantTearOffs;

	/** In the fallback: actors whose cull distance here is overridden until the next gather. */
	TArray<TWeakObjectPtr<AActor>> CullOverrides;
};
