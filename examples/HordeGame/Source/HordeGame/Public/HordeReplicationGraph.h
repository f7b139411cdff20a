#pragma once

#include "CoreMinimal.h"
#include "ZombieReplicationGraph.h"
#include "HordeReplicationGraph.generated.h"

class AHordeSquadBanner;
class APlayerController;

/** The plugin's graph, with this game's rules for zombies and squads. */
UCLASS(Transient)
class HORDEGAME_API UHordeReplicationGraph : public UZombieReplicationGraph
{
	GENERATED_BODY()

public:
	static constexpr float ZombieCullDistanceCm = 12000.0f;

	/** Lets a squad see its banner, and each other's pawns at any distance. */
	void JoinSquad(APlayerController& Player, int32 Squad, AHordeSquadBanner& Banner);

protected:
	virtual void ConfigureClass(const UClass* ActorClass, FZombieClassRule& Rule) override;
};
