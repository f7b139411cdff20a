#pragma once

#include "Animation/ZombieAnimator.h"
#include "Animation/ZombieUpdateRates.h"
#include "Events/ZombieEvents.h"
#include "Navigation/ZombieNavigator.h"
#include "Queries/ZombieQueries.h"
#include "Targeting/ZombieTargeter.h"

/** One world's gameplay systems. Each costs next to nothing until a component or a call uses it. */
class FZombieGameplay
{
public:
	explicit FZombieGameplay(FZombieWorld& InWorld);

	/** Returns the actor's handle if the manager holds it, and null otherwise. */
	ZoptHandle FindActiveZombie(const AActor* Actor) const;

	bool IsAttackable(const AActor* Actor) const;
	void SetAttackable(const AActor& Actor, bool bIsAttackable);

	FZombieAnimator Animator;
	FZombieUpdateRates UpdateRates;
	FZombieEvents Events;
	FZombieNavigator Navigator;
	FZombieTargeter Targeter;
	FZombieQueries Queries;

private:
	void Update(float DeltaSeconds, double RealElapsedSeconds);
	void CollectPlayers();
	void OnManagedChanged(ZoptHandle Zombie, bool bIsManaged);

	FZombieWorld& World;
	TArray<TWeakObjectPtr<AActor>> PlayerPawns;
	TArray<ZoptLocation> PlayerLocations;
	TArray<TWeakObjectPtr<const AActor>> Unattackable;
};
