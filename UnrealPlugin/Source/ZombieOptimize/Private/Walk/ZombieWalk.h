#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Walk/ZombieGround.h"

class AActor;
class FZombieCrowdServer;
class FZombieGameplay;
class FZombieHandles;
class FZombieHorde;
class FZombieSupervisor;
class UWorld;
class UZombieCrowdKind;

/** Has the core walk a server's records while they have no actor. It costs nothing until there is one to walk. */
class FZombieWalk
{
public:
	FZombieWalk(UWorld& InWorld, FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, const FZombieHorde& InHorde,
		const FZombieGameplay& InGameplay, FZombieCrowdServer& InCrowd);
	UE_NONCOPYABLE(FZombieWalk)

	/** Call it once actors have moved, and before the crowd's swaps. */
	void Update(float DeltaSeconds);

	bool IsWaiting(ZoptHandle Record);
	int32 CountWaiting();

	/** Targets that are only places. */
	TArray<ZoptLocation> Goals;

private:
	void OnMovable(const ZoptCrowdRecord& Record, const UZombieCrowdKind& Kind);
	void OnMovedByGame(TConstArrayView<ZoptActorState> Moves);
	void Add(const ZoptActorState& State, const ZoptWalkerBody& Body);
	void Remove(ZoptHandle Record);
	void TellOfActors();
	void AddObstacle(const AActor& Actor);
	/** Stops every walker for good, or clients would move each on at its last velocity. */
	void GiveUp();

	UWorld& World;
	FZombieSupervisor& Supervisor;
	FZombieHandles& Handles;
	const FZombieHorde& Horde;
	const FZombieGameplay& Gameplay;
	FZombieCrowdServer& Crowd;

	TZombieCoreObject<zopt::Walk> Core;
	bool bHasStarted = false;
	TMap<ZoptHandle, ZoptWalkerBody> Walkers;
	/** From the first frame that has a walker. */
	TUniquePtr<FZombieGround> Ground;

	TArray<AActor*> Prey;
	TArray<ZoptLocation> Targets;
	TArray<ZoptWalkObstacle> Obstacles;
	TArray<ZoptActorState> States;
};
