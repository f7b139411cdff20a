#pragma once

#include "CoreTypes.h"

struct FPlatformMisc
{
	static void Prefetch(const void* Pointer, int32 Offset = 0)
	{
		__builtin_prefetch(reinterpret_cast<const void*>(UPTRINT(Pointer) + Offset));
	}
};
