#pragma once

#include "Containers/UnrealString.h"

struct FDateTime
{
	static FDateTime UtcNow();
	FString ToString(const TCHAR* Format) const;

private:
	int64 StandInUnixSeconds = 0;
};
