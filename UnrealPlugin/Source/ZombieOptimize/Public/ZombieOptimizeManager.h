#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ZombieLODComponent.h"
#include "ZombieOptimizeManager.generated.h"

/** The game's handle on a world's zombies. The plugin adds one to the GameState, on the server and on each client. */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent))
class ZOMBIEOPTIMIZE_API UZombieOptimizeManager : public UActorComponent
{
	GENERATED_BODY()

public:
	/** Returns null until the world has a GameState, which on a client takes a moment. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize", meta = (WorldContext = "WorldContextObject"))
	static UZombieOptimizeManager* GetZombieOptimizeManager(const UObject* WorldContextObject);

	/** Keeps the zombies near an actor in detail, as they are near a player. For followers and bases, on the server. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void AddAnchor(AActor* Anchor);

	/** A destroyed anchor needs no call. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void RemoveAnchor(AActor* Anchor);

	/** Counts the active zombies. It visits each, so keep it out of a zombie's own tick. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	int32 CountZombies() const;

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	int32 CountZombiesInLOD(EZombieOptimizeLOD LOD) const;

	/** Applies Project Settings to this world again. If one is invalid, it logs which, changes nothing and returns false. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	bool ReloadSettings();
};
