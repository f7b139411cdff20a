#pragma once

#include "CoreMinimal.h"

#define CPUPROFILERTRACE_ENABLED (!UE_BUILD_SHIPPING)
#define TRACE_CPUPROFILER_EVENT_SCOPE(Name)

#if CPUPROFILERTRACE_ENABLED
struct FCpuProfilerTrace
{
	static void OutputBeginDynamicEvent(const ANSICHAR* Name);
	static void OutputEndEvent();
};

bool StandInIsTracingCpu();
#define TRACE_CPUPROFILER_EVENT_MANUAL_IS_ENABLED() StandInIsTracingCpu()
#endif
