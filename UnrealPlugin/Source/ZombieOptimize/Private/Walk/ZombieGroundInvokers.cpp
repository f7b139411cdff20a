#include "Walk/ZombieGroundInvokers.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "Gameplay/Navigation/ZombieWaypointInvoker.h"
#include "NavigationSystem.h"

void FZombieGroundInvokers::Update(UWorld& World, TZombieCoreObject<zopt::Walk>& Core)
{
	size_t Count = 0;
	Wanted.SetNum(ZoptGroundInvoker_MAX_COUNT);
	Core.Call(&zopt::Walk::invokers, ZombieBridge::Out(Wanted), Count);
	while (Invokers.Num() > static_cast<int32>(Count))
	{
		if (AActor* Actor = Invokers.Pop().Actor.Get())
		{
			UNavigationSystemV1::UnregisterNavigationInvoker(*Actor);
			Actor->Destroy();
		}
	}

	// The engine cares only for the places, so it does not matter which actor stands in which.
	Invokers.SetNum(static_cast<int32>(Count));
	for (int32 Index = 0; Index < Invokers.Num(); ++Index)
	{
		FInvoker& Invoker = Invokers[Index];
		const ZoptGroundInvoker& Place = Wanted[Index];
		if (!Invoker.Actor.IsValid())
		{
			Invoker = {World.SpawnActor<AActor>(AZombieWaypointInvoker::StaticClass(), FTransform::Identity)};
		}
		if (AActor* Actor = Invoker.Actor.Get(); Actor && FMemory::Memcmp(&Place, &Invoker.Place, sizeof(Place)) != 0)
		{
			Invoker.Place = Place;
			Actor->SetActorLocation(ZombieBridge::ToVector(Place.position_cm));
			UNavigationSystemV1::RegisterNavigationInvoker(*Actor, Place.generation_radius_cm, Place.removal_radius_cm);
		}
	}
}
