#pragma once

#include "UObject/Object.h"
#include "AISense.generated.h"

UCLASS(Abstract)
class UAISense : public UObject
{
	GENERATED_BODY()
};
