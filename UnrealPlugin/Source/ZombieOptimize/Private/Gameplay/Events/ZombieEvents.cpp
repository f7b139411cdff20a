#include "Gameplay/Events/ZombieEvents.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/ActorChannel.h"
#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "Events/ZombieMontageComponent.h"
#include "GameFramework/Actor.h"
#include "Gameplay/Events/ZombieMontagePlayer.h"
#include "World/ZombieReplicators.h"
#include "World/ZombieSupervisor.h"

static_assert(static_cast<ZoptEventKind>(EZombieMontageKind::Attack) == ZoptEventKind_ATTACK &&
	static_cast<ZoptEventKind>(EZombieMontageKind::Hit) == ZoptEventKind_HIT &&
	static_cast<ZoptEventKind>(EZombieMontageKind::Tagged) == ZoptEventKind_TAGGED);

FZombieEvents::FZombieEvents(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieReplicators& InReplicators)
	: World(InWorld)
	, Replicators(InReplicators)
	, Hits(Core)
{
	Core.Create([&](ZoptStatus& Status) { return zopt::new_events(Supervisor.GetSettings(), Status); });
	Supervisor.Add(Core, TEXT("Events failed, so montages are sent unreliably, and the details of hits not at all"));
}

void FZombieEvents::AddSender(UZombieMontageComponent& Component)
{
	Senders.Add(&Component);
}

void FZombieEvents::AddFollowed(UZombieMontageComponent& Component)
{
	// One that was registered anew may still be listed.
	Followed.AddUnique(&Component);
}

void FZombieEvents::FollowMontages(float DeltaSeconds)
{
	// Backwards, because a change of mark runs game code, which can add to the list.
	for (int32 Index = Followed.Num() - 1; Index >= 0; --Index)
	{
		UZombieMontageComponent* Component = Followed[Index].Get();
		if (Component && Component->bIsFollowed)
		{
			Component->Follow(DeltaSeconds);
			Component->bIsFollowed &= Component->Player->IsRunning();
		}
		if (!Component || !Component->bIsFollowed)
		{
			Followed.RemoveAtSwap(Index);
		}
	}
}

void FZombieEvents::Update(float DeltaSeconds, const TArray<ZoptLocation>& Players)
{
	Core.Call(&zopt::Events::update, static_cast<double>(DeltaSeconds), ZombieBridge::In(Players));
	const TArray<TWeakObjectPtr<UZombieMontageComponent>> Due = MoveTemp(Senders);
	for (const TWeakObjectPtr<UZombieMontageComponent>& Sender : Due)
	{
		if (Sender.IsValid())
		{
			Flush(*Sender);
		}
	}
	Hits.Flush(World.GetNetDriver());
}

void FZombieEvents::Flush(UZombieMontageComponent& Component)
{
	AActor& Zombie = *Component.GetOwner();
	const ZoptLocation Location = ZombieBridge::ToLocation(Zombie.GetActorLocation());
	uint32_t MostEvents = 1;
	Core.Call(&zopt::Events::max_montages_per_frame, MostEvents);
	if (const int32 Excess = Component.Unsent.Num() - static_cast<int32>(MostEvents); Excess > 0)
	{
		// One of the oldest may still be playing, in a slot group of its own.
		Component.Unsent.RemoveAt(0, Excess);
		Component.Correct();
	}

	TArray<FZombieMontageMessage> Reliable;
	TArray<FZombieMontageMessage> Unreliable;
	for (const FZombieMontageMessage& Message : Component.Unsent)
	{
		ZoptReliability Reliability = ZoptReliability_UNRELIABLE;
		Core.Call(&zopt::Events::delivery, static_cast<ZoptEventKind>(Message.Kind), Location, Reliability);
		(Reliability == ZoptReliability_RELIABLE && !IsAnyChannelBackedUp(Zombie) ? Reliable : Unreliable).Add(Message);
	}
	Component.Unsent.Reset();

	// An unreliable multicast waits for the actor's next update, and no multicast reaches a dormant actor's clients.
	if (!Unreliable.IsEmpty() || Zombie.NetDormancy > DORM_Awake)
	{
		Replicators.MarkChanged(Zombie);
	}
	if (!Reliable.IsEmpty())
	{
		Component.MulticastReliably(Reliable);
	}
	if (!Unreliable.IsEmpty())
	{
		Component.MulticastUnreliably(Unreliable);
	}
}

bool FZombieEvents::IsAnyChannelBackedUp(AActor& Zombie)
{
	// A client that has stalled acknowledges nothing, and a full buffer would disconnect it.
	const UNetDriver* Driver = Zombie.GetNetDriver();
	return Driver &&
		Driver->ClientConnections.ContainsByPredicate(
			[this, &Zombie](UNetConnection* Connection)
			{
				const UActorChannel* Channel = Connection ? Connection->FindActorChannelRef(&Zombie) : nullptr;
				bool bHasRoom = true;
				return Channel &&
					Core.Call(&zopt::Events::has_reliable_room, static_cast<uint32>(Channel->NumOutRec),
						static_cast<uint32>(RELIABLE_BUFFER), bHasRoom) &&
					!bHasRoom;
			});
}
