#pragma once

#include "CoreTypes.h"

struct FPlatformMisc
{
	static void Prefetch(const void* Pointer, int32 Offset = 0)
	{
		// NOLINTNEXTLINE(performance-no-int-to-ptr): a prefetch never reads through it.
		__builtin_prefetch(reinterpret_cast<const void*>(UPTRINT(Pointer) + Offset));
	}
	/** An error of 0 stands for this thread's last. */
	static const TCHAR* GetSystemErrorMessage(TCHAR* OutBuffer, int32 BufferCount, int32 Error);
};
