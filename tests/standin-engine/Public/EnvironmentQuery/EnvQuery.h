#pragma once

#include "EnvironmentQuery/EnvQueryTypes.h"
#include "EnvQuery.generated.h"

UCLASS()
class UEnvQuery : public UObject
{
	GENERATED_BODY()

private:
	/** Gives the items, scored and filtered but not sorted, for a querier and its parameters. */
	TFunction<TArray<FEnvQueryItem>(const AActor&, const TMap<FName, float>&)> StandInGenerate;
	double StandInExecutionSeconds = 0;
	int32 StandInRuns = 0;
};
