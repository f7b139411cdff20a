#pragma once

#include "RepGraph/ZombieGraphBackend.h"

/** Replicates the node's actors through the engine's stock nodes, once the core has failed. Routes hold; budgets and policies do not. */
class FZombieFallback final : public IZombieGraphBackend, public IZombieNetBackend
{
public:
	/** The stock nodes become children of the parent. */
	FZombieFallback(UReplicationGraphNode& Parent, const FReplicationGraphGlobalData& InGlobals);

	/** Forgets every actor, without touching any. The parent resets the stock nodes. */
	void Reset();

	virtual void Place(FZombieNetActor& Entry) override;
	virtual void Remove(FZombieNetActor& Entry) override;
	/** The grid files an actor by its cull distance, so it must be added anew. */
	virtual void Retune(FZombieNetActor& Entry) override { Place(Entry); }
	/** Gives the engine the actor's rate and, unless the grid has it, its cull distance. */
	virtual void Rerate(const FZombieNetActor& Entry) override;

	virtual IZombieNetBackend& GetNetBackend() override { return *this; }
	virtual void Prepare(double DeltaSeconds) override;
	virtual void Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params) override;

private:
	/** How an actor was given to the stock nodes, which is how it must be taken back. */
	struct FFiling
	{
		FNewReplicatedActorInfo Info;
		AActor* Parent;
		bool bIsParked = false;
	};

	/** Whether a restricted actor belongs in this connection's list. */
	static bool MustGather(const FZombieGraphConnection& Connection, const FZombiePlacement& Placement);
	void GatherAtAnyDistance(FZombieGraphConnection& Connection, AActor& Actor, const FConnectionGatherActorListParameters& Params);
	static void OverrideCullDistance(FZombieGraphConnection& Connection, AActor& Actor, float CullDistanceSquared);
	void RestoreCullDistances(FZombieGraphConnection& Connection) const;

	const FReplicationGraphGlobalData& Globals;
	UReplicationGraphNode_GridSpatialization2D* Grid;
	UReplicationGraphNode_ActorList* AlwaysRelevant;
	TMap<const AActor*, FFiling> Actors;
	TSet<const FZombieNetActor*> OnGrid;
	TSet<const FZombieNetActor*> Everywhere;
	/** Owned, team, attached and dependent actors, for which the engine has no node. */
	TSet<const FZombieNetActor*> Restricted;
	FActorRepListRefView ForConnection;
};
