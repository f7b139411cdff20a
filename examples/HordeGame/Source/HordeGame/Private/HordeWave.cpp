#include "HordeWave.h"

#include "Engine/World.h"
#include "HordeWaveZombie.h"
#include "Navigation/ZombieSiteComponent.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieWaveSubsystem.h"

AHordeWave::AHordeWave()
{
	PrimaryActorTick.bCanEverTick = true;
	ZombieClass = AHordeWaveZombie::StaticClass();
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	Site = CreateDefaultSubobject<UZombieSiteComponent>(TEXT("Site"));
	Site->Kind = EZombieSiteKind::Spawner;
	Site->SetCanSpawn(false);
}

void AHordeWave::Start()
{
	if (!IsRunning() && ZombieClass && ZombieCount > 0)
	{
		Wave = GetWorld()->GetSubsystem<UZombieWaveSubsystem>()->BeginWave(Waypoints, ZombieCount);
		Living = ZombieCount;
		Zombies.Reset();
		Site->SetCanSpawn(true);
	}
}

void AHordeWave::Tick(float DeltaSeconds)
{
	constexpr int32 SpawnsPerFrame = 5;
	constexpr double SpawnRadiusCm = 1500.0;
	Super::Tick(DeltaSeconds);
	FActorSpawnParameters Parameters;
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	for (int32 Spawned = 0; IsRunning() && Spawned < SpawnsPerFrame && Zombies.Num() < ZombieCount; ++Spawned)
	{
		const FRotator Bearing(0.0, FMath::FRandRange(0.0, 360.0), 0.0);
		const FVector Location = GetActorLocation() + Bearing.Vector() * (SpawnRadiusCm * FMath::Sqrt(FMath::FRand()));
		AHordeWaveZombie* Zombie = GetWorld()->SpawnActor<AHordeWaveZombie>(ZombieClass, Location, Bearing, Parameters);
		Zombie->GetZombieStatus()->OnDeathChanged.AddDynamic(this, &AHordeWave::CountDeath);
		Zombie->March(Wave, Waypoints);
		Zombies.Add(Zombie);
		Site->SetCanSpawn(Zombies.Num() < ZombieCount);
	}
}

void AHordeWave::CountDeath(bool bIsDead)
{
	if (bIsDead && --Living == 0)
	{
		GetWorld()->GetSubsystem<UZombieWaveSubsystem>()->EndWave(Wave);
	}
}
