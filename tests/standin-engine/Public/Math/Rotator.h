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
	bool ContainsNaN() const { return FVector(Pitch, Yaw, Roll).ContainsNaN(); }
	static uint8 CompressAxisToByte(double Angle)
	{
		return static_cast<uint8>(static_cast<int32>(__builtin_floor(Angle * 256 / 360 + 0.5)));
	}
	static double DecompressAxisFromByte(uint8 Angle) { return Angle * 360.0 / 256; }
	static double NormalizeAxis(double Degrees) { return __builtin_remainder(Degrees, 360); }
};
