#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "GameFramework/Actor.h"
#include "Gameplay/StandInWorldSystems.h"

AActor* FEnvQueryResult::GetItemAsActor(int32 Index) const
{
	return Items.IsValidIndex(Index) ? Items[Index].StandInActor.Get() : nullptr;
}

FVector FEnvQueryResult::GetItemAsLocation(int32 Index) const
{
	const AActor* Actor = GetItemAsActor(Index);
	return Actor ? Actor->GetActorLocation() : Items.IsValidIndex(Index) ? Items[Index].StandInLocation : FVector::ZeroVector;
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
	const TSharedPtr<FEnvQueryResult> Result = MakeShared<FEnvQueryResult>();
	Result->Owner = Owner;
	Result->QueryID = Manager->NextQueryID++;
	Manager->RunningQueries.Add({Result, Template, RunMode, NamedParams, FinishDelegate, GFrameCounter + DelayFrames});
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
		FEnvQueryResult& Result = *Query.Result;
		Result.Status = EEnvQueryStatus::OwnerLost;
		if (const AActor* Querier = Cast<AActor>(Result.Owner.Get()); Querier && Query.Template.IsValid())
		{
			Result.Items = Query.Template->StandInGenerate(*Querier, Query.Parameters);
			Result.Items.SetNum(FMath::Min(Result.Items.Num(), Query.RunMode == EEnvQueryRunMode::AllMatching ? MAX_int32 : 1));
			Result.Status = Result.Items.IsEmpty() ? EEnvQueryStatus::Failed : EEnvQueryStatus::Success;
		}
		Query.OnFinished.ExecuteIfBound(Query.Result);
	}
}
