#pragma once

#include "CoreMinimal.h"
#include "ZombieGameplayComponent.h"
#include "ZombieSiteComponent.generated.h"

class FZombieNavigator;

UENUM(BlueprintType)
enum class EZombieSiteKind : uint8
{
	/** An invoker while a wave runs and a player is near. */
	Building,
	/** An invoker while it can spawn and a player is within its range. */
	Spawner
};

/** Makes a building or a spawner a navigation invoker, only while zombies can need the navmesh around it. It works on the server. */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Site"))
class ZOMBIEOPTIMIZE_API UZombieSiteComponent : public UZombieGameplayComponent
{
	GENERATED_BODY()

public:
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetCanSpawn(bool bNewCanSpawn);

	/** Call it after moving the actor, or changing its kind or range, in play. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void RefreshSite();

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	EZombieSiteKind Kind = EZombieSiteKind::Building;

	/** How near a player must be. 0 takes its kind's range from Project Settings. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize", meta = (ClampMin = "0", ForceUnits = "cm"))
	float RangeCm = 0.0f;

private:
	friend class FZombieNavigator;

	virtual void OnJoinedWorld() override;
	virtual void OnLeavingWorld() override;

	UPROPERTY(EditAnywhere, Category = "Zombie Optimize", meta = (EditCondition = "Kind == EZombieSiteKind::Spawner"))
	bool bCanSpawn = true;

	uint64 SiteId = 0;

	/** Set only while it is in play. */
	TSharedPtr<FZombieNavigator> Navigator;
};
