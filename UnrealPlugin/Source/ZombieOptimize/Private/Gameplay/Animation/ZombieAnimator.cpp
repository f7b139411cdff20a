#include "Gameplay/Animation/ZombieAnimator.h"

#include "Animation/AnimInstance.h"
#include "Animation/ZombieAnimationComponent.h"
#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "Gameplay/Animation/ZombieNotifies.h"
#include "HAL/IConsoleManager.h"
#include "Horde/ZombieHorde.h"
#include "Horde/ZombieMesh.h"
#include "IAnimationBudgetAllocator.h"
#include "SignificanceManager.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "World/ZombieObservers.h"
#include "ZombieOptimizeSettings.h"

static void RegisterZombieSignificance(UZombieAnimationComponent& Component)
{
	if (USignificanceManager* Significances = USignificanceManager::Get(Component.GetWorld()))
	{
		// The game may have registered the actor itself. This runs on worker threads, so it reads one number and nothing else.
		Significances->RegisterObject(&Component, TEXT("ZombieOptimize"),
			[&Component](USignificanceManager::FManagedObjectInfo*, const FTransform&) { return Component.GetSignificance(); });
	}
}

static bool IsPlayingZombieSequenceNotifies(const UAnimInstance* Animation)
{
	return Animation &&
		Animation->MontageInstances.ContainsByPredicate([](const FAnimMontageInstance* Instance)
			{ return Instance && Instance->IsValid() && HasZombieSequenceNotifies(*Instance->Montage); });
}

FZombieAnimator::FZombieAnimator(UWorld& InWorld, const FZombieObservers& InObservers, FZombieHorde& InHorde)
	: World(InWorld)
	, Observers(InObservers)
	, Horde(InHorde)
{
}

void FZombieAnimator::Add(ZoptHandle Zombie, UZombieAnimationComponent& Component)
{
	if (Zombies.Contains(Zombie))
	{
		return;
	}
	RemoveInactive(Component);
	Zombies.Add(Zombie).Component = &Component;
	if (bFeedsSignificanceManager)
	{
		RegisterZombieSignificance(Component);
	}
}

void FZombieAnimator::Remove(ZoptHandle Zombie)
{
	FAnimated Animated;
	if (!Zombies.RemoveAndCopyValue(Zombie, Animated))
	{
		return;
	}
	UZombieAnimationComponent& Component = *Animated.Component;
	if (USignificanceManager* Significances = bFeedsSignificanceManager ? USignificanceManager::Get(Component.GetWorld()) : nullptr)
	{
		Significances->UnregisterObject(&Component);
	}
	Component.bIsPoseKeptFresh = false;
	if (USkeletalMeshComponent* Mesh = FindZombieMesh(*Component.GetOwner()))
	{
		EVisibilityBasedAnimTickOption& Option = Mesh->VisibilityBasedAnimTickOption;
		Animated.TickOption.Force(false, Option, Option, [&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
	}
	if (Component.GetWorld() && !Fade(Component, 0.0))
	{
		AddInactive(Component);
	}
}

void FZombieAnimator::AddInactive(UZombieAnimationComponent& Component)
{
	Fading.Add(&Component, 0.0);
}

void FZombieAnimator::RemoveInactive(UZombieAnimationComponent& Component)
{
	Fading.Remove(&Component);
	FTickOptionOverride TickOption;
	if (USkeletalMeshComponent* Mesh = Resting.RemoveAndCopyValue(&Component, TickOption) ? FindZombieMesh(*Component.GetOwner()) : nullptr)
	{
		EVisibilityBasedAnimTickOption& Option = Mesh->VisibilityBasedAnimTickOption;
		TickOption.Force(false, Option, Option, [&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
	}
}

bool FZombieAnimator::Fade(UZombieAnimationComponent& Component, double InactiveSeconds)
{
	// If the core has failed, every mesh gets the same.
	ZoptInactiveAnimation Animation{1.0f, 0};
	const bool bIsDecided = Horde.Manager.Call(&zopt::Manager::inactive_animation, Component.Significance, InactiveSeconds, Animation);
	Component.Significance = Animation.significance;
	USkeletalMeshComponent* Mesh = FindZombieMesh(*Component.GetOwner());
	if (Mesh)
	{
		FeedBudget(Component);
	}
	if (Mesh && Animation.is_at_rest != 0)
	{
		// A mesh that refreshes its bones unseen is left to it, since the game may read them.
		EVisibilityBasedAnimTickOption& Option = Mesh->VisibilityBasedAnimTickOption;
		Resting.Add(&Component)
			.Force(Option == EVisibilityBasedAnimTickOption::AlwaysTickPose && !Mesh->IsPlayingRootMotionFromEverything(),
				EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered, Option,
				[&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
	}
	return !bIsDecided || Animation.is_at_rest != 0;
}

bool FZombieAnimator::SetHasNotifies(const AActor& Actor, bool bHasNotifies)
{
	const ZoptHandle Zombie = Horde.FindManaged(&Actor);
	if (!Zombies.Contains(Zombie))
	{
		return false;
	}
	Horde.Manager.Call(&zopt::Manager::set_has_notifies, Zombie, bHasNotifies ? 1u : 0u);
	ApplyNow(Zombie);
	return true;
}

void FZombieAnimator::RefreshAtEndOfFrame(UZombieAnimationComponent& Component)
{
	DueRefreshes.AddUnique(&Component);
}

void FZombieAnimator::ApplyNow(ZoptHandle Zombie)
{
	ZoptAnimation Animation{};
	if (Horde.Manager.Call(&zopt::Manager::animation, Zombie, Animation))
	{
		Apply(Animation);
	}
}

int32 FZombieAnimator::RefreshAlong(const FVector& Start, const FVector& End, float RadiusCm)
{
	constexpr size_t BatchSize = 64;
	const ZoptShot Shot{{Start.X, Start.Y, Start.Z}, {End.X, End.Y, End.Z}, RadiusCm};
	ZoptHandle Stale[BatchSize];
	size_t Count = BatchSize;
	int32 Refreshed = 0;
	while (
		Count == BatchSize && Horde.Manager.Call(&zopt::Manager::find_stale_poses, Shot, rust::Slice<ZoptHandle>(Stale, BatchSize), Count))
	{
		for (size_t Index = 0; Index < Count; ++Index)
		{
			ApplyNow(Stale[Index]);
			// Looked up anew each time, because animation runs game code.
			if (const FAnimated* Animated = Zombies.Find(Stale[Index]))
			{
				Animated->Component->RefreshPoseNow();
				++Refreshed;
			}
		}
	}
	return Refreshed;
}

void FZombieAnimator::Update(float DeltaSeconds)
{
	const TArray<TWeakObjectPtr<UZombieAnimationComponent>> Due = MoveTemp(DueRefreshes);
	for (const TWeakObjectPtr<UZombieAnimationComponent>& Component : Due)
	{
		if (Component.IsValid())
		{
			Component->RefreshPoseNow();
		}
	}
	for (auto It = Fading.CreateIterator(); It; ++It)
	{
		It->Value += DeltaSeconds;
		if (Fade(*It->Key, It->Value))
		{
			It.RemoveCurrent();
		}
	}
	if (Zombies.IsEmpty())
	{
		return;
	}
	Horde.Manager.Call(&zopt::Manager::update_animation, static_cast<double>(DeltaSeconds));
	ZombieBridge::TakeAll(Horde.Manager, &zopt::Manager::take_animations, [this](const ZoptAnimation& Change) { Apply(Change); });
	// The engine announces no new root motion mode, and a mesh that is set up anew announces no montage's end.
	for (TPair<ZoptHandle, FAnimated>& Zombie : Zombies)
	{
		FollowMesh(Zombie.Value);
	}
	if (!World.IsNetMode(NM_DedicatedServer))
	{
		WatchBudget();
		UpdateSignificanceManager();
	}
}

void FZombieAnimator::Apply(const ZoptAnimation& Animation)
{
	FAnimated* Animated = Zombies.Find(Animation.actor);
	if (!Animated)
	{
		return;
	}
	UZombieAnimationComponent& Component = *Animated->Component;
	Component.Significance = Animation.significance;
	if (Component.bIsPoseKeptFresh != (Animation.pose == ZoptPose_REFRESH))
	{
		Component.bIsPoseKeptFresh = Animation.pose == ZoptPose_REFRESH;
		ApplyBonePhysics(Animation.actor);
	}
	if (USkeletalMeshComponent* Mesh = FindZombieMesh(*Component.GetOwner()))
	{
		ApplyTickOption(*Animated, *Mesh);
		FeedBudget(Component);
	}
}

void FZombieAnimator::ApplyTickOption(FAnimated& Animated, USkeletalMeshComponent& Mesh)
{
	UAnimInstance* Animation = Mesh.GetAnimInstance();
	if (Animation && Animation != Animated.Animation.Get())
	{
		Animation->OnMontageStarted.AddUniqueDynamic(Animated.Component, &UZombieAnimationComponent::OnMontageStarted);
	}
	Animated.Animation = Animation;
	// Without its graph such a zombie has no root motion, and a server would walk it at its top speed.
	Animated.bIsMovedByGraph = Mesh.IsPlayingRootMotionFromEverything();
	// Only the graph passes these on, so ticking montages alone would lose them.
	Animated.bPlaysSequenceNotifies = IsPlayingZombieSequenceNotifies(Animation);

	// On clients too, where it spares the graph of a mesh that is off screen.
	const bool bIsKeptFresh = Animated.Component->bIsPoseKeptFresh;
	const EVisibilityBasedAnimTickOption Stale = Animated.bPlaysSequenceNotifies
		? EVisibilityBasedAnimTickOption::AlwaysTickPose
		: EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered;
	EVisibilityBasedAnimTickOption& Option = Mesh.VisibilityBasedAnimTickOption;
	Animated.TickOption.Force(bIsKeptFresh || !Animated.bIsMovedByGraph,
		bIsKeptFresh ? EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones : Stale, Option,
		[&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
}

void FZombieAnimator::NoteMontageStarted(ZoptHandle Zombie)
{
	if (FAnimated* Animated = Zombies.Find(Zombie))
	{
		FollowMesh(*Animated);
	}
}

void FZombieAnimator::FollowMesh(FAnimated& Animated)
{
	USkeletalMeshComponent* Mesh = FindZombieMesh(*Animated.Component->GetOwner());
	if (Mesh &&
		(Mesh->GetAnimInstance() != Animated.Animation.Get() || Mesh->IsPlayingRootMotionFromEverything() != Animated.bIsMovedByGraph ||
			IsPlayingZombieSequenceNotifies(Mesh->GetAnimInstance()) != Animated.bPlaysSequenceNotifies))
	{
		ApplyTickOption(Animated, *Mesh);
	}
}

void FZombieAnimator::ApplyBonePhysics(ZoptHandle Zombie)
{
	// The horde would hear of it only after the mesh had ticked, which would leave the hitboxes stale for a frame.
	FZombieHordeMember* Member = Horde.Find(Zombie);
	ZoptZombieStatus Status{};
	if (Member && Horde.Manager.Call(&zopt::Manager::status, Zombie, Status))
	{
		Status.changed = ZoptStatusFields_SAVINGS;
		Member->Applier.Apply(*Member->Actor, Status);
	}
}

void FZombieAnimator::FeedBudget(const UZombieAnimationComponent& Component)
{
	IAnimationBudgetAllocator* Budget =
		Component.IsNetMode(NM_DedicatedServer) ? nullptr : IAnimationBudgetAllocator::Get(Component.GetWorld());
	if (!Budget)
	{
		return;
	}
	USkeletalMeshComponentBudgeted* Mesh = Cast<USkeletalMeshComponentBudgeted>(FindZombieMesh(*Component.GetOwner()));
	if (!Mesh || Mesh->GetAutoCalculateSignificance())
	{
		UE_CLOG(!bHasExplainedMesh, LogZombieOptimize, Warning,
			TEXT("The animation budget does not follow the significance of %s. Its mesh must be a SkeletalMeshComponentBudgeted, with ")
				TEXT("Auto Calculate Significance off."),
			*Component.GetOwner()->GetName());
		bHasExplainedMesh = true;
		return;
	}
	bHasBudgetedMesh = true;
	// The flag only makes room for one more mesh at full rate, and the allocator fills that room in order of significance.
	// This is more than any settings can give a zombie.
	constexpr float NeverSkippedSignificance = 10000.0f;
	const bool bNeverSkip = Component.bIsPoseKeptFresh;
	const float Significance = Component.Significance + (bNeverSkip ? NeverSkippedSignificance : 0.0f);
	// The mesh's own setter warns while it is unregistered. Ticking when unseen would put it on a list that the allocator caps.
	Budget->SetComponentSignificance(Mesh, Significance, bNeverSkip, false, !bNeverSkip);
}

void FZombieAnimator::WatchBudget()
{
	const IAnimationBudgetAllocator* Budget = bHasBudgetedMesh ? IAnimationBudgetAllocator::Get(&World) : nullptr;
	if (!Budget)
	{
		return;
	}
	static const IConsoleVariable* const Switch = IConsoleManager::Get().FindConsoleVariable(TEXT("a.Budget.Enabled"));
	const bool bIsSwitchOn = Switch && Switch->GetInt() != 0;
	const bool bIsOn = bIsSwitchOn && Budget->GetEnabled();
	UE_CLOG(!bIsOn && !bHasExplainedBudget, LogZombieOptimize, Warning,
		TEXT("The Animation Budget Allocator is switched off, so every zombie on screen animates in full. It needs a.Budget.Enabled=1 ")
			TEXT("(now %s) and Enable Animation Budget in each world (now %s)."),
		bIsSwitchOn ? TEXT("on") : TEXT("off"), Budget->GetEnabled() ? TEXT("on") : TEXT("off"));
	bHasExplainedBudget |= !bIsOn;
	if (bIsOn && !bWasBudgetOn)
	{
		// What was set while a mesh was unregistered has been lost.
		for (const TPair<ZoptHandle, FAnimated>& Zombie : Zombies)
		{
			FeedBudget(*Zombie.Value.Component);
		}
	}
	bWasBudgetOn = bIsOn;
}

void FZombieAnimator::UpdateSignificanceManager()
{
	USignificanceManager* Significances = USignificanceManager::Get(&World);
	const bool bUpdates = Significances && GetDefault<UZombieOptimizeSettings>()->bUpdateSignificanceManager;
	// It has viewpoints only once someone has updated it. Until then, nobody would read what it holds.
	if (!bFeedsSignificanceManager && (bUpdates || (Significances && !Significances->GetViewpoints().IsEmpty())))
	{
		bFeedsSignificanceManager = true;
		for (const TPair<ZoptHandle, FAnimated>& Zombie : Zombies)
		{
			RegisterZombieSignificance(*Zombie.Value.Component);
		}
	}
	if (!bUpdates)
	{
		return;
	}
	TArray<FTransform, TInlineAllocator<4>> Viewpoints;
	for (const ZoptObserver& Observer : Observers.Get())
	{
		if (Observer.kind == ZoptObserverKind_LOCAL_CAMERA)
		{
			const FVector Direction(Observer.view.direction[0], Observer.view.direction[1], Observer.view.direction[2]);
			Viewpoints.Emplace(Direction.Rotation(), ZombieBridge::ToVector(Observer.view.position_cm));
		}
	}
	Significances->Update(Viewpoints);
}
