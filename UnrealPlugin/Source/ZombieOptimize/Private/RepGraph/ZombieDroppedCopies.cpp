#include "RepGraph/ZombieDroppedCopies.h"

#include "Engine/NetConnection.h"
#include "GameFramework/Actor.h"

void FZombieDroppedCopies::Add(const UNetConnection& NetConnection, const AActor& Actor)
{
	if (!NetConnection.IsReplay())
	{
		Drops.Add(&Actor, {NetConnection.OutTotalPacketsLost});
	}
}

void FZombieDroppedCopies::Update(const UNetConnection& NetConnection)
{
	// A busy, lossy link loses something in every round trip. Even at 20 % loss, the news fails this often once in 400,000 times.
	constexpr int32 MostRoundTrips = 8;
	// A connection skips the flushes that come faster than MaxNetTickRate, so the last frame's news may not be in a packet yet.
	const int32 NewestPacketId = NetConnection.OutPacketId - (NetConnection.SendBuffer.GetNumBits() > 0 ? 0 : 1);
	for (auto It = Drops.CreateIterator(); It; ++It)
	{
		FDrop& Drop = It.Value();
		Drop.LastPacketId = Drop.LastPacketId.Get(NewestPacketId);
		if (NetConnection.OutAckPacketId < Drop.LastPacketId.GetValue())
		{
			continue;
		}
		if (NetConnection.OutTotalPacketsLost == Drop.PacketsLostBefore || ++Drop.RoundTrips == MostRoundTrips)
		{
			It.RemoveCurrent();
			continue;
		}
		// What was lost is sent again by the end of this frame.
		Drop.PacketsLostBefore = NetConnection.OutTotalPacketsLost;
		Drop.LastPacketId.Reset();
	}
}
