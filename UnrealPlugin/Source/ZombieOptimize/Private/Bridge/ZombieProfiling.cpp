#include "Bridge/ZombieProfiling.h"

#include "Bridge/ZombieBridge.h"

CSV_DEFINE_CATEGORY(ZombieOptimize, true);

void ZombieProfiling::FollowTrace()
{
#if CPUPROFILERTRACE_ENABLED
	static bool bWasTracing = false;
	if (bWasTracing == TRACE_CPUPROFILER_EVENT_MANUAL_IS_ENABLED() || !ZombieBridge::IsLibraryUsable())
	{
		return;
	}
	bWasTracing = !bWasTracing;
	const auto Begin = [](void* Context, const char* Name, size_t NameBytes)
	{
		constexpr ANSICHAR Prefix[] = "ZombieOptimize_Core_";
		constexpr size_t PrefixBytes = sizeof(Prefix) - 1;
		ANSICHAR ScopeName[64] = {};
		FMemory::Memcpy(ScopeName, Prefix, PrefixBytes);
		FMemory::Memcpy(ScopeName + PrefixBytes, Name, FMath::Min(NameBytes, sizeof(ScopeName) - PrefixBytes - 1));
		FCpuProfilerTrace::OutputBeginDynamicEvent(ScopeName);
	};
	const auto End = [](void* Context) { FCpuProfilerTrace::OutputEndEvent(); };
	zopt::set_span_sink(bWasTracing ? ZoptSpanSink{Begin, End, nullptr} : ZoptSpanSink{});
#endif
}
