#include "HordePlayerController.h"

#include "Crowd/ZombieCrowdSubsystem.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"

void AHordePlayerController::ServerShoot_Implementation(FVector_NetQuantizeNormal Aim)
{
	constexpr double RangeCm = 15000.0;
	constexpr float Damage = 100.0f;
	FVector Start = FVector::ZeroVector;
	FRotator ViewRotation = FRotator::ZeroRotator;
	GetPlayerViewPoint(Start, ViewRotation);
	FVector End = Start + Aim.GetSafeNormal() * RangeCm;
	if (FHitResult Wall; GetWorld()->LineTraceSingleByChannel(Wall, Start, End, ECC_Visibility))
	{
		End = Wall.ImpactPoint;
	}
	UZombieCrowdSubsystem* Crowd = GetWorld()->GetSubsystem<UZombieCrowdSubsystem>();
	if (FZombieCrowdHit Hit; Crowd->TraceZombie(Start, End, Hit, 0.0f, /* AsSeenBy */ this))
	{
		Crowd->DamageZombie(Hit.Zombie, Damage);
		ClientConfirmHit();
	}
}

void AHordePlayerController::ClientConfirmHit_Implementation()
{
	++ConfirmedHits;
}
