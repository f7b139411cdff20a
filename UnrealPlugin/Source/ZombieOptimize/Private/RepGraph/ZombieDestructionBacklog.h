#pragma once

#include "CoreMinimal.h"
#include "Misc/NetworkGuid.h"

class UNetConnection;

/**
 * Feeds one client the news of placed actors that were destroyed before it joined or loaded their level.
 * The graph would send it all in one frame, however full the link, and a felled forest is thousands of them.
 */
class FZombieDestructionBacklog
{
public:
	/** Takes back from the graph what it has just been handed for a new map or level. Call it before the connection's sends. */
	void Collect(UNetConnection& NetConnection, const TSet<FName>& VisibleLevels, const FVector& ViewLocation);
	/** Gives the graph as many as fit in the bytes that this frame's sends have left, nearest first. */
	void Release(UNetConnection& NetConnection, int64 FreeBytes);

private:
	struct FNews
	{
		FNetworkGUID NetGUID;
		double DistanceSquared;
	};

	/** The persistent level has no name. */
	TSet<FName> KnownLevels;
	/** Farthest first. */
	TArray<FNews> Waiting;
};
