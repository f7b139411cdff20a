#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ZombieStreamRelay.generated.h"

/**
 * Carries one connection's stream, both ways. It goes on the player controller, which every graph keeps on its client.
 * A controller outlives its world, so each call names the epoch of the server's encoder that it belongs to.
 */
UCLASS()
class UZombieStreamRelay : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieStreamRelay(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Unlike an unreliable multicast, a call to the owner is written at once, however many there are. */
	UFUNCTION(Client, Unreliable)
	void ClientReceive(uint8 Epoch, const TArray<uint8>& Message);

	/** The same where calls are queued. The client confirms the number, which tells how long the queue is. A probe has no message. */
	UFUNCTION(Client, Unreliable)
	void ClientReceiveQueued(uint8 Epoch, uint16 Number, const TArray<uint8>& Message);

	UFUNCTION(Server, Unreliable)
	void ServerConfirm(uint8 Epoch, uint16 Number);

	/** It has no validation, since failing that would disconnect the player. */
	UFUNCTION(Server, Unreliable)
	void ServerAcknowledge(uint8 Epoch, const TArray<uint8>& Acknowledgement);

	/** The client cannot decode the stream, so the server need not write it. */
	UFUNCTION(Server, Reliable)
	void ServerDecline(uint8 Epoch);
};
