#pragma once

#include "CoreMinimal.h"

/** The network between the server and one client. */
struct FStandInLinkSettings
{
	double OneWayLatencySeconds = 0;
	/** The share of packets lost, from 0 to 1. */
	float Loss = 0;
	int32 BytesPerSecond = 100000;
	/** Each packet to the client takes up to this much longer. As in the engine, one that was overtaken in an earlier frame is dropped. */
	double JitterSeconds = 0;

	static FStandInLinkSettings Unlimited() { return {0, 0, 100000000}; }
};

enum class EStandInChannelEvent : uint8
{
	FirstSend,
	Send,
	/** The client is told to destroy its copy. */
	Leave
};

using FStandInChannelWatcher = TFunction<void(const class UNetConnection&, const class AActor&, EStandInChannelEvent)>;

/** What went to one client. Sizes come from a model, and are not measurements of the engine. */
struct FStandInTraffic
{
	/** Calls to replicate an actor, whether or not anything had changed. */
	int64 Sends = 0;
	/** Includes bunch headers; a client's totals also include packet headers. */
	int64 Bytes = 0;
	/** Copies that the client spawned and destroyed because the server told it to. */
	int32 Spawns = 0;
	int32 Destroys = 0;
	int32 RpcsReceived = 0;
	int32 RpcsDropped = 0;
	/** Counted in a client's totals only. */
	int32 SaturatedFrames = 0;
	/** Likewise, and only under Iris: the most frames that a call to the owner waited to be written. */
	int32 LongestCallWaitFrames = 0;
};
