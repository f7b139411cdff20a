#pragma once

#include "UObject/Object.h"
#include "BehaviorTree.generated.h"

class UBlackboardData;
class UBTTaskNode;

/** One sequence of tasks, whose objects serve everyone who runs it. */
UCLASS()
class UBehaviorTree : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TObjectPtr<UBlackboardData> BlackboardAsset;

private:
	UPROPERTY()
	TArray<TObjectPtr<UBTTaskNode>> StandInTasks;
};
