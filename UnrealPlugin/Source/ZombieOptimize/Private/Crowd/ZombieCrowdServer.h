#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdActors.h"
#include "Crowd/ZombieCrowdPool.h"

class FZombieCrowdKinds;
class FZombieHandles;
class FZombieSupervisor;
class UZombieCrowdSubsystem;
struct FZombieRecords;

/**
 * A server's records, from their spawn to their removal, and their swaps. The core decides, and this applies that to actors,
 * transports and the game. Game code runs in most calls and may make any other, so each reads its record again afterwards.
 */
class FZombieCrowdServer
{
public:
	FZombieCrowdServer(
		UWorld& InWorld, FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, FZombieHorde& InHorde, FZombieCrowdKinds& InKinds);
	UE_NONCOPYABLE(FZombieCrowdServer)

	/** Gives a kind's number, or logs why none of it can spawn. */
	TOptional<uint32> FindOrAddKind(UZombieCrowdKind& Kind);
	/** Gives the new record's handle, or logs why not. It does not read that of the state. */
	ZoptHandle Spawn(uint32 Kind, ZoptActorState State);
	/** Gives nothing, in silence, for a stale handle. */
	TOptional<ZoptCrowdRecord> Find(ZoptHandle Handle);

	/** Takes new states, from the game or from a mover. Those of records that have actors are passed over. */
	void Move(TConstArrayView<ZoptActorState> States);
	/** Each returns whether that killed it. */
	bool Damage(ZoptHandle Handle, float Amount);
	bool SetHealth(ZoptHandle Handle, float Health);
	float GetHealth(const ZoptCrowdRecord& Record) const;
	void Remove(ZoptHandle Handle);
	AActor* DemandActor(ZoptHandle Handle);
	void SetHold(ZoptHandle Handle, ZoptActorHolds Hold, bool bIsHeld);

	/** Reads the actors, and makes this frame's swaps. Call it once all have moved. */
	void Update(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers);
	/** Hands the transports every record's state. Call it in each frame, in a pause too, just before they run. */
	void Publish();
	/** Replaces the array's contents with every record's state, in the game's time. */
	void ReadStates(TArray<ZoptActorState>& OutStates);

	const FZombieCrowdActors& GetActors() const { return Actors; }

	/** For a mover: a record is its to move, having spawned or lost its actor. Handlers must not run game code. */
	TMulticastDelegate<void(const ZoptCrowdRecord&, const UZombieCrowdKind&)> OnMovable;
	/** Follows that once: the record has got an actor, has died or is gone. */
	TMulticastDelegate<void(ZoptHandle)> OnImmovable;
	/** The game has moved these, which is not so of a mover's own moves. */
	TMulticastDelegate<void(TConstArrayView<ZoptActorState>)> OnMovedByGame;
	/** A record entered, died or was removed, as a client would hear it. */
	TMulticastDelegate<void(const ZoptNotice&)> OnNotice;

	/** For the calls that need nothing applied. */
	TZombieCoreObject<zopt::Crowd> Core;

private:
	/** Returns whether records can be had, and logs why not. */
	bool Start();
	/** Gives everything up if something that records need has failed, and returns whether it has not. */
	bool CheckHealth();
	void TakeNews(const FZombieCrowdActors::FNews& News);
	/** Gives a record the actor that the core says it has, or takes away one that it says it has not. */
	void ApplySwap(ZoptHandle Handle);
	void Promote(const ZoptCrowdRecord& Record);
	void Demote(ZoptHandle Handle);
	/** Tells the game that a record's actor has left it, and hands that to the pool. */
	void PutAway(ZoptHandle Handle, AActor& Actor, const UZombieCrowdKind* Kind);
	/** Stops the records that lost their actors in the last frame, if nothing has moved them since. */
	void StopUnmoved();
	/** Brings the core's health up to date with the actor's. */
	void ReadHealth(ZoptHandle Handle);
	/** The other way round, after a change that may have killed it. */
	bool ApplyHealth(ZoptHandle Handle, bool bHasDied);
	void Die(ZoptHandle Handle);
	/** Removes a record from everything, and returns the actor that it had. */
	AActor* Forget(ZoptHandle Handle);
	/** Releases a dead record's handle, once many more have died. */
	void Bury(ZoptHandle Handle);
	void Notify(const ZoptActorState& State, uint32 Kind, ZoptRecordEvent Event) const;
	UZombieCrowdSubsystem& GetEvents() const;

	UWorld& World;
	const FZombieSupervisor& Supervisor;
	FZombieHandles& Handles;
	FZombieRecords& Records;
	FZombieCrowdKinds& Kinds;
	FZombieCrowdActors Actors;
	FZombieCrowdPool Pool;

	bool bHasStarted = false;
	bool bHasGivenUp = false;
	bool bHasWarnedOfSpawning = false;
	/** Those whose swap is running game code. */
	TArray<ZoptHandle> Swapping;
	TArray<ZoptActorState> JustDemoted;
	/** Oldest first. */
	TArray<ZoptHandle> Buried;

	TArray<ZoptActorState> ActorStates;
	TArray<FZombieCrowdActors::FNews> ActorNews;
	TArray<ZoptActorState> Moves;
	TArray<ZoptLocation> Anchors;
	TArray<ZoptSwap> Swaps;
};
