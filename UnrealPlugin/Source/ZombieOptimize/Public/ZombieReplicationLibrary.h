#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "ZombieNetTypes.h"
#include "ZombieReplicationLibrary.generated.h"

class AActor;
class APlayerController;

/** Chooses who is sent an actor. Each call returns false, and does nothing, unless the server's graph has a zombie node. */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieReplicationLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Makes an actor relevant to a team at any distance, and to the others either by distance or not at all. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Replication")
	static bool SetActorTeam(AActor* Actor, int32 Team, bool bOthersSeeItNearby = false);

	/** Replaces the teams that a player is in. Split-screen players share theirs. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Replication")
	static bool SetPlayerTeams(APlayerController* Player, const TArray<int32>& Teams);

	/** Sends an actor to whoever is sent its parent, in the same frame. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Replication")
	static bool SetActorDependsOn(AActor* Actor, AActor* Parent);

	/** Replaces an actor's route, team or parent. Automatic gives it back its class's route. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Replication")
	static bool SetActorRoute(AActor* Actor, EZombieNetRoute Route);

	/** Hides an actor from one player, or shows it there at any distance. It cannot hide anything from a listen server's own player. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Replication")
	static bool SetActorVisibilityForPlayer(AActor* Actor, APlayerController* Player, EZombieNetVisibility Visibility);
};
