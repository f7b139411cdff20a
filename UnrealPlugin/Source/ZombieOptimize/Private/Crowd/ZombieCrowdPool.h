#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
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

	/** Gives an actor that stands and moves as the record does, with its health, or null. This runs game code. */
	AActor* Take(UWorld& World, const UZombieCrowdKind& Kind, const ZoptCrowdRecord& Record);
	/** Parks an actor, if the game has not, and keeps it. This runs game code. */
	void Put(AActor& Actor);
	/** Destroys all that are parked. */
	void Empty();

private:
	/** A record's height is only as good as its mover's ground. Gives nothing if no floor is near. */
	static TOptional<FVector> FindStandingPlace(const UWorld& World, const UZombieCrowdKind& Kind, const FVector& Centre);
	static AActor* Spawn(UWorld& World, UClass& Class, const FVector& Location, const FRotator& Rotation);
	AActor* Reuse(const UClass& Class, const FVector& Location, const FRotator& Rotation);

	/** Longest parked first, which clients are the least likely to have a copy of. */
	TArray<TWeakObjectPtr<AActor>> Parked;
};
