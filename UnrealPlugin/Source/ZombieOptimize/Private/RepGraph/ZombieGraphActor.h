#pragma once

#include "Replication/ZombieNetActor.h"
#include "ReplicationGraphTypes.h"

class UReplicationGraph;

namespace ZombieNet
{
/** A squared cull distance that next to no viewer is within. The graph takes 0 as any distance. */
inline constexpr float NowhereSquared = 1.0f;

/**
 * Runs an actor's PreReplication ahead of ReplicateSingleActor, which would go on with its infos though it had destroyed itself there.
 * Returns false if that has run in this frame already. Otherwise game code ran, so check that the actor is still there.
 */
bool CallPreReplication(UReplicationGraph& Graph, AActor& Actor, FGlobalActorReplicationInfo& GlobalInfo);
}

/** An actor of the node, with the graph's own record of it. That holds until its removal is routed or the graph changes world. */
struct FZombieGraphActor final : FZombieNetActor
{
	FZombieGraphActor(const FNewReplicatedActorInfo& Info, FGlobalActorReplicationInfo& InGlobalInfo, const FZombieNetClass& InClass);

	/** The node puts no other kind in its table. */
	static const FZombieGraphActor& Of(const FZombieNetActor& Entry) { return static_cast<const FZombieGraphActor&>(Entry); }

	/** Stops the engine from timing, culling and closing the actor's channels, and from opening them for multicasts. */
	void TakeFromEngine(UReplicationGraph& Graph) const;
	/** Undoes that, with a period and cull distance, and starts the timeout of each open channel. */
	void ReturnToEngine(UReplicationGraph& Graph, uint16 PeriodFrames, float CullDistanceSquared) const;

	FGlobalActorReplicationInfo& GlobalInfo;
	/** The engine's settings as the actor arrived with them. */
	const uint16 ClassPeriodFrames;
	const uint16 ClassTimeoutFrames;
	const float ClassDistanceScale;
	const float ClassCullDistanceSquared;
};
