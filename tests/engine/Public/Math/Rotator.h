#pragma once

#include "Math/Vector.h"

struct FRotator
{
	double Pitch, Yaw, Roll;
	FRotator() = default;
	constexpr FRotator(double InPitch, double InYaw, double InRoll)
		: Pitch(InPitch)
		, Yaw(InYaw)
		, Roll(InRoll)
	{
	}
	static const FRotator ZeroRotator;
	bool operator==(const FRotator&) const = default;
	FVector Vector() const;
	static double NormalizeAxis(double Degrees) { return __builtin_remainder(Degrees, 360); }
};
