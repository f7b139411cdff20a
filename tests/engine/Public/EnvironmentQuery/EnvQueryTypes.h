#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "EnvQueryTypes.generated.h"

class UEnvQuery;

enum class EAIParamType : uint8
{
	Float,
	Int,
	Bool
};

namespace EEnvQueryRunMode
{
enum Type : int
{
	SingleResult,
	RandomBest5Pct,
	RandomBest25Pct,
	AllMatching
};
}

namespace EEnvQueryStatus
{
enum Type : int
{
	Processing,
	Success,
	Failed,
	Aborted,
	OwnerLost,
	MissingParam
};
}

struct FEnvQueryItem
{
private:
	TWeakObjectPtr<AActor> StandInActor;
	FVector StandInLocation{0, 0, 0};
};

struct FEnvQueryResult
{
	TArray<FEnvQueryItem> Items;
	int32 QueryID = 0;
	TWeakObjectPtr<UObject> Owner;

	AActor* GetItemAsActor(int32 Index) const;
	FVector GetItemAsLocation(int32 Index) const;
	bool IsFinished() const { return Status != EEnvQueryStatus::Processing; }
	bool IsAborted() const { return Status == EEnvQueryStatus::Aborted; }
	bool IsSuccessful() const { return Status == EEnvQueryStatus::Success; }

private:
	EEnvQueryStatus::Type Status = EEnvQueryStatus::Processing;
};

DECLARE_DELEGATE_OneParam(FQueryFinishedSignature, TSharedPtr<FEnvQueryResult>);

struct FAIDynamicParam
{
	FAIDynamicParam() { BBKey.AllowNoneAsValue(true); }
	FName ParamName;
	EAIParamType ParamType = EAIParamType::Float;
	float Value = 0;
	FBlackboardKeySelector BBKey;
};

USTRUCT()
struct FEQSParametrizedQueryExecutionRequest
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UEnvQuery> QueryTemplate;
	TArray<FAIDynamicParam> QueryConfig;
	FBlackboardKeySelector EQSQueryBlackboardKey;
	TEnumAsByte<EEnvQueryRunMode::Type> RunMode = EEnvQueryRunMode::SingleResult;
	uint32 bUseBBKeyForQueryTemplate : 1 = false;
	uint32 bInitialized : 1 = false;

	void InitForOwnerAndBlackboard(UObject& Owner, UBlackboardData* BBAsset);
	bool IsValid() const { return bInitialized; }
};

USTRUCT()
struct FEnvNamedValue
{
	GENERATED_BODY()

	FName ParamName;
	EAIParamType ParamType = EAIParamType::Float;
	float Value = 0;
};
