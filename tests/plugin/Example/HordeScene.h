#pragma once

#include "HordeGameMode.h"
#include "HordePlayerController.h"
#include "HordeZombie.h"
#include "Support/TestSupport.h"

/** The example game, with its own ini file, and players who run in a ring 50 m from the middle and look about. */
struct FHordeScene
{
	FHordeScene(
		int32 Zombies, int32 Players, const FString& Settings, const FStandInLinkSettings& Link, ENetMode NetMode = NM_DedicatedServer);

	void Play(int32 Frames);
	const TArray<TObjectPtr<AHordeZombie>>& Horde() const { return GameMode().Horde; }
	const AHordeGameMode& GameMode() const { return *CastChecked<AHordeGameMode>(Session.GetWorld()->GetAuthGameMode()); }

	FStandInSession Session;
	TArray<FStandInClient*> Clients;
	int32 Frame = 0;
};
