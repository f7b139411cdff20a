#pragma once

#include "Misc/OutputDevice.h"

extern FOutputDevice* GLog;
extern uint64 GFrameCounter;

bool IsInGameThread();

/** Servers and clients share the process, as they do when playing in the editor. */
inline bool IsRunningDedicatedServer()
{
	return false;
}

inline bool IsRunningCommandlet()
{
	return false;
}
