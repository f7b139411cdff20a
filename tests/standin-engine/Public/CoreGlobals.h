#pragma once

#include "Logging/LogMacros.h"
#include "Misc/OutputDevice.h"

extern FOutputDevice* GLog;
extern uint64 GFrameCounter;

bool IsInGameThread();

inline bool IsRunningCommandlet()
{
	return false;
}
