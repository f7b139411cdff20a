#pragma once

#include "GameFramework/Actor.h"
#include "Info.generated.h"

UCLASS(Abstract)
class AInfo : public AActor
{
	GENERATED_BODY()

public:
	AInfo(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer)
	{
		SetNetUpdateFrequency(10);
		SetActorHiddenInGame(true);
	}
};
