#pragma once

#include "RepGraph/ZombieCallFilter.h"
#include "RepGraph/ZombieCoreBackend.h"
#include "RepGraph/ZombieFallback.h"
#include "Replication/ZombieActorTable.h"
#include "World/ZombieReplicators.h"

class UZombieReplicationGraphNode;

/** The state behind a node. It passes what the graph and the world report to its table of actors, and its frames to a backend. */
class FZombieNodeState final : public IZombieReplicator, public IZombieTableHost
{
public:
	FZombieNodeState(UZombieReplicationGraphNode& InNode, const FReplicationGraphGlobalData& InGlobals);
	virtual ~FZombieNodeState() override;
	UE_NONCOPYABLE(FZombieNodeState)

	/** Forgets the old world, and starts the core for the one that the graph has now. */
	void Restart();
	/** Drops every actor without touching any. Connections and the game's choices stay. */
	void ForgetWorld();
	bool HasFallenBack() const { return Backend && Backend == Fallback.Get(); }

	void Add(const FNewReplicatedActorInfo& Info);
	bool Remove(AActor& Actor);
	bool Rename(const FNewReplicatedActorInfo& NewInfo);
	FZombieActorTable& GetActors() { return Actors; }
	FZombieNetConnection* FindConnectionOf(const APlayerController* Player);

	void Prepare();
	void Gather(const FConnectionGatherActorListParameters& Params);
	void Replicate(UNetReplicationGraphConnection& Manager, TFunctionRef<void()> SendOtherNodes);
	/** Returns the filter whose End must follow the call, if any. */
	FZombieCallFilter* BeginRemoteFunction(AActor& Actor, const UFunction& Function);
	void LogRoutes(FReplicationGraphDebugInfo& DebugInfo) const;

	virtual bool Schedules(const AActor& Actor) const override { return Core && Actors.Find(&Actor); }
	virtual void MarkChanged(const AActor& Actor) override { SignalChange(Actor, ZoptSignal_CHANGED); }
	virtual void NotifyZombieChanged(const AActor& Actor) override { Actors.MarkStale(&Actor); }
	virtual void SetZombieRate(const AActor& Actor, float RateHz) override { Actors.SetRate(&Actor, RateHz); }
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) override;

	virtual ZoptTraits FindZombieTraits(const AActor& Actor) const override;
	virtual bool IsParkedZombie(const AActor& Actor) const override;
	virtual void SetZombieCullDistance(const AActor& Zombie, float CullDistanceCm) const override;

private:
	/** Restarts, unless that has been done for the graph's present world. */
	void EnterWorld();
	void UseBackend(IZombieGraphBackend& NewBackend);
	void FallBack(const FString& Cause);
	void RemoveClosedConnections();
	void BindEvents(FGlobalActorReplicationEvents& Events);
	void OnFrequencyChanged(const AActor* Actor);
	FZombieHordeMember* FindZombie(const AActor* Actor) const;
	void SignalChange(const AActor& Actor, ZoptSignal What);

	UZombieReplicationGraphNode& Node;
	const FReplicationGraphGlobalData& Globals;
	UReplicationGraph& Graph;
	FZombieNetConnections Connections;
	FZombieActorTable Actors;
	FZombieCallFilter CallFilter;

	TObjectKey<UWorld> EnteredWorld;
	TOptional<FZombieNodeWorld> World;
	TOptional<double> LastFrameSeconds;

	/** One of the two below, or null between worlds. It never changes within a frame. */
	IZombieGraphBackend* Backend = nullptr;
	TUniquePtr<FZombieCoreBackend> Core;
	/** Kept for later failures, since its nodes cannot be taken back. */
	TUniquePtr<FZombieFallback> Fallback;
};
