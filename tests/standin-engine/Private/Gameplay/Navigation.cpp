#include "Engine/World.h"
#include "Gameplay/StandInNavBuilder.h"
#include "Gameplay/StandInWorldSystems.h"
#include "NavMesh/RecastNavMesh.h"
#include "NavigationInvokerComponent.h"
#include "NavigationSystem.h"

static int32 NavigationCell(double Centimetres)
{
	constexpr double TileSizeCm = 1000;
	return FMath::FloorToInt32(Centimetres / TileSizeCm);
}

static uint64 NavigationTile(int32 X, int32 Y)
{
	return uint64(uint32(X)) << 32 | uint32(uint32(Y) * 0x9e3779b1u);
}

UNavigationSystemV1* UNavigationSystemV1::GetCurrent(UWorld* World)
{
	const UStandInWorldSystems* Systems = UStandInWorldSystems::Of(World);
	return Systems ? Systems->Navigation.Get() : nullptr;
}

void UNavigationSystemV1::RegisterNavigationInvoker(AActor& Invoker, float TileGenerationRadius, float TileRemovalRadius)
{
	if (UNavigationSystemV1* System = GetCurrent(Invoker.GetWorld()))
	{
		System->Invokers.Add(&Invoker, {&Invoker, TileGenerationRadius, FMath::Max(TileGenerationRadius, TileRemovalRadius)});
	}
}

void UNavigationSystemV1::UnregisterNavigationInvoker(AActor& Invoker)
{
	if (UNavigationSystemV1* System = GetCurrent(Invoker.GetWorld()))
	{
		System->Invokers.Remove(&Invoker);
	}
}

ANavigationData* UNavigationSystemV1::GetNavDataForProps(const FNavAgentProperties& AgentProperties)
{
	return MainNavData;
}

void UNavigationSystemV1::Tick(float DeltaSeconds)
{
	if (IsActiveTilesGenerationEnabled())
	{
		UpdateInvokers();
	}
	if (const ARecastNavMesh* Mesh = Cast<ARecastNavMesh>(MainNavData.Get()))
	{
		Mesh->StandInBuilder->Tick(GetWorld()->GetTimeSeconds(), [this](const FVector& Point) { return StandInHasNavmeshAt(Point); });
	}
}

void UNavigationSystemV1::UpdateInvokers()
{
	constexpr double ReadIntervalSeconds = 1;
	constexpr double BuildSeconds = 0.3;
	const double NowSeconds = GetWorld()->GetTimeSeconds();
	if (NowSeconds < StandInNextReadSeconds)
	{
		return;
	}
	StandInNextReadSeconds = NowSeconds + ReadIntervalSeconds;
	const TMap<uint64, double> OldTiles = std::exchange(StandInTiles, {});
	for (auto Entry = Invokers.CreateIterator(); Entry; ++Entry)
	{
		const FStandInInvoker& Invoker = Entry->Value;
		if (!Invoker.Actor.IsValid())
		{
			Entry.RemoveCurrent();
			continue;
		}
		const FVector Centre = Invoker.Actor->GetActorLocation();
		const int32 Built = NavigationCell(Invoker.GenerationRadius);
		const int32 Kept = NavigationCell(Invoker.RemovalRadius);
		for (int32 X = -Kept; X <= Kept; ++X)
		{
			for (int32 Y = -Kept; Y <= Kept; ++Y)
			{
				const uint64 Tile = NavigationTile(NavigationCell(Centre.X) + X, NavigationCell(Centre.Y) + Y);
				if (const double* ReadySeconds = OldTiles.Find(Tile); ReadySeconds || FMath::Max(FMath::Abs(X), FMath::Abs(Y)) <= Built)
				{
					StandInTiles.Add(Tile, ReadySeconds ? *ReadySeconds : NowSeconds + BuildSeconds);
				}
			}
		}
	}
}

bool UNavigationSystemV1::StandInHasNavmeshAt(const FVector& Location) const
{
	const double* ReadySeconds = StandInTiles.Find(NavigationTile(NavigationCell(Location.X), NavigationCell(Location.Y)));
	return !IsActiveTilesGenerationEnabled() || (ReadySeconds && *ReadySeconds <= GetWorld()->GetTimeSeconds());
}

TArray<FVector> UNavigationSystemV1::StandInFindPath(const FVector& Start, const FVector& Goal, bool bNeedsNavmeshAtGoal)
{
	constexpr double SampleCm = 25;
	++StandInSearches;
	if (!StandInHasNavmeshAt(Start) || (bNeedsNavmeshAtGoal && !StandInHasNavmeshAt(Goal)))
	{
		return {};
	}
	TArray<FVector> Route = StandInCorners;
	Route.Add(Goal);
	TArray<FVector> Path;
	for (const FVector& Point : Route)
	{
		const FVector From = Path.IsEmpty() ? Start : Path.Last();
		const FVector Step = (Point - From).GetSafeNormal() * SampleCm;
		for (int32 Steps = 0; (Steps + 1) * SampleCm < FVector::Dist(From, Point); ++Steps)
		{
			if (!StandInHasNavmeshAt(From + Step * (Steps + 1)))
			{
				Path.Add(From + Step * Steps);
				return Path;
			}
		}
		Path.Add(Point);
	}
	return Path;
}

UNavigationInvokerComponent::UNavigationInvokerComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bAutoActivate = true;
}

void UNavigationInvokerComponent::Activate(bool bReset)
{
	Super::Activate(bReset);
	UNavigationSystemV1::RegisterNavigationInvoker(*GetOwner(), TileGenerationRadius, TileRemovalRadius);
}

void UNavigationInvokerComponent::Deactivate()
{
	Super::Deactivate();
	UNavigationSystemV1::UnregisterNavigationInvoker(*GetOwner());
}
