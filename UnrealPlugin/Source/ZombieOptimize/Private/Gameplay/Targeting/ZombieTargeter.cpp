#include "Gameplay/Targeting/ZombieTargeter.h"

#include "Bridge/ZombieConversions.h"
#include "Gameplay/Targeting/ZombieAttackables.h"
#include "Horde/ZombieHorde.h"
#include "Targeting/ZombieTargetingComponent.h"
#include "World/ZombieHandles.h"

FZombieTargeter::FZombieTargeter(FZombieHandles& InHandles, FZombieHorde& InHorde, const FZombieAttackables& InAttackables)
	: Handles(InHandles)
	, Horde(InHorde)
	, Attackables(InAttackables)
{
}

void FZombieTargeter::Add(ZoptHandle Zombie, UZombieTargetingComponent& Component)
{
	if (!Zombies.Contains(Zombie) && Horde.Manager.Call(&zopt::Manager::set_wave_targeting, Zombie, 1u))
	{
		Zombies.Add(Zombie, &Component);
		Round.Add(Zombie);
	}
}

bool FZombieTargeter::Remove(ZoptHandle Zombie)
{
	const bool bWasHere = Zombies.Remove(Zombie) > 0;
	if (bWasHere)
	{
		Horde.Manager.Call(&zopt::Manager::set_wave_targeting, Zombie, 0u);
	}
	return bWasHere;
}

void FZombieTargeter::Update(float DeltaSeconds, const TArray<TWeakObjectPtr<AActor>>& PlayerPawns)
{
	if (Zombies.IsEmpty() && Targets.IsEmpty())
	{
		return;
	}
	CollectTargets(PlayerPawns);
	Horde.Manager.Call(&zopt::Manager::update_targets, static_cast<double>(DeltaSeconds), ZombieBridge::In(Targets));
	ZombieBridge::TakeAll(Horde.Manager, &zopt::Manager::take_targets, [this](const ZoptTargetChange& Change) { Apply(Change); });
	CatchUpControllers();
}

void FZombieTargeter::CollectTargets(const TArray<TWeakObjectPtr<AActor>>& PlayerPawns)
{
	const TArray<ZoptTarget> OldTargets = MoveTemp(Targets);
	Followers.RemoveAll([](const TWeakObjectPtr<AActor>& Follower) { return !Follower.IsValid(); });
	const auto AddLiving = [this](const TArray<TWeakObjectPtr<AActor>>& Actors)
	{
		for (const TWeakObjectPtr<AActor>& Actor : Actors)
		{
			if (Attackables.Contains(Actor.Get()))
			{
				ZoptTarget& Target = Targets.AddDefaulted_GetRef();
				Target.actor = Handles.Acquire(*Actor);
				ZombieBridge::Write(Actor->GetActorLocation(), Target.position_cm);
			}
		}
	};
	if (!Zombies.IsEmpty())
	{
		AddLiving(PlayerPawns);
		AddLiving(Followers);
	}
	for (const ZoptTarget& Target : OldTargets)
	{
		Handles.Release(Target.actor);
	}
}

void FZombieTargeter::Apply(const ZoptTargetChange& Change)
{
	UZombieTargetingComponent* Component = Zombies.FindRef(Change.actor);
	if (!Component)
	{
		return;
	}
	AActor* Target = Handles.Resolve(Change.target);
	Component->Target = Target;
	Component->CatchUpController();
	if (IsValid(Component))
	{
		Component->OnTargetChanged.Broadcast(Target);
	}
}

void FZombieTargeter::CatchUpControllers()
{
	// The engine announces no new blackboard, so each zombie is looked at in turn.
	constexpr int32 RoundFrames = 15;
	if (Round.IsEmpty())
	{
		Zombies.GenerateKeyArray(Round);
	}
	for (int32 Left = FMath::DivideAndRoundUp(Zombies.Num(), RoundFrames); Left > 0 && !Round.IsEmpty(); --Left)
	{
		if (UZombieTargetingComponent* Component = Zombies.FindRef(Round.Pop()))
		{
			Component->CatchUpController();
		}
	}
}

void FZombieTargeter::WarnOfMissingKey(const UObject& BlackboardAsset, FName Key)
{
	bool bHasWarned = false;
	WarnedBlackboards.Add(&BlackboardAsset, &bHasWarned);
	UE_CLOG(!bHasWarned, LogZombieOptimize, Warning,
		TEXT("The blackboard %s has no object key named %s. Add one, or change Target Key on the Zombie Targeting component."),
		*BlackboardAsset.GetName(), *Key.ToString());
}
