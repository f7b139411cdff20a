#include "Gameplay/Navigation/ZombieWaypointInvoker.h"

#include "Components/SceneComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieWaypointInvoker)

AZombieWaypointInvoker::AZombieWaypointInvoker(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	// Without a root it would have no location.
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}
