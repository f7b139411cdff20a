#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ZombieGameplayComponent.generated.h"

class FZombieHorde;

/** The base of the plugin's gameplay components. It follows its world, and its owner's life as a zombie. Not for games to derive from. */
UCLASS(Abstract)
class ZOMBIEOPTIMIZE_API UZombieGameplayComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

	virtual void OnJoinedWorld() {}
	virtual void OnLeavingWorld() {}
	/** The owner entered the manager. */
	virtual void OnZombieActivated() {}
	/** The owner is about to leave the manager: by death, into a pool or out of play. */
	virtual void OnZombieDeactivating() {}

	/** Whether an owner without a Zombie LOD component is given one. */
	bool bNeedsZombie = false;
	/** Set only while it is in play. */
	TSharedPtr<FZombieHorde> Horde;
	/** The owner's handle, while the manager holds it. */
	uint64 Zombie = 0;

private:
	friend class FZombieGameplay;

	void JoinWorld();
	void LeaveWorld();
	void SetZombie(uint64 NewZombie);
};
