#pragma once

#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BlackboardKeyType_Vector.generated.h"

UCLASS()
class UBlackboardKeyType_Vector : public UBlackboardKeyType
{
	GENERATED_BODY()
};
