#pragma once

#include "Components/CapsuleComponent.h"
#include "GameFramework/PawnMovementComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "LifeActors.generated.h"

/** Counts each time that the server ticks it, asks whom it is relevant to, or prepares to send it. */
UCLASS()
class ACountedZombie : public ATestZombie
{
	GENERATED_BODY()

public:
	ACountedZombie() { PrimaryActorTick.bCanEverTick = true; }

	void Tick(float DeltaSeconds) override { Visits += HasAuthority(); }
	bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const override
	{
		++Visits;
		return Super::IsNetRelevantFor(RealViewer, ViewTarget, SrcLocation);
	}
	void PreReplication(IRepChangedPropertyTracker& Tracker) override
	{
		++Visits;
		Super::PreReplication(Tracker);
	}

	mutable int32 Visits = 0;
};

/** Fills a pool from its tick, which comes before the frame's timers. */
UCLASS()
class ATestPoolFiller : public AActor
{
	GENERATED_BODY()

public:
	ATestPoolFiller() { PrimaryActorTick.bCanEverTick = true; }

	void Tick(float DeltaSeconds) override
	{
		if (!Zombie)
		{
			Zombie = GetWorld()->SpawnActor<ATestZombie>();
			Zombie->bAlwaysRelevant = true;
			Zombie->LOD->Park();
		}
	}

	UPROPERTY()
	TObjectPtr<ATestZombie> Zombie;
};

UCLASS()
class UTestPawnMovement : public UPawnMovementComponent
{
	GENERATED_BODY()
};

/** A zombie that is no character. The server moves it by its velocity, and a client's code does not. */
UCLASS()
class ATestPlainPawn : public APawn
{
	GENERATED_BODY()

public:
	ATestPlainPawn()
	{
		PrimaryActorTick.bCanEverTick = true;
		RootComponent = CreateDefaultSubobject<UCapsuleComponent>(TEXT("Root"));
		Movement = CreateDefaultSubobject<UTestPawnMovement>(TEXT("Movement"));
		LOD = CreateDefaultSubobject<UZombieLODComponent>(TEXT("LOD"));
		LOD->SetMarksChanges(true);
	}

	void Tick(float DeltaSeconds) override
	{
		if (HasAuthority())
		{
			SetActorLocation(GetActorLocation() + GetVelocity() * DeltaSeconds);
		}
	}
	FVector GetVelocity() const override
	{
		++VelocityReads;
		return Super::GetVelocity();
	}

	UPROPERTY()
	TObjectPtr<UTestPawnMovement> Movement;
	UPROPERTY()
	TObjectPtr<UZombieLODComponent> LOD;
	mutable int32 VelocityReads = 0;
};

/** Its spawn takes about 450 bytes. */
UCLASS()
class AHeavyZombie : public ATestZombie
{
	GENERATED_BODY()

public:
	void PostInitializeComponents() override
	{
		Super::PostInitializeComponents();
		Outfit.Init(7, HasAuthority() ? 400 : 0);
	}

	UPROPERTY(Replicated)
	TArray<uint8> Outfit;
};
