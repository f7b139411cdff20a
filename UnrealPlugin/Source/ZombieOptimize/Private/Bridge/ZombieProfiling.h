#pragma once

#include "CoreMinimal.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "ProfilingDebugging/CsvProfiler.h"
#include "Stats/Stats.h"

DECLARE_STATS_GROUP(TEXT("ZombieOptimize"), STATGROUP_ZombieOptimize, STATCAT_Advanced);
CSV_DECLARE_CATEGORY_EXTERN(ZombieOptimize);

/** Times the rest of a block for `stat ZombieOptimize`, the CSV profiler and Unreal Insights. */
#define ZOMBIE_PROFILE_SCOPE(Name) \
	DECLARE_SCOPE_CYCLE_COUNTER(TEXT(#Name), STAT_ZombieOptimize_##Name, STATGROUP_ZombieOptimize); \
	CSV_SCOPED_TIMING_STAT(ZombieOptimize, Name); \
	TRACE_CPUPROFILER_EVENT_SCOPE(ZombieOptimize_##Name)

namespace ZombieProfiling
{
/** Has the core's own steps appear as scopes in Unreal Insights, for as long as that traces the CPU. Call it once a frame. */
void FollowTrace();
}
