#pragma once

#include "Gameplay/Animation/ZombieAnimator.h"
#include "Gameplay/Animation/ZombieUpdateRates.h"
#include "Gameplay/Events/ZombieEvents.h"
#include "Gameplay/Navigation/ZombieNavigator.h"
#include "Gameplay/Queries/ZombieQueries.h"
#include "Gameplay/Targeting/ZombieAttackables.h"
#include "Gameplay/Targeting/ZombieTargeter.h"

/** Builds one world's gameplay features, and runs their frames in order. Each costs next to nothing until a component or a call uses it. */
class FZombieGameplay
{
public:
	FZombieGameplay(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& Handles, const FZombieObservers& Observers,
		FZombieReplicators& Replicators, FZombieHorde& InHorde);
	UE_NONCOPYABLE(FZombieGameplay)

	/** Call it once the manager has had this frame's moves and observers. */
	void Update(float DeltaSeconds, double RealElapsedSeconds);

	/** Replaces the array's contents with the players' pawns and the followers that zombies may go for. */
	void ListPrey(TArray<AActor*>& OutPrey) const;

	template <typename Visitor>
	void VisitParts(Visitor Visit)
	{
		Visit(Attackables);
		Visit(Animator);
		Visit(UpdateRates);
		Visit(Events);
		Visit(Navigator);
		Visit(Targeter);
		Visit(Queries);
	}

private:
	void CollectPlayers();
	void OnManagedChanged(ZoptHandle Zombie, bool bIsManaged);

	UWorld& World;
	FZombieHorde& Horde;
	FZombieAttackables Attackables;
	FZombieAnimator Animator;
	FZombieUpdateRates UpdateRates;
	FZombieEvents Events;
	FZombieNavigator Navigator;
	FZombieTargeter Targeter;
	FZombieQueries Queries;
	TArray<TWeakObjectPtr<AActor>> PlayerPawns;
	TArray<ZoptLocation> PlayerLocations;
};
