#pragma once

#include "CoreMinimal.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieWaveSubsystem.generated.h"

/** Tells the plugin of a server's waves, and of whom they hunt. The game spawns and steers the zombies. */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieWaveSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/**
	 * Builds navmesh at each waypoint until the wave has passed it. Returns the number for Join Wave, or logs why not and returns 0.
	 * No waypoint goes before Zombie Count zombies have joined. With 0, those that have joined so far are taken to be all.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	int32 BeginWave(const TArray<FVector>& Waypoints, int32 ZombieCount = 0);

	/** Removes its waypoints' invokers. Its living zombies keep theirs. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void EndWave(int32 Wave);

	/** Makes an actor a target, as a player is, and an anchor that keeps the zombies near it in detail. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void AddFollower(AActor* Follower);

	/** A destroyed follower needs no call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void RemoveFollower(AActor* Follower);

	/** Takes an actor out of targeting and the query cache, or lets it back. One that its Zombie Status says is dead needs no call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetAttackable(AActor* Actor, bool bIsAttackable);

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;
};
