#pragma once

#include "Containers/UnrealString.h"
#include "Math/UnrealMathUtility.h"

struct FRotator;

struct FVector2D
{
	double X, Y;
	FVector2D() = default;
	constexpr FVector2D(double InX, double InY)
		: X(InX)
		, Y(InY)
	{
	}
	static const FVector2D ZeroVector;
};

struct FVector
{
	double X, Y, Z;
	FVector() = default;
	constexpr FVector(double InX, double InY, double InZ)
		: X(InX)
		, Y(InY)
		, Z(InZ)
	{
	}
	explicit constexpr FVector(double Value)
		: X(Value)
		, Y(Value)
		, Z(Value)
	{
	}
	static const FVector ZeroVector, OneVector, ForwardVector, UpVector;
	FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
	FVector operator-(const FVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
	FVector operator-() const { return {-X, -Y, -Z}; }
	FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
	FVector operator/(double Scale) const { return *this * (1 / Scale); }
	FVector& operator+=(const FVector& V) { return *this = *this + V; }
	FVector& operator-=(const FVector& V) { return *this = *this - V; }
	double operator|(const FVector& V) const { return X * V.X + Y * V.Y + Z * V.Z; }
	bool operator==(const FVector&) const = default;
	bool Equals(const FVector& V, double Tolerance = UE_KINDA_SMALL_NUMBER) const { return (*this - V).IsNearlyZero(Tolerance); }
	double GetAbsMax() const { return FMath::Max(FMath::Max(FMath::Abs(X), FMath::Abs(Y)), FMath::Abs(Z)); }
	double SizeSquared() const { return *this | *this; }
	double SizeSquared2D() const { return X * X + Y * Y; }
	double Size() const { return FMath::Sqrt(SizeSquared()); }
	double Size2D() const { return FMath::Sqrt(SizeSquared2D()); }
	bool IsZero() const { return X == 0 && Y == 0 && Z == 0; }
	bool IsNearlyZero(double Tolerance = UE_KINDA_SMALL_NUMBER) const { return GetAbsMax() <= Tolerance; }
	bool ContainsNaN() const { return !FMath::IsFinite(X + Y + Z); }
	FVector GetSafeNormal() const { return SizeSquared() < UE_SMALL_NUMBER ? ZeroVector : *this / Size(); }
	FVector GetSafeNormal2D() const { return FVector(X, Y, 0).GetSafeNormal(); }
	FRotator Rotation() const;
	FString ToString() const { return FString::Printf(TEXT("X=%.3f Y=%.3f Z=%.3f"), X, Y, Z); }
	static double DotProduct(const FVector& A, const FVector& B) { return A | B; }
	static double Dist(const FVector& A, const FVector& B) { return (A - B).Size(); }
	static double Dist2D(const FVector& A, const FVector& B) { return (A - B).Size2D(); }
	static double DistSquared(const FVector& A, const FVector& B) { return (A - B).SizeSquared(); }
	static double DistSquared2D(const FVector& A, const FVector& B) { return (A - B).SizeSquared2D(); }
};
