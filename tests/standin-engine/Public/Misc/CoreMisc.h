#pragma once

#include "CoreGlobals.h"

/** Servers and clients share the process, as they do when playing in the editor. */
inline bool IsRunningDedicatedServer()
{
	return false;
}
