#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectKey.h"

class AActor;
class UNetConnection;

/**
 * The dormant copies that one client has been told to destroy, until that news has arrived. The news goes on a channel of its own, so
 * if it were lost and sent again after the actor's next spawn, it would destroy the new copy and leave the actor invisible.
 */
class FZombieDroppedCopies
{
public:
	void Add(const UNetConnection& NetConnection, const AActor& Actor);
	/** Call it once a frame, before the connection's sends. */
	void Update(const UNetConnection& NetConnection);
	/** No channel may be opened for such an actor. */
	bool Contains(const AActor& Actor) const { return !Drops.IsEmpty() && Drops.Contains(&Actor); }

private:
	/** The engine does not say which packet held the news. It has arrived if a later one has, and none was lost in between. */
	struct FDrop
	{
		int32 PacketsLostBefore = 0;
		TOptional<int32> LastPacketId;
		int32 RoundTrips = 0;
	};

	TMap<TObjectKey<AActor>, FDrop> Drops;
};
