#pragma once

#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BlackboardKeyType_Int.generated.h"

UCLASS()
class UBlackboardKeyType_Int : public UBlackboardKeyType
{
	GENERATED_BODY()
};
