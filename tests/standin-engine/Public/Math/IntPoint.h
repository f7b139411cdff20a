#pragma once

#include "Templates/TypeHash.h"

struct FIntPoint
{
	int32 X, Y;
	FIntPoint() = default;
	constexpr FIntPoint(int32 InX, int32 InY)
		: X(InX)
		, Y(InY)
	{
	}
	bool operator==(const FIntPoint&) const = default;
	friend uint32 GetTypeHash(const FIntPoint& Point) { return uint32(Point.X) * 0x9e3779b1u + uint32(Point.Y); }
};
