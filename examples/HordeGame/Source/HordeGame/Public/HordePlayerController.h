#pragma once

#include "CoreMinimal.h"
#include "Engine/NetSerialization.h"
#include "GameFramework/PlayerController.h"
#include "HordePlayerController.generated.h"

UCLASS()
class HORDEGAME_API AHordePlayerController : public APlayerController
{
	GENERATED_BODY()

public:
	/** Shoots at the crowd from the player's eyes. */
	UFUNCTION(Server, Reliable)
	void ServerShoot(FVector_NetQuantizeNormal Aim);

	/** The engine drops a call like this while the link is full, which the zombies' budget keeps it from being. */
	UFUNCTION(Client, Unreliable)
	void ClientConfirmHit();

	int32 ConfirmedHits = 0;
};
