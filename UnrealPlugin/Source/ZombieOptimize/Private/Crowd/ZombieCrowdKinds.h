#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AZombieCrowdCatalog;
class UWorld;
class UZombieCrowdKind;

/** The kinds of one world's crowd, by the numbers that the core and the stream know them by. */
class FZombieCrowdKinds
{
public:
	static ZoptCrowdKind ToCore(const UZombieCrowdKind& Kind);

	/** Returns null for one that this machine does not have yet. */
	UZombieCrowdKind* Find(uint32 Number) const;
	TOptional<uint32> FindNumber(const UZombieCrowdKind& Kind) const;
	int32 Num() const;
	/** Whether they are the kinds of the stream that has this epoch. */
	bool BelongTo(const TOptional<uint8>& StreamEpoch) const;

	// On the server.
	/** Gives a kind the next number. It returns false in a world that is ending. */
	bool Add(UWorld& World, UZombieCrowdKind& Kind);
	void SetStreamEpoch(uint8 StreamEpoch);
	/** Clients then show no records. */
	void Withdraw();

	void SetCatalog(AZombieCrowdCatalog& NewCatalog);

private:
	/** It keeps the assets loaded. */
	TWeakObjectPtr<AZombieCrowdCatalog> Catalog;
};
