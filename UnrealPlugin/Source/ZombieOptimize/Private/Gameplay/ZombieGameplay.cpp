#include "Gameplay/ZombieGameplay.h"

#include "Bridge/ZombieConversions.h"
#include "Bridge/ZombieProfiling.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "Horde/ZombieHorde.h"
#include "ZombieGameplayComponent.h"

FZombieGameplay::FZombieGameplay(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& Handles, const FZombieObservers& Observers,
	FZombieReplicators& Replicators, FZombieHorde& InHorde)
	: World(InWorld)
	, Horde(InHorde)
	, Animator(World, Observers, Horde)
	, UpdateRates(Supervisor)
	, Events(World, Supervisor, Replicators)
	, Navigator(World, Supervisor, Horde)
	, Targeter(Handles, Horde, Attackables)
	, Queries(World, Supervisor, Handles, Horde, Attackables)
{
	Horde.OnManagedChanged.AddRaw(this, &FZombieGameplay::OnManagedChanged);
}

void FZombieGameplay::Update(float DeltaSeconds, double RealElapsedSeconds)
{
	ZOMBIE_PROFILE_SCOPE(Gameplay);
	if (!World.IsNetMode(NM_Client))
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
	for (FConstPlayerControllerIterator It = World.GetPlayerControllerIterator(); It; ++It)
	{
		if (AActor* Pawn = It->IsValid() ? It->Get()->GetPawn() : nullptr)
		{
			PlayerPawns.Add(Pawn);
			PlayerLocations.Add(ZombieBridge::ToLocation(Pawn->GetActorLocation()));
		}
	}
}

void FZombieGameplay::ListPrey(TArray<AActor*>& OutPrey) const
{
	OutPrey.Reset();
	Attackables.Select(PlayerPawns, OutPrey);
	Attackables.Select(Targeter.Followers, OutPrey);
}

void FZombieGameplay::OnManagedChanged(ZoptHandle Zombie, bool bIsManaged)
{
	if (!bIsManaged)
	{
		Queries.FailQuestionsOf(Zombie);
	}
	TArray<UZombieGameplayComponent*, TInlineAllocator<8>> Components;
	Horde.Find(Zombie)->Actor->GetComponents(Components);
	for (UZombieGameplayComponent* Component : Components)
	{
		Component->SetZombie(bIsManaged ? Zombie : ZoptHandle_NULL);
	}
}
