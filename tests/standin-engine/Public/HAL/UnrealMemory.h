#pragma once

#include "CoreTypes.h"

struct FMemory
{
	static void* Realloc(void* Original, SIZE_T Bytes);
	static void Free(void* Original);
	static void* Memcpy(void* To, const void* From, SIZE_T Bytes) { return __builtin_memcpy(To, From, Bytes); }
	static void* Memmove(void* To, const void* From, SIZE_T Bytes) { return __builtin_memmove(To, From, Bytes); }
	static void* Memzero(void* To, SIZE_T Bytes) { return __builtin_memset(To, 0, Bytes); }
	static int32 Memcmp(const void* A, const void* B, SIZE_T Bytes) { return __builtin_memcmp(A, B, Bytes); }
};
