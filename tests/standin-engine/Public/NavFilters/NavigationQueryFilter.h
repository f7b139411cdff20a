#pragma once

#include "UObject/Object.h"
#include "NavigationQueryFilter.generated.h"

UCLASS(Abstract)
class UNavigationQueryFilter : public UObject
{
	GENERATED_BODY()
};
