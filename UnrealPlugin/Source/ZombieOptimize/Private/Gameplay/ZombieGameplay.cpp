#include "Gameplay/ZombieGameplay.h"

#include "Diagnostics/ZombieStats.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "Status/ZombieStatusComponent.h"
#include "World/ZombieWorld.h"
#include "ZombieGameplayComponent.h"

FZombieGameplay::FZombieGameplay(FZombieWorld& InWorld)
	: Animator(InWorld)
	, UpdateRates(InWorld)
	, Events(InWorld)
	, Navigator(InWorld)
	, Targeter(InWorld)
	, Queries(InWorld)
	, World(InWorld)
{
	World.OnFrame.AddRaw(this, &FZombieGameplay::Update);
	World.Horde.OnManagedChanged.AddRaw(this, &FZombieGameplay::OnManagedChanged);
}

ZoptHandle FZombieGameplay::FindActiveZombie(const AActor* Actor) const
{
	const ZoptHandle Handle = World.Handles.Find(Actor);
	const FZombieHordeMember* Member = World.Horde.Find(Handle);
	return Member && Member->bIsManaged ? Handle : ZoptHandle_NULL;
}

bool FZombieGameplay::IsAttackable(const AActor* Actor) const
{
	if (!IsValid(Actor) || Unattackable.Contains(TWeakObjectPtr<const AActor>(Actor)))
	{
		return false;
	}
	const UZombieStatusComponent* Status = Actor->FindComponentByClass<UZombieStatusComponent>();
	return !Status || !Status->IsDead();
}

void FZombieGameplay::SetAttackable(const AActor& Actor, bool bIsAttackable)
{
	Unattackable.RemoveAll([&Actor](const TWeakObjectPtr<const AActor>& Other) { return !Other.IsValid() || Other.Get() == &Actor; });
	if (!bIsAttackable)
	{
		Unattackable.Add(&Actor);
		Queries.Forget(Actor);
	}
}

void FZombieGameplay::Update(float DeltaSeconds, double RealElapsedSeconds)
{
	ZOMBIE_PROFILE_SCOPE(Gameplay);
	if (!World.GetWorld().IsNetMode(NM_Client))
	{
		CollectPlayers();
		Targeter.Update(DeltaSeconds, PlayerPawns);
		Queries.Update(DeltaSeconds);
		Navigator.Update(DeltaSeconds, PlayerLocations);
		// After all that runs game code, so that whatever it played or hit goes out in this frame.
		Events.FollowMontages(DeltaSeconds);
		Events.Update(DeltaSeconds, PlayerLocations);
	}
	else
	{
		Events.FollowMontages(DeltaSeconds);
	}
	Animator.Update(DeltaSeconds);
	UpdateRates.Update(RealElapsedSeconds);
}

void FZombieGameplay::CollectPlayers()
{
	PlayerPawns.Reset();
	PlayerLocations.Reset();
	for (FConstPlayerControllerIterator It = World.GetWorld().GetPlayerControllerIterator(); It; ++It)
	{
		if (AActor* Pawn = It->IsValid() ? It->Get()->GetPawn() : nullptr)
		{
			PlayerPawns.Add(Pawn);
			PlayerLocations.Add(ZombieBridge::ToLocation(Pawn->GetActorLocation()));
		}
	}
}

void FZombieGameplay::OnManagedChanged(ZoptHandle Zombie, bool bIsManaged)
{
	if (!bIsManaged)
	{
		Queries.FailQuestionsOf(Zombie);
	}
	TArray<UZombieGameplayComponent*, TInlineAllocator<8>> Components;
	World.Horde.Find(Zombie)->Actor->GetComponents(Components);
	for (UZombieGameplayComponent* Component : Components)
	{
		Component->SetZombie(bIsManaged ? Zombie : ZoptHandle_NULL);
	}
}
