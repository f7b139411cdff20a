#pragma once

#include "CoreTypes.h"

/** Drawing from a const stream still advances it. */
struct FRandomStream
{
	void Initialize(int32 InSeed) { Seed = uint32(InSeed); }
	uint32 GetUnsignedInt() const { return Seed = Seed * 1664525u + 1013904223u; }
	int32 RandHelper(int32 Count) const { return Count > 0 ? int32(uint64(GetUnsignedInt()) * uint64(Count) >> 32) : 0; }

private:
	mutable uint32 Seed = 0;
};
