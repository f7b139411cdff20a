#pragma once

#include "Misc/AssertionMacros.h"

template <class T>
constexpr std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>, "MoveTemp needs a mutable lvalue");
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

template <class T>
constexpr T&& Forward(std::remove_reference_t<T>& Value)
{
	return static_cast<T&&>(Value);
}

template <class T>
void Swap(T& A, T& B)
{
	std::swap(A, B);
}

template <class T>
class TGuardValue
{
public:
	TGuardValue(T& InTarget, const T& Value)
		: Target(InTarget)
		, Original(InTarget)
	{
		Target = Value;
	}
	~TGuardValue() { Target = Original; }

private:
	T& Target;
	T Original;
};

template <class T>
class TEnumAsByte
{
public:
	TEnumAsByte() = default;
	TEnumAsByte(T InValue)
		: Value(uint8(InValue))
	{
	}
	operator T() const { return T(Value); }
	T GetValue() const { return T(Value); }

private:
	uint8 Value;
};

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
