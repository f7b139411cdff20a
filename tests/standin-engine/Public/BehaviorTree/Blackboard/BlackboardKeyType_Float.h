#pragma once

#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BlackboardKeyType_Float.generated.h"

UCLASS()
class UBlackboardKeyType_Float : public UBlackboardKeyType
{
	GENERATED_BODY()
};
