#pragma once

#include "EnvironmentQuery/EnvQueryTypes.h"
#include "EnvQueryManager.generated.h"

struct FEnvQueryRequest
{
	FEnvQueryRequest(const UEnvQuery* Query, UObject* RequestOwner)
		: QueryTemplate(Query)
		, Owner(RequestOwner)
	{
	}
	FEnvQueryRequest& SetFloatParam(FName ParamName, float Value)
	{
		NamedParams.Add(ParamName, Value);
		return *this;
	}
	/** The engine keeps an integer's bits, not its value. */
	FEnvQueryRequest& SetIntParam(FName ParamName, int32 Value) { return SetFloatParam(ParamName, __builtin_bit_cast(float, Value)); }
	FEnvQueryRequest& SetBoolParam(FName ParamName, bool Value) { return SetFloatParam(ParamName, Value ? 1.f : -1.f); }
	int32 Execute(EEnvQueryRunMode::Type RunMode, FQueryFinishedSignature const& FinishDelegate);

protected:
	const UEnvQuery* QueryTemplate;
	UObject* Owner;
	TMap<FName, float> NamedParams;
};

/** Finishes a few queries a frame, each some frames after it was asked for. */
UCLASS()
class UEnvQueryManager : public UObject
{
	GENERATED_BODY()

public:
	static UEnvQueryManager* GetCurrent(UWorld* World);
	/** Calls the query's delegate at once. */
	bool AbortQuery(int32 RequestID);
	virtual void Tick(float DeltaTime);

private:
	struct FStandInQuery
	{
		TSharedPtr<FEnvQueryInstance> Result;
		TWeakObjectPtr<UEnvQuery> Template;
		TMap<FName, float> Parameters;
		FQueryFinishedSignature OnFinished;
		uint64 DueFrame;
	};
	TArray<FStandInQuery> RunningQueries;
	int32 NextQueryID = 0;
};
