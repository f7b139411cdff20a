#include "HordeWave.h"

#include "Engine/World.h"
#include "HordeWaveZombie.h"
#include "Navigation/ZombieSiteComponent.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieLODComponent.h"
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
		Pool.Append(Zombies);
		Zombies.Reset();
		Site->SetCanSpawn(true);
	}
}

void AHordeWave::Tick(float DeltaSeconds)
{
	constexpr int32 SpawnsPerFrame = 5;
	constexpr double SpawnRadiusCm = 1500.0;
	Super::Tick(DeltaSeconds);
	for (int32 Spawned = 0; IsRunning() && Spawned < SpawnsPerFrame && Zombies.Num() < ZombieCount; ++Spawned)
	{
		const FRotator Bearing(0.0, FMath::FRandRange(0.0, 360.0), 0.0);
		const FVector Location = GetActorLocation() + Bearing.Vector() * (SpawnRadiusCm * FMath::Sqrt(FMath::FRand()));
		AHordeWaveZombie* Zombie = ReuseOrSpawn(Location, Bearing);
		Zombie->March(Wave, Waypoints);
		Zombies.Add(Zombie);
		Site->SetCanSpawn(Zombies.Num() < ZombieCount);
	}
}

AHordeWaveZombie* AHordeWave::ReuseOrSpawn(const FVector& Location, const FRotator& Rotation)
{
	while (!Pool.IsEmpty())
	{
		AHordeWaveZombie* Zombie = Pool.Pop();
		if (IsValid(Zombie) && Zombie->GetZombieLOD()->Unpark(Location, Rotation))
		{
			return Zombie;
		}
	}
	FActorSpawnParameters Parameters;
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	AHordeWaveZombie* Zombie = GetWorld()->SpawnActor<AHordeWaveZombie>(ZombieClass, Location, Rotation, Parameters);
	Zombie->GetZombieStatus()->OnDeathChanged.AddDynamic(this, &AHordeWave::CountDeath);
	return Zombie;
}

void AHordeWave::CountDeath(bool bIsDead)
{
	if (bIsDead && --Living == 0)
	{
		GetWorld()->GetSubsystem<UZombieWaveSubsystem>()->EndWave(Wave);
	}
}
