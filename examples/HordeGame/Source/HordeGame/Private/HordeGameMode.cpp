#include "HordeGameMode.h"

#include "Engine/World.h"
#include "HordePlayerController.h"
#include "HordeReplicationGraph.h"
#include "HordeSquadBanner.h"
#include "HordeZombie.h"

AHordeGameMode::AHordeGameMode()
{
	PlayerControllerClass = AHordePlayerController::StaticClass();
	PrimaryActorTick.bCanEverTick = true;
}

void AHordeGameMode::BeginPlay()
{
	constexpr double DropHeightCm = 100.0;
	Super::BeginPlay();
	FActorSpawnParameters Parameters;
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	for (int32 Index = 0; Index < HordeSize; ++Index)
	{
		const FRotator Bearing(0.0, FMath::FRandRange(0.0, 360.0), 0.0);
		const FVector Location = Bearing.Vector() * (HordeRadiusCm * FMath::Sqrt(FMath::FRand())) + FVector(0.0, 0.0, DropHeightCm);
		AHordeZombie* Zombie = GetWorld()->SpawnActor<AHordeZombie>(Location, Bearing, Parameters);
		Zombie->SpeedCmPerSecond = static_cast<float>(FMath::FRandRange(100.0, 300.0));
		Zombie->SwayPhase = UE_PI * 2.0f * FMath::FRand();
		Horde.Add(Zombie);
	}
}

void AHordeGameMode::PostLogin(APlayerController* NewPlayer)
{
	constexpr int32 SquadSize = 4;
	Super::PostLogin(NewPlayer);
	const int32 Squad = PlayersJoined++ / SquadSize;
	if (!Banners.IsValidIndex(Squad))
	{
		Banners.Add(GetWorld()->SpawnActor<AHordeSquadBanner>());
	}
	// There is no graph in a standalone game, or yet for a listen server's own player.
	if (UHordeReplicationGraph* Graph = Cast<UHordeReplicationGraph>(UZombieReplicationGraph::Find(this)))
	{
		Graph->JoinSquad(*NewPlayer, Squad, *Banners[Squad]);
	}
}

void AHordeGameMode::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	for (AHordeZombie* Zombie : Horde)
	{
		if (IsValid(Zombie) && !Zombie->Prey.IsValid())
		{
			Zombie->Prey = FindNearestPawn(Zombie->GetActorLocation());
		}
	}
}

AActor* AHordeGameMode::FindNearestPawn(const FVector& Location) const
{
	AActor* Nearest = nullptr;
	for (FConstPlayerControllerIterator It = GetWorld()->GetPlayerControllerIterator(); It; ++It)
	{
		AActor* Pawn = It->IsValid() ? (*It)->GetPawn() : nullptr;
		if (Pawn && (!Nearest || FVector::Dist(Pawn->GetActorLocation(), Location) < FVector::Dist(Nearest->GetActorLocation(), Location)))
		{
			Nearest = Pawn;
		}
	}
	return Nearest;
}
