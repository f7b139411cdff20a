#pragma once

#include "CoreTypes.h"

struct TStatId
{
};

/** Adds to a statistic, for a test to read. A timed scope measures nothing, and counts how often it was entered. */
void StandInAddStat(const TCHAR* Name, double Value);

#define DECLARE_STATS_GROUP(Description, Group, Category) \
	struct FStatGroup_##Group \
	{ \
	}
#define DECLARE_CYCLE_STAT(Description, Stat, Group) \
	struct FStat_##Stat : FStatGroup_##Group \
	{ \
	}
#define DECLARE_DWORD_COUNTER_STAT(Description, Stat, Group) DECLARE_CYCLE_STAT(Description, Stat, Group)
#define DECLARE_FLOAT_COUNTER_STAT(Description, Stat, Group) DECLARE_CYCLE_STAT(Description, Stat, Group)
#define GET_STATID(Stat) (void(sizeof(FStat_##Stat)), TStatId())
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Stat, Group) \
	static_assert(sizeof(FStatGroup_##Group) > 0); \
	return TStatId()

#if STATS
struct FThreadStats
{
	static bool IsCollectingData(TStatId StatId);
};
#define INC_DWORD_STAT_BY(Stat, Value) (FThreadStats::IsCollectingData(GET_STATID(Stat)) ? StandInAddStat(TEXT(#Stat), Value) : void())
#else
#define INC_DWORD_STAT_BY(Stat, Value)
#endif

#define INC_DWORD_STAT(Stat) INC_DWORD_STAT_BY(Stat, 1)
#define SCOPE_CYCLE_COUNTER(Stat) INC_DWORD_STAT(Stat)
#define DECLARE_SCOPE_CYCLE_COUNTER(Description, Stat, Group) \
	DECLARE_CYCLE_STAT(Description, Stat, Group); \
	SCOPE_CYCLE_COUNTER(Stat)

DECLARE_STATS_GROUP(TEXT("Tickables"), STATGROUP_Tickables, STATCAT_Advanced);
