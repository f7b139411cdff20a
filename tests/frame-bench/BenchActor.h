#pragma once

#include "GameFramework/Actor.h"
#include "BenchActor.generated.h"

/** A moving actor that is sent every fourth frame. */
UCLASS()
class ABenchActor : public AActor
{
	GENERATED_BODY()

public:
	ABenchActor()
	{
		bReplicates = true;
		SetNetUpdateFrequency(7.5f);
		RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	}

	FVector StepCm{0, 0, 0};
};
