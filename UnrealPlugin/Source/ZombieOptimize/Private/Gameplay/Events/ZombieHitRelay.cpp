#include "Gameplay/Events/ZombieHitRelay.h"

#include "Engine/World.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieHitRelay)

UZombieHitRelay::UZombieHitRelay(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieHitRelay::ClientReceiveReliably_Implementation(const TArray<FZombieHitDetails>& Hits)
{
	if (const UZombieHitSubsystem* Subsystem = UWorld::GetSubsystem<UZombieHitSubsystem>(GetWorld()))
	{
		for (const FZombieHitDetails& Hit : Hits)
		{
			Subsystem->OnHit.Broadcast(Hit);
		}
	}
}

void UZombieHitRelay::ClientReceiveUnreliably_Implementation(const TArray<FZombieHitDetails>& Hits)
{
	ClientReceiveReliably_Implementation(Hits);
}
