#pragma once

#include "Replication/ZombieNetBackend.h"
#include "Replication/ZombieRelevancy.h"
#include "Replication/ZombieRouter.h"
#include "Replication/ZombieSweep.h"

/** What a table asks and tells of the zombies among its actors. */
class IZombieTableHost
{
public:
	virtual ~IZombieTableHost() = default;
	/** Gives the traits that come from being a zombie, or none. */
	virtual ZoptTraits FindZombieTraits(const AActor& Actor) const = 0;
	virtual bool IsParkedZombie(const AActor& Actor) const = 0;
	/** Says from how far away any connection can have a zombie. It may be infinite, and 0 stands for the graph's setting. */
	virtual void SetZombieCullDistance(const AActor& Zombie, float CullDistanceCm) const = 0;
};

/**
 * The actors that one transport replicates through the plugin. It keeps each one's placement and tuning up to date with the actor and
 * with the game's choices, and tells its backend of each change.
 */
class FZombieActorTable
{
public:
	using FRecords = TMap<const AActor*, TUniquePtr<FZombieNetActor>>;

	FZombieActorTable(FZombieNetConnections& InConnections, const IZombieTableHost& InHost);
	UE_NONCOPYABLE(FZombieActorTable)

	/** Places every actor in the new backend. The table must have one while it has actors. */
	void SetBackend(IZombieNetBackend* NewBackend);
	/** Drops every actor without touching any. The game's choices stay. */
	void Reset();

	const FZombieNetClass& FindOrAddClass(const UClass* Class, TFunctionRef<void(FZombieClassRule&)> Configure);
	void Add(TUniquePtr<FZombieNetActor> Added);
	/** Hands the record back. */
	TUniquePtr<FZombieNetActor> Remove(FZombieNetActor& Entry);
	void MoveToLevel(FZombieNetActor& Entry, FName LevelName);
	FZombieNetActor* Find(const AActor* Actor) const;
	const FRecords& GetAll() const { return Actors; }
	/** Those whose class has opted in to being asked, for each connection in every frame. */
	const TSet<FZombieNetActor*>& GetAsked() const { return Asked; }
	FZombieRelevancy& GetRelevancy() { return Relevancy; }

	// What happens to an actor. Each passes over one that is not in the table.
	void MarkStale(const AActor* Actor);
	void SetRate(const AActor* Actor, float RateHz);
	void Signal(const AActor* Actor, ZoptSignal What);
	void NotifyDormancyChanged(const AActor* Actor);

	// The game's choices. The actor need not be in the table yet.
	void ChooseRoute(AActor* Actor, const FZombieRouteChoice& Choice);
	void ChooseTuning(AActor* Actor, const ZoptTuning& Tuning);
	void ChangePairing(AActor* Actor, FZombieNetConnection& Connection, TFunctionRef<void(FZombiePairing&)> Change);

	/** Refreshes all that is due in a frame of replication. */
	void BeginFrame(double DeltaSeconds);
	void RefreshStale();
	/** Works out the placement and tuning of an actor and its ancestors again, now. */
	void RefreshLineage(FZombieNetActor& Entry);

private:
	void RefreshAll(const TSet<FZombieNetActor*>& Entries);
	void Refresh(FZombieNetActor& Entry);
	void RefreshTuning(FZombieNetActor& Entry);
	float FindCullDistanceCm(const FZombieNetActor& Entry) const;
	FZombiePlacement FindPlacement(FZombieNetActor& Entry);
	void SetPlacement(FZombieNetActor& Entry, const FZombiePlacement& Placement);
	void PurgeChoices();

	FZombieNetConnections& Connections;
	const IZombieTableHost& Host;
	IZombieNetBackend* Backend = nullptr;
	FZombieRouter Router;
	FZombieRelevancy Relevancy;
	FZombieSweep Sweep;
	uint32 Frame = 0;

	FRecords Actors;
	/** To be refreshed once, and to be refreshed in every frame. */
	TSet<FZombieNetActor*> Stale;
	TSet<FZombieNetActor*> Polled;
	TSet<FZombieNetActor*> Asked;
	TArray<FZombieNetActor*> Scratch;
};
