#pragma once

#include "CoreTypes.h"

template <class T>
	requires std::is_integral_v<T> || std::is_enum_v<T>
uint32 GetTypeHash(T Value)
{
	return uint32(uint64(Value)) + uint32(uint64(Value) >> 32) * 23;
}

inline uint32 GetTypeHash(const void* Pointer)
{
	return GetTypeHash(UPTRINT(Pointer) >> 4);
}

inline uint32 HashCombine(uint32 A, uint32 B)
{
	return A * 0x01000193u + B;
}
