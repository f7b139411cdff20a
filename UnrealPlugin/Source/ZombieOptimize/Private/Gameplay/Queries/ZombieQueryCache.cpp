#include "Queries/ZombieQueryCache.h"

#include "Engine/World.h"
#include "Gameplay/Queries/ZombieQueries.h"
#include "HAL/IConsoleManager.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieQueryCache)

static FAutoConsoleCommandWithWorldArgsAndOutputDevice GZombieQueryStatsCommand(TEXT("ZombieOptimize.QueryStats"),
	TEXT("Prints each query's hits, misses and mean time on this machine. With `reset`, it then starts counting anew."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateLambda(
		[](const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
		{
			const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(World);
			if (!Queries || World->IsNetMode(NM_Client))
			{
				Output.Log(TEXT("Queries run on the server. Enter this command there."));
				return;
			}
			Queries->PrintStats(Output);
			if (Arguments.Contains(TEXT("reset")))
			{
				Queries->ResetStats();
			}
		}),
	ECVF_Cheat);

int64 UZombieQueryCache::RunQuery(AActor* Querier, const FZombieQueryRequest& Request, FZombieQueryFinished OnFinished)
{
	FZombieQueryResult Result;
	const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this);
	const int64 QueryId = Queries ? Queries->Start(Querier, Request, OnFinished, Result) : 0;
	if (QueryId == 0)
	{
		OnFinished.ExecuteIfBound(Result);
	}
	return QueryId;
}

int64 UZombieQueryCache::K2_RunQuery(AActor* Querier, const FZombieQueryRequest& Request, FZombieQueryFinishedSignature OnFinished)
{
	return RunQuery(Querier, Request,
		FZombieQueryFinished::CreateLambda([OnFinished](const FZombieQueryResult& Result) { OnFinished.ExecuteIfBound(Result); }));
}

void UZombieQueryCache::CancelQuery(int64 QueryId)
{
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this))
	{
		Queries->Cancel(QueryId);
	}
}

void UZombieQueryCache::ClearArea(FVector Center, float RadiusCm)
{
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this))
	{
		Queries->Cache.Call(&zopt::QueryCache::clear_area, Center.X, Center.Y, Center.Z, static_cast<double>(RadiusCm));
	}
}

int32 UZombieQueryCache::CountEntries() const
{
	ZoptCacheStats Stats{};
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this))
	{
		Queries->Cache.Call(&zopt::QueryCache::stats, Stats);
	}
	return static_cast<int32>(Stats.answers + Stats.running + Stats.waiting);
}

bool UZombieQueryCache::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
