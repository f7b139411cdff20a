#include "Events/ZombieEvents.h"

#include "Engine/ActorChannel.h"
#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "Events/ZombieMontageComponent.h"
#include "Gameplay/ZombieFollowedObject.h"

static_assert(static_cast<ZoptEventKind>(EZombieMontageKind::Attack) == ZoptEventKind_ATTACK &&
	static_cast<ZoptEventKind>(EZombieMontageKind::Hit) == ZoptEventKind_HIT &&
	static_cast<ZoptEventKind>(EZombieMontageKind::Tagged) == ZoptEventKind_TAGGED);

FZombieEvents::FZombieEvents(FZombieWorld& InWorld)
	: World(InWorld)
	, Hits(Core)
{
	Core.Create([this](ZoptStatus& Status) { return zopt::new_events(World.GetSettings(), Status); });
	FollowZombieWorld(World, Core, TEXT("Events failed, so montages are sent unreliably, and the details of hits not at all"));
}

void FZombieEvents::AddSender(UZombieMontageComponent& Component)
{
	Senders.Add(&Component);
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
	Hits.Flush(World.GetWorld().GetNetDriver());
}

void FZombieEvents::Flush(UZombieMontageComponent& Component)
{
	AActor& Zombie = *Component.GetOwner();
	const ZoptLocation Location = ZombieBridge::ToLocation(Zombie.GetActorLocation());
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
		World.MarkChanged(Zombie);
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
			[&Zombie](UNetConnection* Connection)
			{
				const UActorChannel* Channel = Connection ? Connection->FindActorChannelRef(&Zombie) : nullptr;
				return Channel && Channel->NumOutRec >= RELIABLE_BUFFER / 2;
			});
}
