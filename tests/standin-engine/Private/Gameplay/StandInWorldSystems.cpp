#include "Gameplay/StandInWorldSystems.h"

#include "Engine/World.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "NavigationSystem.h"
#include "SignificanceManager.h"

UStandInWorldSystems* UStandInWorldSystems::Of(const UWorld* World)
{
	return UWorld::GetSubsystem<UStandInWorldSystems>(World);
}

void UStandInWorldSystems::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Significance = NewObject<USignificanceManager>(this);
	if (!GetWorld()->IsNetMode(NM_Client))
	{
		Navigation = NewObject<UNavigationSystemV1>(this);
		Queries = NewObject<UEnvQueryManager>(this);
	}
	FWorldDelegates::OnWorldPreActorTick.AddUObject(this, &UStandInWorldSystems::BeforeActorsTick);
}

void UStandInWorldSystems::Deinitialize()
{
	FWorldDelegates::OnWorldPreActorTick.RemoveAll(this);
	Navigation = nullptr;
	Queries = nullptr;
	Super::Deinitialize();
}

void UStandInWorldSystems::BeforeActorsTick(UWorld* World, ELevelTick TickType, float DeltaSeconds)
{
	if (World == GetWorld())
	{
		if (Navigation)
		{
			Navigation->Tick(DeltaSeconds);
		}
		Budget.Update(DeltaSeconds);
	}
}

void UStandInWorldSystems::Tick(float DeltaTime)
{
	if (Queries)
	{
		Queries->Tick(DeltaTime);
	}
}
