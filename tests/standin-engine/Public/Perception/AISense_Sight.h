#pragma once

#include "Perception/AISense.h"
#include "AISense_Sight.generated.h"

UCLASS()
class UAISense_Sight : public UAISense
{
	GENERATED_BODY()
};
