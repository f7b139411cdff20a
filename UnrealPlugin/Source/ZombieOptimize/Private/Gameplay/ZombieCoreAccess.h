#pragma once

#include "Core/ZombieBridge.h"

class FZombieWorld;

namespace ZombieBridge
{
inline ZoptLocation ToLocation(const FVector& Location)
{
	return {{Location.X, Location.Y, Location.Z}};
}

inline FVector ToVector(const double (&PositionCm)[3])
{
	return FVector(PositionCm[0], PositionCm[1], PositionCm[2]);
}

/** Calls one of the core's `take` methods until nothing is pending, and visits each record. The visitor may call the core. */
template <typename Record, typename Object, typename Visitor>
void TakeAll(TZombieCoreObject<Object>& Core, ZoptStatus (Object::*Take)(rust::Slice<Record>, size_t&) const noexcept, Visitor Visit)
{
	constexpr size_t BatchSize = 256;
	Record Batch[BatchSize];
	size_t Count = BatchSize;
	while (Count == BatchSize && Core.Call(Take, rust::Slice<Record>(Batch, BatchSize), Count))
	{
		for (size_t Index = 0; Index < Count; ++Index)
		{
			Visit(Batch[Index]);
		}
	}
}
}
