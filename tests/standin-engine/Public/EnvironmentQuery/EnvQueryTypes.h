#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "Engine/EngineTypes.h"
#include "EnvQueryTypes.generated.h"

#define USE_EQS_DEBUGGER (!UE_BUILD_SHIPPING)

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
	float Score = 0;
	int32 DataOffset = 0;

	bool IsValid() const { return !bIsDiscarded; }
	void Discard() { bIsDiscarded = true; }

private:
	bool bIsDiscarded = false;
	bool bStandInIsActor = false;
	TWeakObjectPtr<AActor> StandInActor;
	FVector StandInLocation{0, 0, 0};
};

struct FEnvQueryResult
{
	TArray<FEnvQueryItem> Items;
	int32 QueryID = 0;
	TWeakObjectPtr<UObject> Owner;

	float GetItemScore(int32 Index) const { return Items.IsValidIndex(Index) ? Items[Index].Score : 0; }
	AActor* GetItemAsActor(int32 Index) const;
	FVector GetItemAsLocation(int32 Index) const;
	bool IsFinished() const { return Status != EEnvQueryStatus::Processing; }
	bool IsAborted() const { return Status == EEnvQueryStatus::Aborted; }
	bool IsSuccessful() const { return Status == EEnvQueryStatus::Success; }

private:
	EEnvQueryStatus::Type Status = EEnvQueryStatus::Processing;
};

/** Every result that the manager hands to a delegate is one of these. */
struct FEnvQueryInstance : public FEnvQueryResult
{
	/** The seconds spent generating and testing, without the frames spent waiting for a turn. */
	double TotalExecutionTime = 0;
	EEnvQueryRunMode::Type Mode = EEnvQueryRunMode::SingleResult;
#if USE_EQS_DEBUGGER
	/** While set, a mode that picks one item moves it to the front and leaves all others, even the rejected. */
	static inline bool bDebuggingInfoEnabled = true;
#endif

protected:
	void FinalizeQuery();
	void NormalizeScores();
	void PickSingleItem(int32 ItemIndex);
};

DECLARE_DELEGATE_OneParam(FQueryFinishedSignature, TSharedPtr<FEnvQueryResult>);

struct FAIDynamicParam
{
	FAIDynamicParam() { BBKey.AllowNoneAsValue(true); }
	FName ParamName;
	EAIParamType ParamType = EAIParamType::Float;
	uint8 bAllowBBKey : 1 = true;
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
