#pragma once

#include "UObject/UObjectGlobals.h"

inline bool UObjectInitialized()
{
	return true;
}
