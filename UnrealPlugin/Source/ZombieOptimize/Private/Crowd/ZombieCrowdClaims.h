#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieHorde;
class FZombieRecordSet;
class UZombieCrowdTag;

/** Knows which actor stands for which record on this machine. Each actor has a channel of its own, so a client can have two for one. */
class FZombieCrowdClaims
{
public:
	void Add(UZombieCrowdTag& Tag);
	void Remove(UZombieCrowdTag& Tag);

	/** Chooses one actor for each record. */
	void Settle();
	/**
	 * A client calls this in its place, before the stream moves actors. It hides those whose claims are out of date, and runs game code.
	 * Living is the records that the stream has brought, or null if it will bring none.
	 */
	void SettleAndFollow(const TArray<ZoptActorState>& LastPoses, const FZombieRecordSet* Living);
	void Hear(const ZoptNotice& Notice);

	/** These two are as of the last Settle. */
	AActor* FindActor(ZoptHandle Record) const;
	int32 Num() const { return Winners.Num(); }
	/** Lists the records that their actors draw, in order. A LOD hides the mesh of a far one, which an instance then stands in for. */
	void ListDrawn(FZombieHorde& Horde, TArray<ZoptHandle>& OutRecords) const;

private:
	/** A lost update is sent again after later ones have arrived, so a claim and the rest of its actor can be of different lives. */
	void DropStaleClaims(const TArray<ZoptActorState>& LastPoses, const FZombieRecordSet* Living);

	TArray<TWeakObjectPtr<UZombieCrowdTag>> Tags;
	TMap<ZoptHandle, TWeakObjectPtr<UZombieCrowdTag>> Winners;
	TArray<TWeakObjectPtr<UZombieCrowdTag>> Scratch;
};
