#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/ObjectKey.h"

class AActor;
class FZombieAttackables;
class FZombieHandles;
class FZombieHorde;
class UZombieTargetingComponent;

/** Lists a server world's targets for the manager, and hands its choices to the wave zombies. */
class FZombieTargeter
{
public:
	FZombieTargeter(FZombieHandles& InHandles, FZombieHorde& InHorde, const FZombieAttackables& InAttackables);

	void Add(ZoptHandle Zombie, UZombieTargetingComponent& Component);
	/** Returns whether it was a wave zombie. */
	bool Remove(ZoptHandle Zombie);
	void Update(float DeltaSeconds, const TArray<TWeakObjectPtr<AActor>>& PlayerPawns);
	void WarnOfMissingKey(const UObject& BlackboardAsset, FName Key);

	TArray<TWeakObjectPtr<AActor>> Followers;

private:
	void CollectTargets(const TArray<TWeakObjectPtr<AActor>>& PlayerPawns);
	void Apply(const ZoptTargetChange& Change);
	void CatchUpControllers();

	FZombieHandles& Handles;
	FZombieHorde& Horde;
	const FZombieAttackables& Attackables;
	TMap<ZoptHandle, UZombieTargetingComponent*> Zombies;
	/** Each holds its handle until the next frame's list is made. */
	TArray<ZoptTarget> Targets;
	/** Those whose controllers are still to be looked at in this round. */
	TArray<ZoptHandle> Round;
	TSet<FObjectKey> WarnedBlackboards;
};
