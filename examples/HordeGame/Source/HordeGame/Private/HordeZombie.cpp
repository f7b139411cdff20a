#include "HordeZombie.h"

#include "GameFramework/CharacterMovementComponent.h"
#include "Net/UnrealNetwork.h"
#include "ZombieLODComponent.h"

AHordeZombie::AHordeZombie()
{
	// This is all that the plugin needs.
	ZombieLOD = CreateDefaultSubobject<UZombieLODComponent>(TEXT("ZombieLOD"));
	// Optional: a promise that Wound keeps, in return for fewer sends.
	ZombieLOD->SetMarksChanges(true);

	PrimaryActorTick.bCanEverTick = true;
	GetCharacterMovement()->bOrientRotationToMovement = true;
	GetCharacterMovement()->bRunPhysicsWithNoController = true;
}

void AHordeZombie::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AHordeZombie, Wounds);
}

void AHordeZombie::Wound()
{
	++Wounds;
	ZombieLOD->MarkChanged();
}

void AHordeZombie::Die()
{
	GetCharacterMovement()->StopMovementImmediately();
	ZombieLOD->LeaveAsCorpse();
}

void AHordeZombie::Tick(float DeltaSeconds)
{
	constexpr double ReachCm = 150.0;
	constexpr float SwayDegrees = 15.0f;
	constexpr float SwayRadiansPerSecond = 1.5f;
	Super::Tick(DeltaSeconds);
	// Only the server gives a zombie prey.
	if (!Prey.IsValid() || ZombieLOD->IsCorpse())
	{
		return;
	}

	const FVector ToPrey = Prey->GetActorLocation() - GetActorLocation();
	ZombieLOD->SetAttacking(ToPrey.Size2D() < ReachCm);
	SwayPhase += SwayRadiansPerSecond * DeltaSeconds;
	const FRotator Heading(0.0, ToPrey.Rotation().Yaw + SwayDegrees * FMath::Sin(SwayPhase), 0.0);
	GetCharacterMovement()->RequestDirectMove(Heading.Vector() * (ZombieLOD->IsAttacking() ? 0.0f : SpeedCmPerSecond), false);
}
