#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ZombieViewRelay.generated.h"

class APlayerController;

/** Carries a player's field of view to the server, which the engine does not. The server adds one to each remote player's controller. */
UCLASS()
class UZombieViewRelay : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieViewRelay(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Call it in each frame, on every machine. */
	static void Update(APlayerController& Controller);
	/** A player's field of view, as well as this machine knows it. It is 0 if it knows nothing. */
	static float FindFovDegrees(const APlayerController& Controller);

private:
	/** It has no validation, since failing that would disconnect the player. */
	UFUNCTION(Server, Unreliable)
	void ServerClaimFov(float Degrees);

	/** The last claim that the server took. The client repeats itself until this agrees, so a lost call does no harm. */
	UPROPERTY(Replicated)
	float ClaimedDegrees = 0.0f;

	/** On the server, what the core makes of that. */
	float LimitedDegrees = 0.0f;
	double NextClaimSeconds = 0.0;
};
