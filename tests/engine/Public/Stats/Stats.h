#pragma once

#include "CoreTypes.h"

struct TStatId
{
};

// Nothing is measured. The macros only prove that each group and statistic was declared.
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
#define SCOPE_CYCLE_COUNTER(Stat) static_assert(sizeof(FStat_##Stat) > 0)
#define QUICK_SCOPE_CYCLE_COUNTER(Stat)
#define SET_DWORD_STAT(Stat, Value) void(sizeof(FStat_##Stat) + sizeof(Value))
#define SET_FLOAT_STAT(Stat, Value) SET_DWORD_STAT(Stat, Value)
#define INC_DWORD_STAT_BY(Stat, Value) SET_DWORD_STAT(Stat, Value)
#define INC_DWORD_STAT(Stat) SET_DWORD_STAT(Stat, 1)
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Stat, Group) \
	static_assert(sizeof(FStatGroup_##Group) > 0); \
	return TStatId()

DECLARE_STATS_GROUP(TEXT("Tickables"), STATGROUP_Tickables, STATCAT_Advanced);
