#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdEasing.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UClass;
class UWorld;
class UZombieCrowdKind;
class UZombieLODComponent;

/** The parked actors of a server's crowd. It spawns one only when it has none of the class. */
class FZombieCrowdPool
{
public:
	static UZombieLODComponent& FindOrAddLOD(AActor& Actor);
	/** Whether it is a ragdoll, a rigid body, or attached to something. */
	static bool IsCarried(const AActor& Actor);

	/** Gives an actor that stands and moves as the record does, with its health, or null. This runs game code. */
	AActor* Take(UWorld& World, const UZombieCrowdKind& Kind, const ZoptCrowdRecord& Record);
	/** Parks an actor and keeps it, or destroys one that is not fit for another zombie. This runs game code. */
	void Put(AActor& Actor, bool bReusesCorpses);
	/** Destroys the longest parked, until so many are left. This runs game code. */
	void Trim(int32 MostParked);
	/** Call it once a frame, before any is taken. */
	void Update(double ElapsedSeconds) { Easing.Update(ElapsedSeconds); }

private:
	struct FParked
	{
		TWeakObjectPtr<UZombieLODComponent> LOD;
		/** What is attached to it and would be left in the air, and whether each collided. */
		TArray<TPair<TWeakObjectPtr<AActor>, bool>> Hidden;
	};

	static void HideAttached(const AActor& Actor, FParked& Entry);
	static void ShowAttached(const FParked& Entry);
	/** Lets go of those that the game has destroyed, or brought back for a use of its own. */
	void DropStrays();
	FParked TakeOut(int32 Index);
	/** A record's height is only as good as its mover's ground. Gives nothing if no floor is near. */
	static TOptional<FVector> FindStandingPlace(const UWorld& World, const UZombieCrowdKind& Kind, const FVector& Centre);
	static AActor* Spawn(UWorld& World, UClass& Class, const FVector& Location, const FRotator& Rotation);
	AActor* Reuse(const UClass& Class, const FVector& Location, const FRotator& Rotation);

	/** Longest parked first, which clients are the least likely to have a copy of. */
	TArray<FParked> Parked;
	FZombieCrowdEasing Easing;
};
