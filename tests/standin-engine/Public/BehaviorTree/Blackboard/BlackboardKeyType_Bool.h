#pragma once

#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BlackboardKeyType_Bool.generated.h"

UCLASS()
class UBlackboardKeyType_Bool : public UBlackboardKeyType
{
	GENERATED_BODY()
};
