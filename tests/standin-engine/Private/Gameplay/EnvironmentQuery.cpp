#include "AISystem.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "GameFramework/Actor.h"
#include "Gameplay/StandInWorldSystems.h"

#include <algorithm>
#include <tuple>

FRandomStream UAISystem::RandomStream;

AActor* FEnvQueryResult::GetItemAsActor(int32 Index) const
{
	return Items.IsValidIndex(Index) ? Items[Index].StandInActor.Get() : nullptr;
}

FVector FEnvQueryResult::GetItemAsLocation(int32 Index) const
{
	if (!Items.IsValidIndex(Index))
	{
		return FVector::ZeroVector;
	}
	if (!Items[Index].bStandInIsActor)
	{
		return Items[Index].StandInLocation;
	}
	const AActor* Actor = GetItemAsActor(Index);
	return Actor ? Actor->GetActorLocation() : FVector(MAX_flt, MAX_flt, MAX_flt);
}

void FEnvQueryInstance::FinalizeQuery()
{
	// Accepted items come first, by falling score. Of equals, the one generated last leads.
	FEnvQueryItem* const First = Items.GetData();
	FEnvQueryItem* const End = First + Items.Num();
	for (int32 Index = 0; Index < Items.Num(); ++Index)
	{
		Items[Index].DataOffset = Index;
	}
	const auto Rank = [](const FEnvQueryItem& Item) { return std::tuple(Item.IsValid(), Item.Score, Item.DataOffset); };
	std::sort(First, End, [&](const FEnvQueryItem& A, const FEnvQueryItem& B) { return Rank(A) > Rank(B); });
	const int32 Accepted = int32(std::count_if(First, End, [](const FEnvQueryItem& Item) { return Item.IsValid(); }));
	Status = Accepted > 0 ? EEnvQueryStatus::Success : EEnvQueryStatus::Failed;
	if (Accepted == 0 || Mode == EEnvQueryRunMode::AllMatching)
	{
		Items.SetNum(Accepted);
		NormalizeScores();
	}
	else if (Mode == EEnvQueryRunMode::SingleResult)
	{
		PickSingleItem(0);
	}
	else
	{
		const float LeastScore = First->Score * (Mode == EEnvQueryRunMode::RandomBest5Pct ? 0.95f : 0.75f);
		const auto IsGood = [LeastScore](const FEnvQueryItem& Item) { return Item.Score >= LeastScore; };
		PickSingleItem(UAISystem::GetRandomStream().RandHelper(int32(std::count_if(First, First + Accepted, IsGood))));
	}
}

void FEnvQueryInstance::NormalizeScores()
{
	// The scale starts at 0, not at the worst score, so each score keeps its share of the best.
	const float Low = Items.IsEmpty() ? 0 : FMath::Min(Items.Last().Score, 0.f);
	const float High = GetItemScore(0);
	for (FEnvQueryItem& Item : Items)
	{
		Item.Score = High > Low ? (Item.Score - Low) / (High - Low) : float(Low != 0);
	}
}

void FEnvQueryInstance::PickSingleItem(int32 ItemIndex)
{
	std::swap(Items[0], Items[ItemIndex]);
#if USE_EQS_DEBUGGER
	if (bDebuggingInfoEnabled)
	{
		return;
	}
#endif
	Items.SetNum(1);
}

void FEQSParametrizedQueryExecutionRequest::InitForOwnerAndBlackboard(UObject& Owner, UBlackboardData* BBAsset)
{
	bInitialized = true;
	for (FAIDynamicParam& Parameter : QueryConfig)
	{
		Parameter.BBKey.ResolveSelectedKey(*BBAsset);
	}
	if (bUseBBKeyForQueryTemplate)
	{
		EQSQueryBlackboardKey.ResolveSelectedKey(*BBAsset);
	}
}

int32 FEnvQueryRequest::Execute(EEnvQueryRunMode::Type RunMode, FQueryFinishedSignature const& FinishDelegate)
{
	constexpr int32 DelayFrames = 3;
	UEnvQueryManager* Manager = Owner ? UEnvQueryManager::GetCurrent(Owner->GetWorld()) : nullptr;
	if (!Manager || !QueryTemplate || !QueryTemplate->StandInGenerate)
	{
		return INDEX_NONE;
	}
	UEnvQuery* Template = const_cast<UEnvQuery*>(QueryTemplate);
	++Template->StandInRuns;
	const TSharedPtr<FEnvQueryInstance> Result = MakeShared<FEnvQueryInstance>();
	Result->Mode = RunMode;
	Result->Owner = Owner;
	Result->QueryID = Manager->NextQueryID++;
	Manager->RunningQueries.Add({Result, Template, NamedParams, FinishDelegate, GFrameCounter + DelayFrames});
	return Result->QueryID;
}

UEnvQueryManager* UEnvQueryManager::GetCurrent(UWorld* World)
{
	const UStandInWorldSystems* Systems = UStandInWorldSystems::Of(World);
	return Systems ? Systems->Queries.Get() : nullptr;
}

bool UEnvQueryManager::AbortQuery(int32 RequestID)
{
	const int32 Index = RunningQueries.IndexOfByPredicate([&](const FStandInQuery& Query) { return Query.Result->QueryID == RequestID; });
	if (Index == INDEX_NONE)
	{
		return false;
	}
	const FStandInQuery Query = MoveTemp(RunningQueries[Index]);
	RunningQueries.RemoveAt(Index);
	Query.Result->Status = EEnvQueryStatus::Aborted;
	Query.OnFinished.ExecuteIfBound(Query.Result);
	return true;
}

void UEnvQueryManager::Tick(float DeltaTime)
{
	constexpr int32 QueriesPerFrame = 20;
	for (int32 Done = 0; Done < QueriesPerFrame && !RunningQueries.IsEmpty() && RunningQueries[0].DueFrame <= GFrameCounter; ++Done)
	{
		const FStandInQuery Query = MoveTemp(RunningQueries[0]);
		RunningQueries.RemoveAt(0);
		FEnvQueryInstance& Result = *Query.Result;
		Result.Status = EEnvQueryStatus::OwnerLost;
		if (const AActor* Querier = Cast<AActor>(Result.Owner.Get()); Querier && Query.Template.IsValid())
		{
			Result.Items = Query.Template->StandInGenerate(*Querier, Query.Parameters);
			Result.TotalExecutionTime = Query.Template->StandInExecutionSeconds;
			Result.FinalizeQuery();
		}
		Query.OnFinished.ExecuteIfBound(Query.Result);
	}
}
