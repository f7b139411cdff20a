#include "HordeCrowd.h"

#include "Components/SceneComponent.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "Engine/World.h"
#include "HordeGameMode.h"
#include "HordeZombie.h"

AHordeCrowd::AHordeCrowd()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void AHordeCrowd::BeginPlay()
{
	Super::BeginPlay();
	if (IsNetMode(NM_Client))
	{
		return;
	}
	UZombieCrowdSubsystem* Crowd = GetWorld()->GetSubsystem<UZombieCrowdSubsystem>();
	Crowd->OnGotActor.AddDynamic(this, &AHordeCrowd::CarryToActor);
	Crowd->OnLosingActor.AddDynamic(this, &AHordeCrowd::CarryFromActor);
	Crowd->SpawnWave(Kind, ZombieCount, GetActorLocation(), RadiusCm);
}

void AHordeCrowd::CarryToActor(FZombieCrowdHandle Zombie, AActor* Actor)
{
	const UZombieCrowdSubsystem* Crowd = GetWorld()->GetSubsystem<UZombieCrowdSubsystem>();
	const AHordeGameMode* GameMode = Cast<AHordeGameMode>(GetWorld()->GetAuthGameMode());
	// It may have stood for another zombie a moment ago.
	if (AHordeZombie* Body = Cast<AHordeZombie>(Actor); Body && GameMode)
	{
		Body->Wounds = Crowd->GetGameBits(Zombie);
		Body->SpeedCmPerSecond = Crowd->GetTopSpeed(Zombie);
		Body->Prey = GameMode->FindNearestPawn(Body->GetActorLocation());
	}
}

void AHordeCrowd::CarryFromActor(FZombieCrowdHandle Zombie, AActor* Actor)
{
	if (const AHordeZombie* Body = Cast<AHordeZombie>(Actor))
	{
		GetWorld()->GetSubsystem<UZombieCrowdSubsystem>()->SetGameBits(Zombie, Body->Wounds);
	}
}
