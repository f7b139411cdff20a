#include "Animation/ZombieAnimator.h"

#include "Animation/ZombieAnimationComponent.h"
#include "Engine/World.h"
#include "Gameplay/ZombieMesh.h"
#include "HAL/IConsoleManager.h"
#include "IAnimationBudgetAllocator.h"
#include "SignificanceManager.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "World/ZombieWorld.h"
#include "ZombieOptimizeSettings.h"

FZombieAnimator::FZombieAnimator(FZombieWorld& InWorld)
	: World(InWorld)
{
}

void FZombieAnimator::Add(ZoptHandle Zombie, UZombieAnimationComponent& Component)
{
	if (Zombies.Contains(Zombie))
	{
		return;
	}
	Zombies.Add(Zombie).Component = &Component;
	USignificanceManager* Significances = Component.IsNetMode(NM_DedicatedServer) ? nullptr : USignificanceManager::Get(&World.GetWorld());
	if (Significances)
	{
		// The game may have registered the actor itself. This runs on worker threads, so it reads one number and nothing else.
		Significances->RegisterObject(&Component, TEXT("ZombieOptimize"),
			[Value = &Component.Significance](USignificanceManager::FManagedObjectInfo*, const FTransform&) { return *Value; });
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
	if (USignificanceManager* Significances = USignificanceManager::Get(Component.GetWorld()))
	{
		Significances->UnregisterObject(&Component);
	}
	// It keeps its last significance, or a death in front of the camera would be the first thing throttled.
	Component.bIsPoseKeptFresh = false;
	if (USkeletalMeshComponent* Mesh = FindZombieMesh(*Component.GetOwner()))
	{
		EVisibilityBasedAnimTickOption& Option = Mesh->VisibilityBasedAnimTickOption;
		Animated.TickOption.Force(false, Option, Option, [&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
		if (Component.GetWorld())
		{
			FeedBudget(Component);
		}
	}
}

void FZombieAnimator::ApplyNow(ZoptHandle Zombie)
{
	ZoptAnimation Animation{};
	if (World.Horde.Manager.Call(&zopt::Manager::animation, Zombie, Animation))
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
	while (Count == BatchSize &&
		World.Horde.Manager.Call(&zopt::Manager::find_stale_poses, Shot, rust::Slice<ZoptHandle>(Stale, BatchSize), Count))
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
	if (Zombies.IsEmpty())
	{
		return;
	}
	World.Horde.Manager.Call(&zopt::Manager::update_animation, static_cast<double>(DeltaSeconds));
	ZombieBridge::TakeAll(World.Horde.Manager, &zopt::Manager::take_animations, [this](const ZoptAnimation& Change) { Apply(Change); });
	if (!World.GetWorld().IsNetMode(NM_DedicatedServer))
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
		// On clients too, where a mesh that is off screen would otherwise compete for the budget.
		EVisibilityBasedAnimTickOption& Option = Mesh->VisibilityBasedAnimTickOption;
		Animated->TickOption.Force(true,
			Component.bIsPoseKeptFresh ? EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones
									   : EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered,
			Option, [&Option](EVisibilityBasedAnimTickOption Value) { Option = Value; });
		FeedBudget(Component);
	}
}

void FZombieAnimator::ApplyBonePhysics(ZoptHandle Zombie)
{
	// The horde would hear of it only after the mesh had ticked, which would leave the hitboxes stale for a frame.
	FZombieHordeMember* Member = World.Horde.Find(Zombie);
	ZoptZombieStatus Status{};
	if (Member && World.Horde.Manager.Call(&zopt::Manager::status, Zombie, Status))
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
	// The mesh's own setter warns while it is unregistered. Ticking when unseen would put it on a list that the allocator caps.
	const bool bNeverSkip = Component.bIsPoseKeptFresh;
	Budget->SetComponentSignificance(Mesh, Component.Significance, bNeverSkip, false, !bNeverSkip);
}

void FZombieAnimator::WatchBudget()
{
	const IAnimationBudgetAllocator* Budget = bHasBudgetedMesh ? IAnimationBudgetAllocator::Get(&World.GetWorld()) : nullptr;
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

void FZombieAnimator::UpdateSignificanceManager() const
{
	USignificanceManager* Significances =
		GetDefault<UZombieOptimizeSettings>()->bUpdateSignificanceManager ? USignificanceManager::Get(&World.GetWorld()) : nullptr;
	if (!Significances)
	{
		return;
	}
	TArray<FTransform, TInlineAllocator<4>> Viewpoints;
	for (const ZoptObserver& Observer : World.Observers.Get())
	{
		if (Observer.kind == ZoptObserverKind_LOCAL_CAMERA)
		{
			const FVector Direction(Observer.view.direction[0], Observer.view.direction[1], Observer.view.direction[2]);
			Viewpoints.Emplace(Direction.Rotation(), ZombieBridge::ToVector(Observer.view.position_cm));
		}
	}
	Significances->Update(Viewpoints);
}
