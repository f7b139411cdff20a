#pragma once

#include "Math/NumericLimits.h"

#define UE_PI (3.1415926535897932f)
#define UE_DOUBLE_PI (3.141592653589793238462643383279502884197169399)
#define UE_SMALL_NUMBER (1.e-8f)
#define UE_KINDA_SMALL_NUMBER (1.e-4f)
#define UE_BIG_NUMBER (3.4e+38f)
#define PI UE_PI

struct FMath
{
	template <class T>
	static constexpr T Min(T A, T B)
	{
		return A < B ? A : B;
	}
	template <class T>
	static constexpr T Max(T A, T B)
	{
		return B < A ? A : B;
	}
	template <class T>
	static constexpr T Clamp(T Value, T Low, T High)
	{
		return Max(Min(Value, High), Low);
	}
	template <class T>
	static constexpr T Abs(T Value)
	{
		return Value < 0 ? -Value : Value;
	}
	template <class T>
	static constexpr T Square(T Value)
	{
		return Value * Value;
	}
	template <class T>
	static constexpr T DivideAndRoundUp(T A, T B)
	{
		return (A + B - 1) / B;
	}
	template <class T, class U>
	static T Lerp(const T& A, const T& B, const U& Alpha)
	{
		return T(A + (B - A) * Alpha);
	}
	template <class T>
	static T DegreesToRadians(T Degrees)
	{
		return Degrees * T(UE_DOUBLE_PI / 180);
	}
	template <class T>
	static T RadiansToDegrees(T Radians)
	{
		return Radians * T(180 / UE_DOUBLE_PI);
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Sqrt(T Value)
	{
		return T(__builtin_sqrt(Value));
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Sin(T Value)
	{
		return T(__builtin_sin(Value));
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Cos(T Value)
	{
		return T(__builtin_cos(Value));
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Tan(T Value)
	{
		return T(__builtin_tan(Value));
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Atan2(T Y, T X)
	{
		return T(__builtin_atan2(Y, X));
	}
	template <class T>
		requires std::is_floating_point_v<T>
	static T Fmod(T A, T B)
	{
		return T(__builtin_fmod(A, B));
	}
	static int32 FloorToInt32(double Value)
	{
		const int32 Whole = int32(Value);
		return Whole - (Whole > Value);
	}
	static int32 CeilToInt32(double Value) { return -FloorToInt32(-Value); }
	static int32 RoundToInt32(double Value) { return FloorToInt32(Value + 0.5); }
	static int32 FloorToInt(float Value) { return FloorToInt32(Value); }
	static int32 CeilToInt(float Value) { return CeilToInt32(Value); }
	static int32 RoundToInt(float Value) { return RoundToInt32(Value); }
	static int64 FloorToInt(double Value) { return int64(__builtin_floor(Value)); }
	static int64 CeilToInt(double Value) { return -FloorToInt(-Value); }
	static int64 RoundToInt(double Value) { return FloorToInt(Value + 0.5); }
	static bool IsFinite(double Value) { return __builtin_isfinite(Value); }
	static bool IsNaN(double Value) { return __builtin_isnan(Value); }
	static bool IsNearlyZero(double Value, double Tolerance = UE_SMALL_NUMBER) { return Abs(Value) <= Tolerance; }
	static bool IsNearlyEqual(double A, double B, double Tolerance = UE_SMALL_NUMBER) { return Abs(A - B) <= Tolerance; }
	static float FRand();
	static int32 Rand() { return RandRange(0, 32767); }
	static double FRandRange(double Low, double High) { return Low + (High - Low) * FRand(); }
	static int32 RandRange(int32 Low, int32 High) { return Min(High, Low + int32(FRand() * (High - Low + 1))); }
	static void RandInit(int32 Seed);
};
