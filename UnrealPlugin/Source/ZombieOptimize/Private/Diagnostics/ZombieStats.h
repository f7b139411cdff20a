#pragma once

#include "Core/ZombieBridge.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "ProfilingDebugging/CsvProfiler.h"
#include "Stats/Stats.h"

class FZombieWorld;

DECLARE_STATS_GROUP(TEXT("ZombieOptimize"), STATGROUP_ZombieOptimize, STATCAT_Advanced);
CSV_DECLARE_CATEGORY_EXTERN(ZombieOptimize);

/** Times the rest of a block for `stat ZombieOptimize`, the CSV profiler and Unreal Insights. */
#define ZOMBIE_PROFILE_SCOPE(Name) \
	DECLARE_SCOPE_CYCLE_COUNTER(TEXT(#Name), STAT_ZombieOptimize_##Name, STATGROUP_ZombieOptimize); \
	CSV_SCOPED_TIMING_STAT(ZombieOptimize, Name); \
	TRACE_CPUPROFILER_EVENT_SCOPE(ZombieOptimize_##Name)

/** The counters of the stat group and of the CSV profiler. Each starts a frame at 0. */
namespace ZombieStats
{
/** Whether either is collecting. If not, nothing needs counting. */
bool IsWatched();

void CountZombies(FZombieWorld& World);
void CountGraph(const ZoptGraphStats& Stats);
void CountSends(const ZoptGathered& Gathered, const TArray<ZoptOutcome>& Outcomes);
void CountStream(const ZoptStreamed& Streamed);

/** Whether the engine did the work of a send, even if it then found nothing new. */
inline bool WasSent(const ZoptOutcome& Outcome)
{
	return Outcome.delivery == ZoptDelivery_SENT || Outcome.delivery == ZoptDelivery_UNCHANGED;
}
}
