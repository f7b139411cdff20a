#pragma once

#include "Graph/ZombieNetConnection.h"

/** Replicates the node's actors through the engine's stock nodes, once the core has failed. Routes hold; budgets and policies do not. */
class FZombieFallback
{
public:
	/** The stock nodes become children of the parent. */
	FZombieFallback(UReplicationGraphNode& Parent, const FReplicationGraphGlobalData& InGlobals);

	void Add(FZombieNetActor& Entry);
	/** Call it before changing the entry's placement or level. */
	void Remove(FZombieNetActor& Entry);
	/** Gives the engine the actor's rate and cull distance. */
	void Retune(const FZombieNetActor& Entry) const;
	/** Forgets every actor, without touching any. The parent resets the stock nodes. */
	void Reset();

	void Prepare();
	void Gather(FZombieNetConnection& Connection, const FConnectionGatherActorListParameters& Params);

private:
	/** Whether a restricted actor belongs in this connection's list. */
	static bool MustGather(const FZombieNetConnection& Connection, const FZombiePlacement& Placement);
	void GatherAtAnyDistance(FZombieNetConnection& Connection, AActor& Actor, const FConnectionGatherActorListParameters& Params);
	static void OverrideCullDistance(FZombieNetConnection& Connection, AActor& Actor, float CullDistanceSquared);
	void RestoreCullDistances(FZombieNetConnection& Connection) const;

	const FReplicationGraphGlobalData& Globals;
	UReplicationGraphNode_GridSpatialization2D* Grid;
	UReplicationGraphNode_ActorList* AlwaysRelevant;
	TSet<const AActor*> Actors;
	TSet<const FZombieNetActor*> OnGrid;
	TSet<const FZombieNetActor*> Everywhere;
	/** Owned, team, attached and dependent actors, for which the engine has no node. */
	TSet<const FZombieNetActor*> Restricted;
	FActorRepListRefView ForConnection;
};
