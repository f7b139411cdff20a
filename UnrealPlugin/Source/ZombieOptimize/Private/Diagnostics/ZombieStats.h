#pragma once

#include "Bridge/ZombieBridge.h"

class FZombieHorde;
class UWorld;

/** The counters of the stat group and of the CSV profiler. Each starts a frame at 0. */
namespace ZombieStats
{
/** Whether either is collecting. If not, nothing needs counting. */
bool IsWatched();

void CountZombies(UWorld& World, FZombieHorde& Horde);
void CountCrowd(UWorld& World, int32 Records, int32 Actors, int32 Instances);
void CountWalk(const ZoptWalkStats& Stats);
void CountGraph(const ZoptGraphStats& Stats);
void CountSends(const ZoptGathered& Gathered, const TArray<ZoptOutcome>& Outcomes);
void CountStream(const ZoptStreamed& Streamed);

/** Whether the engine did the work of a send, even if it then found nothing new. */
inline bool WasSent(const ZoptOutcome& Outcome)
{
	return Outcome.delivery == ZoptDelivery_SENT || Outcome.delivery == ZoptDelivery_UNCHANGED;
}
}
