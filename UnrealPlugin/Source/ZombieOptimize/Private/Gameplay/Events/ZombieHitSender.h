#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Events/ZombieHitSubsystem.h"
#include "UObject/ObjectKey.h"

class UNetConnection;
class UNetDriver;

/** Keeps the details of hits while the core holds their numbers, and sends the messages that it makes up. */
class FZombieHitSender
{
public:
	explicit FZombieHitSender(TZombieCoreObject<zopt::Events>& InCore);

	void Add(const FZombieHitDetails& Hit);
	/** The driver is null in a game without a network. */
	void Flush(const UNetDriver* Driver);

private:
	struct FWaitingHit
	{
		/** Its actors are set only for a send, since the collector does not see it. */
		FZombieHitDetails Details;
		TWeakObjectPtr<AActor> Zombie;
		TWeakObjectPtr<AActor> Attacker;
	};

	void QueueNewHits(UNetConnection& Connection, uint64 ConnectionId);
	void SendMessages(UNetConnection& Connection, uint64 ConnectionId);
	void ForgetClosedConnections();
	void ForgetSentHits();

	TZombieCoreObject<zopt::Events>& Core;
	/** In the order of their numbers, from FirstHitId. */
	TArray<FWaitingHit> Hits;
	uint64 FirstHitId = 0;
	/** How many of them the core has been told of. */
	int32 QueuedCount = 0;
	TMap<TObjectKey<UNetConnection>, uint64> ConnectionIds;
	uint64 LastConnectionId = 0;
};
