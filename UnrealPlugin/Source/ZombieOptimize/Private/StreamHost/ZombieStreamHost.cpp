#include "StreamHost/ZombieStreamHost.h"

#include "Diagnostics/ZombieStats.h"
#include "Engine/ChildConnection.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/WorldSettings.h"
#include "Horde/ZombieHorde.h"
#include "Stream/ZombieStreamRules.h"
#include "World/ZombieObservers.h"
#include "ZombieLODComponent.h"

struct FZombieHostConnection final : FZombieNetConnection
{
	static TUniquePtr<FZombieNetConnection> Make(UNetConnection& NetConnection)
	{
		TUniquePtr<FZombieHostConnection> Made = MakeUnique<FZombieHostConnection>();
		Made->Connection = &NetConnection;
		return Made;
	}

	virtual bool IsOpen() const override { return Connection.IsValid() && !Connection->IsClosingOrClosed(); }
	virtual UNetConnection& GetNetConnection() const override { return *Connection.Get(); }

	TWeakObjectPtr<UNetConnection> Connection;
};

FZombieStreamHost::FZombieStreamHost(UNetDriver& InDriver, FZombieSupervisor& Supervisor, FZombieHandles& Handles, FZombieHorde& InHorde,
	FZombieReplicators& InReplicators, FZombieStream& Stream)
	: Driver(&InDriver)
	, Horde(InHorde)
	, Replicators(InReplicators)
	, Connections([](UNetConnection& NetConnection) { return FZombieHostConnection::Make(NetConnection); })
	, Scheduler(Supervisor, Handles, Horde, Connections)
	, Sender(InDriver, Scheduler, Connections, Stream, Horde, Replicators, false)
	, Questions(Scheduler, Connections, nullptr)
	, LastFrameSeconds(InDriver.GetElapsedTime())
{
	Replicators.Add(*this);
}

FZombieStreamHost::~FZombieStreamHost()
{
	Replicators.Remove(*this);
	for (const auto& Pair : Zombies)
	{
		if (FZombieHordeMember* Zombie = Horde.Find(Pair.Value->Handle); Zombie && Driver.IsValid())
		{
			Zombie->Applier.LimitRate(*Zombie->Actor, 0.0f);
			Zombie->Actor->ForceNetUpdate();
		}
	}
}

TOptional<FString> FZombieStreamHost::FindFailure() const
{
	return Scheduler.IsWorking() ? TOptional<FString>() : TOptional<FString>(Scheduler.GetFailureCause());
}

void FZombieStreamHost::NotifyZombieChanged(const AActor& Actor)
{
	if (const FZombieHordeMember* Zombie = Horde.Find(&Actor))
	{
		Stale.Add(Zombie->State.actor);
	}
	else
	{
		// It is no longer a zombie, and may be about to be destroyed. The sender let go as it left the manager.
		Remove(Actor);
	}
}

void FZombieStreamHost::Remove(const AActor& Actor)
{
	if (const TUniquePtr<FZombieNetActor>* Entry = Zombies.Find(&Actor))
	{
		Scheduler.Remove(**Entry);
		Zombies.Remove(&Actor);
	}
}

void FZombieStreamHost::Refresh(FZombieHordeMember& Zombie)
{
	AActor& Actor = *Zombie.Actor;
	const bool bWasStreamed = Zombie.bHasRealTimeVelocity;
	const bool bIsStreamed = Sender.Update(Zombie);
	if (bIsStreamed != bWasStreamed)
	{
		Actor.ForceNetUpdate();
	}
	// Any other zombie keeps its grade's rate, which is all that carries its unmarked changes.
	Zombie.Applier.LimitRate(Actor, bIsStreamed && Zombie.Component->MarksChanges() ? GetZombieStreamRules().actor_rate_hz : 0.0f);
	const TUniquePtr<FZombieNetActor>* Known = Zombies.Find(&Actor);
	if (Known)
	{
		Retune(**Known);
	}
	// A record is in the core already, and nothing there decides for its actor.
	const bool bNeedsEntry = bIsStreamed && Zombie.Record == ZoptHandle_NULL;
	if (bNeedsEntry == (Known != nullptr))
	{
		return;
	}
	if (bNeedsEntry)
	{
		FZombieNetActor& Entry = *Zombies.Add(&Actor, MakeUnique<FZombieNetActor>(Actor, FName(), Class));
		Entry.Placement.Traits = ZoptTraits_ZOMBIE | ZoptTraits_MARKS_CHANGES | ZoptTraits_STREAMED;
		Retune(Entry);
		Scheduler.Place(Entry);
	}
	else
	{
		Remove(Actor);
	}
	Actor.ForceNetUpdate();
}

void FZombieStreamHost::Retune(FZombieNetActor& Entry)
{
	// Iris takes an actor away within a few frames of its leaving, which the core's own margin covers. The core takes 0 as any distance.
	const float MarginCm = Driver->IsUsingIrisReplication() ? 0.0f : GetZombieStreamRules().cull_margin_cm;
	const float ReachCm = Entry.Actor.bAlwaysRelevant ? 0.0f : FMath::Max(ZombieNet::GetCullDistanceCm(Entry.Actor) + MarginCm, 1.0f);
	if (Entry.OwnTuning.fields == 0 || Entry.OwnTuning.cull_distance_cm != ReachCm)
	{
		Entry.OwnTuning = ZombieNet::ToTuning(FZombieNetSettings().WithCullDistanceCm(ReachCm));
		Scheduler.Retune(Entry);
	}
}

void FZombieStreamHost::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	const double NowSeconds = Driver->GetElapsedTime();
	Connections.RemoveClosed([this](FZombieNetConnection& Closed) { Scheduler.RemoveConnection(Closed); });
	Sender.BeginFrame();
	Scheduler.TakeZombieMoves(ZombieMoves);
	const TArray<ZoptHandle> Changed = Stale.Array();
	Stale.Reset();
	for (const ZoptHandle Handle : Changed)
	{
		if (FZombieHordeMember* Zombie = Horde.Find(Handle))
		{
			Refresh(*Zombie);
		}
	}

	Scheduler.Flush();
	Questions.BeginFrame();
	Scheduler.Graph.Call(&zopt::Graph::begin_frame, FMath::Max(NowSeconds - LastFrameSeconds, 0.0));
	LastFrameSeconds = NowSeconds;
	for (int32 Index = 0; Index < Driver->ClientConnections.Num(); ++Index)
	{
		SendTo(*Driver->ClientConnections[Index]);
	}
}

void FZombieStreamHost::AddViewers(const UNetConnection& NetConnection, bool bKnowsDirection)
{
	if (const APlayerController* Controller = NetConnection.PlayerController; IsValid(Controller))
	{
		FVector Location = FVector::ZeroVector;
		FRotator Rotation = FRotator::ZeroRotator;
		Controller->GetPlayerViewPoint(Location, Rotation);
		// The core would refuse the whole gather.
		if (!Location.ContainsNaN())
		{
			Viewers.Add(FZombieObservers::MakeViewer(Location, bKnowsDirection ? Rotation.Vector() : FVector::ZeroVector, Controller));
		}
	}
	for (const UChildConnection* Child : NetConnection.Children)
	{
		AddViewers(*Child, bKnowsDirection);
	}
}

void FZombieStreamHost::SendTo(UNetConnection& NetConnection)
{
	// A client that is still in another map would decode the stream there.
	const AWorldSettings* Settings = Driver->GetWorld()->GetWorldSettings();
	const bool bIsPlaying = IsValid(NetConnection.PlayerController) && !NetConnection.IsClosingOrClosed() && Settings &&
		Driver->IsLevelInitializedForActor(Settings, &NetConnection);
	// A replay has the engine's movement for actors, and needs the stream only for records.
	FZombieNetConnection* Connection =
		bIsPlaying && (!NetConnection.IsReplay() || Horde.Records.IsInUse()) ? Connections.FindOrAdd(&NetConnection) : nullptr;
	if (!Connection)
	{
		return;
	}
	Viewers.Reset();
	for (const UNetConnection* Other : Driver->ClientConnections)
	{
		// Whoever watches a replay may follow any player, and look anywhere.
		if (Other == &NetConnection || NetConnection.IsReplay())
		{
			AddViewers(*Other, !NetConnection.IsReplay());
		}
	}
	Sender.Prepare(*Connection);
	Scheduler.Describe(*Connection, {});
	Sends.SetNumUninitialized(Scheduler.GetCapacity(), EAllowShrinking::No);
	Leaves.SetNumUninitialized(Scheduler.GetCapacity(), EAllowShrinking::No);
	ZoptGathered Gathered{};
	Scheduler.Graph.Call(
		&zopt::Graph::gather, Connection->Handle, ZombieBridge::In(Viewers), ZombieBridge::Out(Sends), ZombieBridge::Out(Leaves), Gathered);
	if (Gathered.sends > 0)
	{
		// Settled is the same as sent, and keeps a dormant zombie from staying due.
		Outcomes.Init({ZoptDelivery_SETTLED, 0}, static_cast<int32>(Gathered.sends));
		Scheduler.Graph.Call(&zopt::Graph::report, Connection->Handle, ZombieBridge::In(Outcomes));
	}
	const ZoptStreamed Streamed = Sender.Send(*Connection);
	if (ZombieStats::IsWatched())
	{
		ZombieStats::CountStream(Streamed);
	}
}
