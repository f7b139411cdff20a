#pragma once

#include "CoreTypes.h"

enum class ECsvCustomStatOp : uint8
{
	Set,
	Min,
	Max,
	Accumulate
};

#define CSV_DEFINE_CATEGORY(Category, bEnabled) \
	struct FCsvCategory_##Category \
	{ \
	}
#define CSV_SCOPED_TIMING_STAT(Category, Stat) static_assert(sizeof(FCsvCategory_##Category) > 0)
#define CSV_CUSTOM_STAT(Category, Stat, Value, Operation) void(sizeof(FCsvCategory_##Category) + sizeof(Value) + sizeof(Operation))
