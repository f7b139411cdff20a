#include "Queries/BTTask_ZombieCachedQuery.h"

#include "AISystem.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Int.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Vector.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "Gameplay/Queries/ZombieQueries.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(BTTask_ZombieCachedQuery)

/** One task object serves every zombie, so this is all that it knows of one. */
struct FZombieCachedQueryMemory
{
	/** Not an int64, since node memory is aligned to only four bytes. */
	uint8 QueryId[sizeof(int64)];
};

UBTTask_ZombieCachedQuery::UBTTask_ZombieCachedQuery(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	NodeName = TEXT("Run Cached EQS Query");
	bUpdateBBOnFail = GetDefault<UAISystem>()->bClearBBEntryOnBTEQSFail;
	BlackboardKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieCachedQuery, BlackboardKey), AActor::StaticClass());
	BlackboardKey.AddVectorFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieCachedQuery, BlackboardKey));
	MainTargetKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieCachedQuery, MainTargetKey), AActor::StaticClass());
	MainTargetKey.AllowNoneAsValue(true);
	AlternateTargetKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieCachedQuery, AlternateTargetKey), AActor::StaticClass());
	AlternateTargetKey.AllowNoneAsValue(true);
}

void UBTTask_ZombieCachedQuery::InitializeFromAsset(UBehaviorTree& Asset)
{
	Super::InitializeFromAsset(Asset);
	if (UBlackboardData* BlackboardAsset = GetBlackboardAsset())
	{
		EQSRequest.InitForOwnerAndBlackboard(*this, BlackboardAsset);
		MainTargetKey.ResolveSelectedKey(*BlackboardAsset);
		AlternateTargetKey.ResolveSelectedKey(*BlackboardAsset);
	}
}

EBTNodeResult::Type UBTTask_ZombieCachedQuery::ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(&OwnerComp);
	const UBlackboardComponent* Blackboard = OwnerComp.GetBlackboardComponent();
	const AController* Controller = OwnerComp.GetOwner<AController>();
	AActor* Querier = Controller ? Controller->GetPawn() : OwnerComp.GetOwner();
	if (!Queries || !Blackboard || !Querier)
	{
		return EBTNodeResult::Failed;
	}
	const FZombieQueryRequest Request = ReadRequest(*Blackboard);
	if (!Request.Query)
	{
		// As in Run EQS Query, the key is cleared only by a query that ran.
		return EBTNodeResult::Failed;
	}

	const FZombieQueryFinished OnFinished = FZombieQueryFinished::CreateWeakLambda(this,
		[this, Tree = TWeakObjectPtr<UBehaviorTreeComponent>(&OwnerComp)](const FZombieQueryResult& Result)
		{
			if (Tree.IsValid())
			{
				FinishLatentTask(*Tree, WriteResult(*Tree, Result));
			}
		});
	FZombieQueryResult Result;
	const int64 QueryId = Queries->Start(Querier, Request, OnFinished, Result);
	FMemory::Memcpy(CastInstanceNodeMemory<FZombieCachedQueryMemory>(NodeMemory)->QueryId, &QueryId, sizeof(QueryId));
	return QueryId != 0 ? EBTNodeResult::InProgress : WriteResult(OwnerComp, Result);
}

EBTNodeResult::Type UBTTask_ZombieCachedQuery::AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(&OwnerComp))
	{
		int64 QueryId = 0;
		FMemory::Memcpy(&QueryId, CastInstanceNodeMemory<FZombieCachedQueryMemory>(NodeMemory)->QueryId, sizeof(QueryId));
		Queries->Cancel(QueryId);
	}
	return EBTNodeResult::Aborted;
}

uint16 UBTTask_ZombieCachedQuery::GetInstanceMemorySize() const
{
	return sizeof(FZombieCachedQueryMemory);
}

FString UBTTask_ZombieCachedQuery::GetStaticDescription() const
{
	const FString Query = EQSRequest.bUseBBKeyForQueryTemplate ? EQSRequest.EQSQueryBlackboardKey.SelectedKeyName.ToString()
															   : GetNameSafe(EQSRequest.QueryTemplate);
	return FString::Printf(
		TEXT("%s: %s\nResult key: %s"), *Super::GetStaticDescription(), *Query, *BlackboardKey.SelectedKeyName.ToString());
}

#if WITH_EDITOR
void UBTTask_ZombieCachedQuery::PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent)
{
	Super::PostEditChangeProperty(PropertyChangedEvent);
	// This lists the chosen template's parameters.
	if (PropertyChangedEvent.GetMemberPropertyName() == GET_MEMBER_NAME_CHECKED(UBTTask_ZombieCachedQuery, EQSRequest))
	{
		EQSRequest.PostEditChangeProperty(*this, PropertyChangedEvent);
	}
}
#endif

FZombieQueryRequest UBTTask_ZombieCachedQuery::ReadRequest(const UBlackboardComponent& Blackboard) const
{
	FZombieQueryRequest Request;
	Request.Query = EQSRequest.bUseBBKeyForQueryTemplate
		? Cast<UEnvQuery>(Blackboard.GetValueAsObject(EQSRequest.EQSQueryBlackboardKey.SelectedKeyName))
		: EQSRequest.QueryTemplate.Get();
	Request.RunMode = EQSRequest.RunMode;
	Request.Sharing = Sharing;
	Request.MainTarget = Cast<AActor>(Blackboard.GetValueAsObject(MainTargetKey.SelectedKeyName));
	Request.AlternateTarget = Cast<AActor>(Blackboard.GetValueAsObject(AlternateTargetKey.SelectedKeyName));
	for (const FAIDynamicParam& Config : EQSRequest.QueryConfig)
	{
		FEnvNamedValue& Parameter = Request.Parameters.AddDefaulted_GetRef();
		Parameter.ParamName = Config.ParamName;
		Parameter.ParamType = Config.ParamType;
		const FName Key = Config.BBKey.SelectedKeyName;
		if (!Config.bAllowBBKey || !Config.BBKey.IsSet())
		{
			Parameter.Value = Config.Value;
		}
		else if (Config.ParamType == EAIParamType::Bool)
		{
			Parameter.Value = Blackboard.GetValueAsBool(Key) ? 1.0f : -1.0f;
		}
		else
		{
			const bool bIsInteger = Config.BBKey.SelectedKeyType == UBlackboardKeyType_Int::StaticClass();
			Parameter.Value = bIsInteger ? static_cast<float>(Blackboard.GetValueAsInt(Key)) : Blackboard.GetValueAsFloat(Key);
		}
	}
	return Request;
}

EBTNodeResult::Type UBTTask_ZombieCachedQuery::WriteResult(UBehaviorTreeComponent& OwnerComp, const FZombieQueryResult& Result) const
{
	UBlackboardComponent* Blackboard = OwnerComp.GetBlackboardComponent();
	if (!Blackboard)
	{
		return EBTNodeResult::Failed;
	}
	if (Result.bSucceeded && BlackboardKey.SelectedKeyType == UBlackboardKeyType_Vector::StaticClass())
	{
		Blackboard->SetValueAsVector(BlackboardKey.SelectedKeyName, Result.Location);
		return EBTNodeResult::Succeeded;
	}
	if (Result.Actor && BlackboardKey.SelectedKeyType == UBlackboardKeyType_Object::StaticClass())
	{
		Blackboard->SetValueAsObject(BlackboardKey.SelectedKeyName, Result.Actor);
		return EBTNodeResult::Succeeded;
	}
	if (!Result.bSucceeded && bUpdateBBOnFail)
	{
		Blackboard->ClearValue(BlackboardKey.SelectedKeyName);
	}
	return EBTNodeResult::Failed;
}
