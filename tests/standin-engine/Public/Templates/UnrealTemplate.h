#pragma once

#include "Misc/AssertionMacros.h"

#define UE_ARRAY_COUNT(Array) (sizeof(Array) / sizeof((Array)[0]))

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
