#include "RepGraph/ZombieCallFilter.h"

#include "Engine/ActorChannel.h"
#include "Engine/ChildConnection.h"
#include "Engine/NetDriver.h"
#include "Net/RepLayout.h"
#include "RepGraph/ZombieDepartures.h"
#include "Replication/ZombieRelevancy.h"

namespace ZombieCallFilter
{
static bool CanListen(const UNetConnection& NetConnection)
{
	return NetConnection.ViewTarget && NetConnection.OwningActor && !NetConnection.IsClosingOrClosed();
}

static FNetViewerArray FindViewers(UNetConnection& NetConnection)
{
	FNetViewerArray Viewers;
	Viewers.Emplace(&NetConnection, 0.0f);
	for (UChildConnection* Child : NetConnection.Children)
	{
		if (Child && Child->ViewTarget && Child->OwningActor)
		{
			Viewers.Emplace(Child, 0.0f);
		}
	}
	return Viewers;
}

static bool IsRelevantToAny(const AActor& Actor, const FNetViewerArray& Viewers)
{
	return Viewers.ContainsByPredicate(
		[&](const FNetViewer& Viewer) { return Actor.IsNetRelevantFor(Viewer.InViewer, Viewer.ViewTarget, Viewer.ViewLocation); });
}
}

FZombieCallFilter::FZombieCallFilter(UReplicationGraph& InEngineGraph, FZombieNetConnections& InConnections, FZombieRelevancy& InRelevancy)
	: EngineGraph(InEngineGraph)
	, Connections(InConnections)
	, Relevancy(InRelevancy)
{
}

void FZombieCallFilter::BeginFrame()
{
	MoveClosingConnectionsLast();
	RunningFrame = EngineGraph.GetReplicationGraphFrame();
}

void FZombieCallFilter::MoveClosingConnectionsLast()
{
	int32 OpenCount = 0;
	for (int32 Index = 0; Index < EngineGraph.Connections.Num(); ++Index)
	{
		if (!EngineGraph.Connections[Index]->NetConnection->IsClosingOrClosed())
		{
			EngineGraph.Connections.Swap(Index, OpenCount++);
		}
	}
}

void FZombieCallFilter::Begin(AActor& Actor, const UFunction& Function)
{
	// The graph abandons a multicast at the first closing connection. The list cannot be sorted while it is being walked.
	const bool bIsInFrame = RunningFrame.IsSet() && RunningFrame.GetValue() == EngineGraph.GetReplicationGraphFrame();
	if (!Calls.IsEmpty())
	{
		SetMuted(Calls.Last(), false);
	}
	else if (!bIsInFrame)
	{
		MoveClosingConnectionsLast();
	}
	Calls.AddDefaulted();

	// An abandoned multicast leaves its written arguments behind, and the next call of that function would send those.
	UFunction* Declared = const_cast<UFunction*>(&Function);
	while (Declared->GetSuperFunction())
	{
		Declared = Declared->GetSuperFunction();
	}
	UNetDriver& Driver = *EngineGraph.NetDriver;
	Driver.GetFunctionRepLayout(Declared)->ClearSharedSerializationForRPC();

	// A client that is still loading the map cannot find a placed actor, and would ignore its channel from then on.
	for (const UNetReplicationGraphConnection* Manager : EngineGraph.Connections)
	{
		UNetConnection& NetConnection = *Manager->NetConnection;
		if (ZombieCallFilter::CanListen(NetConnection) && !NetConnection.FindActorChannelRef(&Actor) &&
			!(Actor.GetWorld() == Driver.GetWorld() && Driver.IsLevelInitializedForActor(&Actor, &NetConnection)))
		{
			Mute(NetConnection);
		}
	}
}

void FZombieCallFilter::ChooseByCore(FZombieScheduler& Scheduler, const FZombieNetActor& Entry, const UFunction& Function)
{
	AActor& Actor = Entry.GetActor();
	const bool bIsReliable = Function.HasAnyFunctionFlags(FUNC_NetReliable);
	Scheduler.CatchUpMove(Entry.GetLeader());
	if (!bIsReliable)
	{
		// It waits in the channel for the actor's next send.
		Scheduler.Signal(Entry, ZoptSignal_CHANGED);
	}
	for (UNetReplicationGraphConnection* Manager : EngineGraph.Connections)
	{
		UNetConnection& NetConnection = *Manager->NetConnection;
		FZombieNetConnection* Connection = ZombieCallFilter::CanListen(NetConnection) ? Connections.FindOrAdd(&NetConnection) : nullptr;
		const bool bHears = Connection && !FZombieGraphConnection::Of(Connection)->DroppedCopies.Contains(Actor) &&
			Hears(Scheduler, Entry, *Connection, bIsReliable);
		FConnectionReplicationActorInfo& Info = Manager->ActorInfoMap.FindOrAdd(&Actor);
		// Opening a channel for a multicast is all that the graph still reads this distance for.
		Info.SetCullDistanceSquared(bHears ? 0.0f : ZombieNet::NowhereSquared);
		if (!bHears)
		{
			Mute(NetConnection);
			continue;
		}
		if (Info.Channel && !Info.Channel->Closing)
		{
			continue;
		}
		if (Info.bDormantOnConnection)
		{
			Calls.Last().ActorToFlush = &Actor;
		}
		if (Info.Channel)
		{
			OpenChannel(NetConnection, Actor);
			Info.ActorChannelCloseFrameNum = 0;
		}
		if (!Scheduler.Holds(*Connection, Entry.Handle))
		{
			FZombieDepartures::Begin(*FZombieGraphConnection::Of(Connection), Actor);
		}
	}
}

bool FZombieCallFilter::Hears(
	FZombieScheduler& Scheduler, const FZombieNetActor& Entry, FZombieNetConnection& Connection, bool bIsReliable) const
{
	AActor& Actor = Entry.GetActor();
	UNetConnection& NetConnection = Connection.GetNetConnection();
	const bool bIsOpen = NetConnection.FindActorChannelRef(&Actor) != nullptr;
	const FZombiePairing* Pairing = Connection.Pairings.Find(&Actor);
	if (Pairing && (Pairing->bIsSpent || Pairing->Chosen == EZombieNetVisibility::Hidden))
	{
		return false;
	}
	const bool bIsHeld = Scheduler.Holds(Connection, Entry.Handle);
	if (bIsOpen && bIsReliable && (bIsHeld || !Connection.IsKeptFrom(Entry) || Connection.IsFormerOwnerOf(Entry)))
	{
		return true;
	}
	bool bWaitsToEnter = false;
	if (!bIsOpen && Entry.Handle != ZoptHandle_NULL &&
		Scheduler.Graph.Call(
			&zopt::Graph::waits_to_enter, Scheduler.GetHandle(Connection), Entry.Handle, bIsReliable ? 1u : 0u, bWaitsToEnter) &&
		bWaitsToEnter)
	{
		return false;
	}
	// A replay looks through the other players' eyes, which only its gather knows.
	if (!NetConnection.IsReplay())
	{
		const FNetViewerArray Viewers = ZombieCallFilter::FindViewers(NetConnection);
		const bool bIsShown = Connection.GetVisibility(Actor) == EZombieNetVisibility::Shown;
		// The default driver's multicasts do not ask for a direct owner, as its sends do.
		if (Entry.Class.Rule.bAskIsNetRelevantFor || (Entry.FollowsEngineRelevancy() && Actor.bOnlyRelevantToOwner))
		{
			return ZombieCallFilter::IsRelevantToAny(Actor, Viewers) || (bIsShown && Pairing->Chosen == EZombieNetVisibility::Shown);
		}
		for (const FZombieNetActor* Ancestor = Entry.Placement.Parent; Ancestor; Ancestor = Ancestor->Placement.Parent)
		{
			Relevancy.Ask(*Ancestor, Connection, Viewers);
		}
		if (Relevancy.Ask(Entry, Connection, Viewers))
		{
			return false;
		}
	}
	return (bIsOpen && bIsHeld) || Scheduler.IsRelevant(Connection, Entry.Handle);
}

void FZombieCallFilter::ChooseByEngine(AActor& Actor, const UFunction& Function)
{
	for (const UNetReplicationGraphConnection* Manager : EngineGraph.Connections)
	{
		UNetConnection& NetConnection = *Manager->NetConnection;
		if (!ZombieCallFilter::CanListen(NetConnection) || NetConnection.IsReplay())
		{
			continue;
		}
		const bool bIsOpen = NetConnection.FindActorChannelRef(&Actor) != nullptr;
		if (!(bIsOpen && Function.HasAnyFunctionFlags(FUNC_NetReliable)) &&
			!ZombieCallFilter::IsRelevantToAny(Actor, ZombieCallFilter::FindViewers(NetConnection)))
		{
			Mute(NetConnection);
		}
		else if (!bIsOpen)
		{
			OpenChannel(NetConnection, Actor);
		}
	}
}

void FZombieCallFilter::OpenChannel(UNetConnection& NetConnection, AActor& Actor)
{
	if (UActorChannel* Channel = Cast<UActorChannel>(NetConnection.CreateChannelByName(NAME_Actor, EChannelCreateFlags::OpenedLocally)))
	{
		Channel->SetChannelActor(&Actor, ESetChannelActorFlags::None);
	}
}

void FZombieCallFilter::Mute(UNetConnection& NetConnection)
{
	if (NetConnection.ViewTarget)
	{
		Calls.Last().Muted.Add({&NetConnection, NetConnection.ViewTarget});
		NetConnection.ViewTarget = nullptr;
	}
}

void FZombieCallFilter::SetMuted(const FCall& Call, bool bIsMuted)
{
	for (const FMuted& Muted : Call.Muted)
	{
		Muted.NetConnection->ViewTarget = bIsMuted ? nullptr : Muted.ViewTarget;
	}
}

void FZombieCallFilter::End()
{
	const FCall Call = Calls.Pop(EAllowShrinking::No);
	SetMuted(Call, false);
	// The graph does this only for a channel that it opened, and only if it did not abandon the call.
	if (AActor* Actor = Call.ActorToFlush.Get())
	{
		Actor->FlushNetDormancy();
	}
	if (!Calls.IsEmpty())
	{
		SetMuted(Calls.Last(), true);
	}
}
