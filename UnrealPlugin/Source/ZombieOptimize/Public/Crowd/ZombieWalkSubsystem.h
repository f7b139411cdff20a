#pragma once

#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieWalkSubsystem.generated.h"

/** On a server, a crowd's zombies walk the navmesh to the nearest target while they have no actor. None of these calls is needed for that.
 */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieWalkSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/**
	 * Replaces the places, up to 256, that are targets as players are. Zombies gather there, and get no actors for it.
	 * For something that they should attack, use Add Follower.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void SetGoals(const TArray<FVector>& Goals);

	/** Whether it stands still for want of navmesh under it, or of a way to any target. A new one does for a moment. */
	UFUNCTION(BlueprintPure, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	bool IsWaiting(FZombieCrowdHandle Zombie) const;

	/** Counts those that Is Waiting is true of. */
	UFUNCTION(BlueprintPure, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	int32 CountWaiting() const;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;
};
