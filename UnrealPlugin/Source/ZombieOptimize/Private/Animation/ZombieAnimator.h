#pragma once

#include "Components/SkinnedMeshComponent.h"
#include "Gameplay/ZombieCoreAccess.h"
#include "LOD/ZombieLODApplier.h"

class USkeletalMeshComponent;
class UZombieAnimationComponent;

/** Applies the manager's poses and significances to meshes, the budget allocator and the Significance Manager. */
class FZombieAnimator
{
public:
	explicit FZombieAnimator(FZombieWorld& InWorld);

	void Add(ZoptHandle Zombie, UZombieAnimationComponent& Component);
	/** Gives the mesh its designer's tick option back. */
	void Remove(ZoptHandle Zombie);
	/** For a change that must count before the mesh next ticks. */
	void ApplyNow(ZoptHandle Zombie);
	int32 RefreshAlong(const FVector& Start, const FVector& End, float RadiusCm);
	void Update(float DeltaSeconds);

private:
	struct FAnimated
	{
		UZombieAnimationComponent* Component = nullptr;
		TZombieOverride<EVisibilityBasedAnimTickOption> TickOption;
	};

	void Apply(const ZoptAnimation& Animation);
	void ApplyBonePhysics(ZoptHandle Zombie);
	void FeedBudget(const UZombieAnimationComponent& Component);
	void WatchBudget();
	void UpdateSignificanceManager() const;

	FZombieWorld& World;
	TMap<ZoptHandle, FAnimated> Zombies;
	bool bHasBudgetedMesh = false;
	bool bWasBudgetOn = false;
	bool bHasExplainedBudget = false;
	bool bHasExplainedMesh = false;
};
