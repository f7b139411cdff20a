#pragma once

#include "CoreTypes.h"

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
