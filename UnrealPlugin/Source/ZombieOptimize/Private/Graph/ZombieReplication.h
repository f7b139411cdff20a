#pragma once

#include "Diagnostics/ZombieGraphDiagnostics.h"
#include "Graph/ZombieCallFilter.h"
#include "Graph/ZombieFallback.h"
#include "Graph/ZombieRelevancy.h"
#include "Graph/ZombieRouter.h"
#include "Graph/ZombieSendLoop.h"
#include "Graph/ZombieSweep.h"
#include "Stream/ZombieStreamSender.h"
#include "World/ZombieWorld.h"

/** The state behind a node: its actors and connections, each kept in the core or, after a failure, in the fallback. */
class FZombieReplication final : public IZombieReplicator
{
public:
	FZombieReplication(UZombieReplicationGraphNode& InNode, const FReplicationGraphGlobalData& InGlobals);
	virtual ~FZombieReplication() override;
	UE_NONCOPYABLE(FZombieReplication)

	// Actors, in ZombieReplicationActors.cpp.
	void Add(const FNewReplicatedActorInfo& Info);
	bool Remove(AActor& Actor);
	bool Rename(const FNewReplicatedActorInfo& NewInfo);
	void ChooseRoute(AActor* Actor, const FZombieRouteChoice& Choice);
	void ChooseTuning(AActor* Actor, const ZoptTuning& Tuning);
	void ChangePairing(AActor* Actor, const APlayerController* Player, TFunctionRef<void(FZombiePairing&)> Change);
	void ListActors(TArray<FActorRepListType>& OutActors) const;
	void LogRoutes(FReplicationGraphDebugInfo& DebugInfo) const;
	virtual bool Schedules(const AActor& Actor) const override;
	virtual void MarkChanged(const AActor& Actor) override;
	virtual void NotifyZombieChanged(const AActor& Actor) override;

	// The frame, in ZombieReplication.cpp.
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) override;
	void Prepare();
	void Gather(const FConnectionGatherActorListParameters& Params);
	void Replicate(UNetReplicationGraphConnection& Manager, TFunctionRef<void()> SendOtherNodes);
	/** Returns the filter whose End must follow the call, if any. */
	FZombieCallFilter* BeginRemoteFunction(AActor& Actor, const UFunction& Function);
	FZombieNetConnection* FindConnectionOf(const APlayerController* Player);
	/** Drops every actor without touching any. Connections and the game's choices stay. */
	void ForgetWorld();
	/** Forgets the old world, and starts the core for the one that the graph has now. */
	void Restart();
	bool HasFallenBack() const { return bHasFallenBack; }

private:
	FZombieNetActor* Find(const AActor* Actor) const;
	void BindEvents(FZombieNetActor& Entry);
	void Signal(const AActor* Actor, ZoptSignal What);
	void OnFrequencyChanged(const AActor* Actor);
	/** Works out an actor's placement again, and applies it if it has changed. */
	void Refresh(FZombieNetActor& Entry);
	FZombiePlacement FindPlacement(FZombieNetActor& Entry);
	void SetPlacement(FZombieNetActor& Entry, const FZombiePlacement& Placement);
	void RefreshTuning(FZombieNetActor& Entry);
	void RefreshAll(const TSet<FZombieNetActor*>& Entries);
	void RefreshStale();
	void NoteDormantTearOff(FZombieNetActor& Entry);

	/** Restarts, unless that has been done for the graph's present world. */
	void EnterWorld();
	void StopCore();
	void FallBack(const FString& Cause);
	void RemoveClosedConnections();
	void PurgeChoices();

	UZombieReplicationGraphNode& Node;
	const FReplicationGraphGlobalData& Globals;
	UReplicationGraph& Graph;
	FZombieRouter Router;
	FZombieNetConnections Connections;
	FZombieRelevancy Relevancy;
	FZombieCallFilter CallFilter;

	TObjectKey<UWorld> EnteredWorld;
	FDelegateHandle DestroyedBinding;
	TSharedPtr<FZombieWorld> World;
	/** These come and go together, and never within a frame. */
	TUniquePtr<FZombieCoreGraph> Core;
	TUniquePtr<FZombieSendLoop> SendLoop;
	TUniquePtr<FZombieStreamSender> Stream;
	TUniquePtr<FZombieGraphDiagnostics> Diagnostics;
	/** Kept for later failures, since its nodes cannot be taken back. */
	TUniquePtr<FZombieFallback> Fallback;
	bool bHasFallenBack = false;
	TOptional<double> LastFrameSeconds;

	TMap<const AActor*, TUniquePtr<FZombieNetActor>> Actors;
	/** To be refreshed once, to be refreshed in every frame, and to be asked for each connection. */
	TSet<FZombieNetActor*> Stale;
	TSet<FZombieNetActor*> Polled;
	TSet<FZombieNetActor*> Asked;
	FZombieSweep Sweep;
	TArray<FZombieNetActor*> Scratch;
};
