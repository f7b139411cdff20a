#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "HordeSquadBanner.generated.h"

/** A squad's rally point. The squad sees it from anywhere, and nobody else sees it at all. */
UCLASS()
class HORDEGAME_API AHordeSquadBanner : public AActor
{
	GENERATED_BODY()

public:
	AHordeSquadBanner()
	{
		bReplicates = true;
		RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	}
};
