#pragma once

#include "CoreTypes.h"

struct FBitWriter
{
	int64 GetNumBits() const { return Num; }

private:
	int64 Num = 0;
};
