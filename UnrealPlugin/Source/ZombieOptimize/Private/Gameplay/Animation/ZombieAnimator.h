#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Components/SkinnedMeshComponent.h"
#include "Horde/ZombieLODApplier.h"

class AActor;
class FZombieHorde;
class FZombieObservers;
class UAnimInstance;
class USkeletalMeshComponent;
class UWorld;
class UZombieAnimationComponent;

/** Applies the manager's poses and significances to meshes, the budget allocator and the Significance Manager. */
class FZombieAnimator
{
public:
	FZombieAnimator(UWorld& InWorld, const FZombieObservers& InObservers, FZombieHorde& InHorde);

	void Add(ZoptHandle Zombie, UZombieAnimationComponent& Component);
	/** Gives the mesh its designer's tick option back, and makes the component inactive. */
	void Remove(ZoptHandle Zombie);
	/** For a component that is in play while its owner is not a zombie: dead, pooled, or not yet begun. */
	void AddInactive(UZombieAnimationComponent& Component);
	void RemoveInactive(UZombieAnimationComponent& Component);
	/** Returns false for a zombie that it does not animate. */
	bool SetHasNotifies(const AActor& Actor, bool bHasNotifies);
	void NoteMontageStarted(ZoptHandle Zombie);
	void RefreshAtEndOfFrame(UZombieAnimationComponent& Component);
	/** For a change that must count before the mesh next ticks. */
	void ApplyNow(ZoptHandle Zombie);
	int32 RefreshAlong(const FVector& Start, const FVector& End, float RadiusCm);
	void Update(float DeltaSeconds);

private:
	using FTickOptionOverride = TZombieOverride<EVisibilityBasedAnimTickOption>;

	struct FAnimated
	{
		UZombieAnimationComponent* Component = nullptr;
		FTickOptionOverride TickOption;
		/** The one whose montages it hears of. */
		TWeakObjectPtr<UAnimInstance> Animation;
		bool bIsMovedByGraph = false;
		bool bPlaysSequenceNotifies = false;
	};

	void Apply(const ZoptAnimation& Animation);
	static void ApplyTickOption(FAnimated& Animated, USkeletalMeshComponent& Mesh);
	static void FollowMesh(FAnimated& Animated);
	/** Returns whether it will change no more. */
	bool Fade(UZombieAnimationComponent& Component, double InactiveSeconds);
	void ApplyBonePhysics(ZoptHandle Zombie);
	void FeedBudget(const UZombieAnimationComponent& Component);
	void WatchBudget();
	void UpdateSignificanceManager();

	UWorld& World;
	const FZombieObservers& Observers;
	FZombieHorde& Horde;
	TMap<ZoptHandle, FAnimated> Zombies;
	/** Inactive components, with how long they have been so, until they come to rest. */
	TMap<UZombieAnimationComponent*, double> Fading;
	TMap<UZombieAnimationComponent*, FTickOptionOverride> Resting;
	TArray<TWeakObjectPtr<UZombieAnimationComponent>> DueRefreshes;
	bool bFeedsSignificanceManager = false;
	bool bHasBudgetedMesh = false;
	bool bWasBudgetOn = false;
	bool bHasExplainedBudget = false;
	bool bHasExplainedMesh = false;
};
