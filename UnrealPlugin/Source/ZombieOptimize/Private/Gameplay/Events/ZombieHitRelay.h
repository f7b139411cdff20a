#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Events/ZombieHitSubsystem.h"
#include "ZombieHitRelay.generated.h"

/** Carries hits to one client. It goes on a player controller, because a zombie has no connection of its own to call. */
UCLASS()
class UZombieHitRelay : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieHitRelay(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	UFUNCTION(Client, Reliable)
	void ClientReceiveReliably(const TArray<FZombieHitDetails>& Hits);

	UFUNCTION(Client, Unreliable)
	void ClientReceiveUnreliably(const TArray<FZombieHitDetails>& Hits);
};
