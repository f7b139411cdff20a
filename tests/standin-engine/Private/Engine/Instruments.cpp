#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "ProfilingDebugging/CsvProfiler.h"
#include "StandInInternals.h"
#include "StandInMachine.h"
#include "Stats/Stats.h"

struct FStandInInstruments
{
	bool bCollectsStats = false;
	bool bCapturesCsv = false;
	bool bTracesCpu = false;
	TArray<FString> OpenScopes;
	TMap<FString, double> Stats;
	TMap<const UWorld*, TArray<FString>> DebugStrings;
};

static FStandInInstruments Instruments;

void StandIn::ResetInstruments()
{
	Instruments = {};
}

void StandInAddStat(const TCHAR* Name, double Value)
{
	Instruments.Stats.FindOrAdd(Name) += Value;
}

#if STATS
bool FThreadStats::IsCollectingData(TStatId StatId)
{
	return Instruments.bCollectsStats;
}
#endif

#if CPUPROFILERTRACE_ENABLED
bool StandInIsTracingCpu()
{
	return Instruments.bTracesCpu;
}

void FCpuProfilerTrace::OutputBeginDynamicEvent(const ANSICHAR* Name)
{
	Instruments.OpenScopes.Add(Name);
}

void FCpuProfilerTrace::OutputEndEvent()
{
	StandInAddStat(*Instruments.OpenScopes.Pop(), 1);
}
#endif

FCsvProfiler* FCsvProfiler::Get()
{
	static FCsvProfiler Profiler;
	return &Profiler;
}

bool FCsvProfiler::IsCapturing() const
{
	return Instruments.bCapturesCsv;
}

void StandInAddCsvStat(const FCsvCategory& Category, const TCHAR* Name, double Value, ECsvCustomStatOp Operation)
{
	if (Instruments.bCapturesCsv)
	{
		StandInAddStat(*(FString(Category.StandInName) / Name), Value);
	}
}

void DrawDebugString(const UWorld* InWorld, FVector const& TextLocation, const FString& Text, AActor* TestBaseActor,
	FColor const& TextColor, float Duration, bool bDrawShadow, float FontScale)
{
	if (ENABLE_DRAW_DEBUG && !InWorld->IsNetMode(NM_DedicatedServer))
	{
		Instruments.DebugStrings.FindOrAdd(InWorld).Add(Text);
	}
}

void StandInMachine::CollectStats(bool bCollects)
{
	Instruments.bCollectsStats = bCollects;
}

void StandInMachine::CaptureCsv(bool bCaptures)
{
	Instruments.bCapturesCsv = bCaptures;
}

void StandInMachine::TraceCpu(bool bTraces)
{
	Instruments.bTracesCpu = bTraces;
}

double StandInMachine::TakeStat(const FString& Name)
{
	return std::exchange(Instruments.Stats.FindOrAdd(Name), 0);
}

TArray<FString> StandInMachine::TakeDebugStrings(const UWorld* World)
{
	return std::exchange(Instruments.DebugStrings, {}).FindRef(World);
}
