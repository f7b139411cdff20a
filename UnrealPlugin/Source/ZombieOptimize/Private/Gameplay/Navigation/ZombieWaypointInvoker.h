#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "ZombieWaypointInvoker.generated.h"

/** Stands at a wave's waypoint, because only an actor can invoke navigation. It neither ticks nor replicates. */
UCLASS(NotPlaceable, Transient)
class AZombieWaypointInvoker : public AActor
{
	GENERATED_BODY()

public:
	AZombieWaypointInvoker(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
};
