#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieHorde;

/** On a server: the actors that stand for records. Nothing here runs game code. */
class FZombieCrowdActors
{
public:
	/** What has become of one since it was last read. */
	struct FNews
	{
		ZoptHandle Record = ZoptHandle_NULL;
		/** The game has destroyed or parked it. */
		bool bIsLost = false;
		bool bIsCorpse = false;
		bool bIsBusy = false;

		bool operator==(const FNews&) const = default;
	};

	explicit FZombieCrowdActors(FZombieHorde& InHorde)
		: Horde(InHorde)
	{
	}

	/** Returns false for an actor that is parked, or is not in play. */
	bool Bind(ZoptHandle Record, AActor& Actor);
	/** Returns the actor, if it still exists. */
	AActor* Unbind(ZoptHandle Record);

	/** It stays true for one that is lost, until that is unbound. */
	bool Contains(ZoptHandle Record) const { return Bodies.Contains(Record); }
	/** Returns null for one that is lost. */
	AActor* Find(ZoptHandle Record) const;
	int32 Num() const { return Bodies.Num(); }

	/** Gives a record's state as its actor has it now. */
	TOptional<ZoptActorState> ReadState(ZoptHandle Record) const;
	/** Replaces the arrays' contents with every actor's state, and with the news of those that have any. Call it once a frame. */
	void Read(TArray<ZoptActorState>& OutStates, TArray<FNews>& OutNews);

private:
	struct FBody
	{
		TWeakObjectPtr<AActor> Actor;
		FNews Last;
		/** The teleport that brought the actor out of the pool was no move of the record's. */
		uint64 BoundInFrame = 0;
	};

	FNews ReadNews(ZoptHandle Record, const FBody& Body) const;

	FZombieHorde& Horde;
	TMap<ZoptHandle, FBody> Bodies;
	uint32 LastSerial = 0;
};
