#pragma once

#include "UObject/Object.h"
#include "BlackboardKeyType.generated.h"

UCLASS(Abstract)
class UBlackboardKeyType : public UObject
{
	GENERATED_BODY()
};
