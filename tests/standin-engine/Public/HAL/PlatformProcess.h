#pragma once

#include "CoreTypes.h"

struct FPlatformProcess
{
	static uint32 GetCurrentProcessId();
	static void Sleep(float Seconds);
};
