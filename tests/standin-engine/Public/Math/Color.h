#pragma once

#include "CoreTypes.h"

struct FColor
{
	constexpr FColor(uint8 InR, uint8 InG, uint8 InB, uint8 InA = 255)
		: B(InB)
		, G(InG)
		, R(InR)
		, A(InA)
	{
	}
	static const FColor White;
	uint8 B, G, R, A;
};

inline const FColor FColor::White(255, 255, 255);
