#pragma once

#include "CoreTypes.h"

#define CSV_PROFILER 1

enum class ECsvCustomStatOp : uint8
{
	Set,
	Min,
	Max,
	Accumulate
};

struct FCsvCategory
{
	const TCHAR* StandInName;
};

class FCsvProfiler
{
public:
	static FCsvProfiler* Get();
	bool IsCapturing() const;
};

/** Adds to the statistic "Category/Name", whatever the operation. A timed scope counts how often it was entered. */
void StandInAddCsvStat(const FCsvCategory& Category, const TCHAR* Name, double Value, ECsvCustomStatOp Operation);

#define CSV_DECLARE_CATEGORY_EXTERN(Category) extern FCsvCategory GCsvCategory_##Category
#define CSV_DEFINE_CATEGORY(Category, bEnabled) \
	FCsvCategory GCsvCategory_##Category \
	{ \
		TEXT(#Category) \
	}
#define CSV_CUSTOM_STAT(Category, Stat, Value, Operation) StandInAddCsvStat(GCsvCategory_##Category, TEXT(#Stat), Value, Operation)
#define CSV_SCOPED_TIMING_STAT(Category, Stat) CSV_CUSTOM_STAT(Category, Stat, 1, ECsvCustomStatOp::Accumulate)
