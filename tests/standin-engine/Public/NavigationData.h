#pragma once

#include "AI/Navigation/NavQueryFilter.h"
#include "AI/Navigation/NavigationTypes.h"
#include "GameFramework/Actor.h"
#include "NavigationData.generated.h"

UCLASS(Abstract)
class ANavigationData : public AActor
{
	GENERATED_BODY()

public:
	FSharedConstNavQueryFilter GetDefaultQueryFilter() const { return DefaultQueryFilter; }

protected:
	FSharedNavQueryFilter DefaultQueryFilter = MakeShared<FNavigationQueryFilter>();
};
