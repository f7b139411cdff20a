#pragma once

#include "CoreTypes.h"

namespace Algo
{
template <class Range, class T>
int32 BinarySearch(const Range& Sorted, const T& Value)
{
	int32 First = 0;
	for (int32 End = Sorted.Num(); First < End;)
	{
		const int32 Middle = First + (End - First) / 2;
		Sorted[Middle] < Value ? First = Middle + 1 : End = Middle;
	}
	return First < Sorted.Num() && !(Value < Sorted[First]) ? First : INDEX_NONE;
}
}
