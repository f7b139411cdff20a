#pragma once

#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BlackboardKeyType_Object.generated.h"

UCLASS()
class UBlackboardKeyType_Object : public UBlackboardKeyType
{
	GENERATED_BODY()
};
