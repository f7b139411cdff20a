#include "RepGraph/ZombieSendLoop.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/ActorChannel.h"
#include "Engine/NetDriver.h"
#include "HAL/PlatformMisc.h"
#include "Replication/ZombieActorTable.h"
#include "World/ZombieObservers.h"

FZombieSendLoop::FZombieSendLoop(UReplicationGraph& InEngineGraph, FZombieScheduler& InScheduler, FZombieActorTable& InActors)
	: EngineGraph(InEngineGraph)
	, Scheduler(InScheduler)
	, Actors(InActors)
	, Departures(InEngineGraph, InScheduler)
{
}

void FZombieSendLoop::Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params)
{
	ZOMBIE_PROFILE_SCOPE(Gather);
	Scheduler.Describe(Connection, Params.ClientVisibleLevelNamesRef);
	NowSeconds = EngineGraph.NetDriver->GetElapsedTime();
	NetViewers = Params.Viewers;
	Connection.DroppedCopies.Update(Connection.GetNetConnection());
	CollectViewers(Params);
	Scheduler.Graph.Call(&zopt::Graph::set_focus, Connection.Handle, ZombieBridge::In(Focus));

	Sends.SetNumUninitialized(Scheduler.GetCapacity(), EAllowShrinking::No);
	Leaves.SetNumUninitialized(Scheduler.GetCapacity(), EAllowShrinking::No);
	Gathered = {};
	Gatherer = &Connection;
	Scheduler.Graph.Call(
		&zopt::Graph::gather, Connection.Handle, ZombieBridge::In(Viewers), ZombieBridge::Out(Sends), ZombieBridge::Out(Leaves), Gathered);
	for (const ZoptLeave& Leave : MakeArrayView(Leaves.GetData(), static_cast<int32>(Gathered.leaves)))
	{
		// The engine has closed the channels of a removed actor, whose handle no longer resolves.
		if (const FZombieSendSlot* Slot = Scheduler.Resolve(Leave.actor))
		{
			Departures.Leave(Connection, *Slot->Entry, Leave.reason);
		}
	}
}

void FZombieSendLoop::CollectViewers(const FConnectionGatherActorListParameters& Params)
{
	// Whoever watches a replay may look anywhere.
	const bool bKnowsDirection = !Params.ConnectionManager.NetConnection->IsReplay();
	Viewers.Reset();
	for (const FNetViewer& Viewer : Params.Viewers)
	{
		// The core would refuse the whole gather, controller and all.
		if (!Viewer.ViewLocation.ContainsNaN())
		{
			const APlayerController* Controller = Viewer.Connection ? Viewer.Connection->PlayerController.Get() : nullptr;
			Viewers.Add(
				FZombieObservers::MakeViewer(Viewer.ViewLocation, bKnowsDirection ? Viewer.ViewDir : FVector::ZeroVector, Controller));
		}
	}
	Focus.Reset();
	FZombieGraphConnection::VisitFocus(Params,
		[this](AActor& Actor)
		{
			if (const ZoptHandle Handle = Scheduler.FindHandle(&Actor))
			{
				Focus.AddUnique(Handle);
			}
		});
}

void FZombieSendLoop::Replicate(FZombieGraphConnection& Connection, int64 ReserveBytes, TFunctionRef<void()> SendOtherNodes)
{
	if (Gatherer != &Connection)
	{
		SendOtherNodes();
		return;
	}
	Gatherer = nullptr;
	UNetReplicationGraphConnection& Manager = *Connection.Manager;
	BytesLeft = Gathered.allowed_bytes;
	ZombieBytesLeft = Gathered.allowed_zombie_bytes;
	Outcomes.Reset();

	InfoCache = &Connection.InfoCache;
	InfoCache->Reserve(FMath::Max(Manager.NetConnection->ActorChannelsNum(), static_cast<int32>(Gathered.sends)), Scheduler.GetCapacity());
	for (int32 Index = -3 * SendsPerPrefetchStage; Index < 0; ++Index)
	{
		Prefetch(Manager, Index);
	}
	SendFocus(Connection);
	SendOtherNodes();
	SendDormantTearOffs(Connection);
	SendRest(Connection, ReserveBytes);
	if (!Outcomes.IsEmpty())
	{
		Report(Connection);
	}
	Departures.Update(Connection);
}

void FZombieSendLoop::Report(FZombieGraphConnection& Connection)
{
	// The core takes bytes only with a send. The player's own actors go in nearly every frame, and are no zombie's cost.
	ZoptOutcome& First = Outcomes[0];
	const uint32 OwnBytes = First.bytes;
	if ((Sends[0].flags & ZoptSendFlags_FOCUS) && First.delivery != ZoptDelivery_DROPPED)
	{
		First.bytes += static_cast<uint32>(Connection.UnreportedBytes);
		Connection.UnreportedBytes = 0;
	}
	Scheduler.Graph.Call(&zopt::Graph::report, Connection.Handle, ZombieBridge::In(Outcomes));
	First.bytes = OwnBytes;
}

void FZombieSendLoop::Prefetch(UNetReplicationGraphConnection& Manager, int32 SendIndex)
{
	const auto PrefetchStart = [](const void* Object)
	{
		constexpr int32 CacheLineBytes = 64;
		FPlatformMisc::Prefetch(Object);
		FPlatformMisc::Prefetch(Object, CacheLineBytes);
	};
	const auto Ahead = [&](int32 Stages) -> ZoptHandle
	{
		const uint32 Index = static_cast<uint32>(SendIndex + Stages * SendsPerPrefetchStage);
		return Index < Gathered.sends ? Sends[static_cast<int32>(Index)].actor : ZoptHandle_NULL;
	};
	// Each stage follows the pointers that the one before has fetched.
	if (const ZoptHandle Handle = Ahead(3))
	{
		FPlatformMisc::Prefetch(Scheduler.GetSlotAddress(Handle));
		FPlatformMisc::Prefetch(InfoCache->GetLineAddress(Handle));
	}
	if (const FZombieSendSlot* Slot = Scheduler.Resolve(Ahead(2)))
	{
		const FZombieInfoCache::FLine Line = InfoCache->FindOrAdd(Manager.ActorInfoMap, *Slot);
		FPlatformMisc::Prefetch(Line.Info);
		FPlatformMisc::Prefetch(Line.Info, sizeof(*Line.Info) - 1);
		PrefetchStart(Slot->Actor);
		PrefetchStart(Line.GlobalInfo);
	}
	if (const FZombieSendSlot* Slot = Scheduler.Resolve(Ahead(1)))
	{
		PrefetchStart(InfoCache->FindOrAdd(Manager.ActorInfoMap, *Slot).Info->Channel);
	}
}

void FZombieSendLoop::SendFocus(FZombieGraphConnection& Connection)
{
	// They go even on a full link.
	while (Outcomes.Num() < static_cast<int32>(Gathered.sends) && (Sends[Outcomes.Num()].flags & ZoptSendFlags_FOCUS))
	{
		Outcomes.Add(Send(Connection, Sends[Outcomes.Num()]));
	}
}

void FZombieSendLoop::SendRest(FZombieGraphConnection& Connection, int64 ReserveBytes)
{
	ZOMBIE_PROFILE_SCOPE(Send);
	UNetReplicationGraphConnection& Manager = *Connection.Manager;
	for (int32 Index = Outcomes.Num(); Index < static_cast<int32>(Gathered.sends) && BytesLeft > 0; ++Index)
	{
		const ZoptDueActor& Due = Sends[Index];
		const bool bIsRestReserved = ReserveBytes > 0 && !(Due.flags & ZoptSendFlags_URGENT) && Connection.GetFreeBytes() <= ReserveBytes;
		if (bIsRestReserved || !EngineGraph.IsConnectionReady(Manager.NetConnection))
		{
			EngineGraph.NotifyConnectionSaturated(Manager);
			return;
		}
		Prefetch(Manager, Index);
		const bool bIsOverShare = (Due.flags & ZoptSendFlags_ZOMBIE) && ZombieBytesLeft <= 0;
		Outcomes.Add(bIsOverShare ? ZoptOutcome{ZoptDelivery_DROPPED, 0} : Send(Connection, Due));
	}
}

bool FZombieSendLoop::IsRefused(FZombieGraphConnection& Connection, const FZombieSendSlot& Slot, UActorChannel* Channel)
{
	if (Channel)
	{
		// Only the default driver uses this field, for the same purpose.
		if (NowSeconds - Channel->RelevantTime <= ZombieNet::RelevancyPeriodSeconds)
		{
			return false;
		}
		Channel->RelevantTime = NowSeconds;
	}
	if (!Slot.Entry->Placement.bIsAutomatic || FZombieRelevancy::IsPlainlyRelevant(*Slot.Actor, NetViewers) || Focus.Contains(Slot.Handle))
	{
		return false;
	}
	const EZombieNetVisibility Before = Connection.GetVisibility(*Slot.Actor);
	if (Actors.GetRelevancy().Ask(*Slot.Entry, Connection, NetViewers))
	{
		// The other connections would each spend an enter to find the same.
		Actors.GetRelevancy().Queue(*Slot.Entry);
	}
	// One that is no longer shown may be out of range, which the next gather will tell.
	const EZombieNetVisibility After = Connection.GetVisibility(*Slot.Actor);
	return After == EZombieNetVisibility::Hidden || (After == EZombieNetVisibility::ByRoute && Before == EZombieNetVisibility::Shown);
}

ZoptOutcome FZombieSendLoop::Send(FZombieGraphConnection& Connection, const ZoptDueActor& Due)
{
	// Game code ran during the earlier sends, and may have destroyed this actor.
	const FZombieSendSlot* Slot = Scheduler.Resolve(Due.actor);
	if (!Slot || !IsActorValidForReplication(Slot->Actor))
	{
		return {ZoptDelivery_DROPPED, 0};
	}
	AActor* const Actor = Slot->Actor;
	if (!Actor->GetIsReplicated())
	{
		Actors.MarkStale(Actor);
		return {ZoptDelivery_DROPPED, 0};
	}

	const uint32 Frame = EngineGraph.GetReplicationGraphFrame();
	UNetReplicationGraphConnection& Manager = *Connection.Manager;
	const FZombieInfoCache::FLine Line = InfoCache->FindOrAdd(Manager.ActorInfoMap, *Slot);
	FConnectionReplicationActorInfo& Info = *Line.Info;
	Info.ActorChannelCloseFrameNum = 0;
	if (Info.bDormantOnConnection)
	{
		return {ZoptDelivery_SETTLED, 0};
	}
	if (Info.LastRepFrameNum == Frame)
	{
		// Another node has sent it, as a view target. Or this is frame 0, in which the engine sends nothing.
		return {static_cast<ZoptDelivery>(Frame > 0 && Info.Channel ? ZoptDelivery_SENT : ZoptDelivery_DROPPED), 0};
	}

	if (Connection.DroppedCopies.Contains(*Actor) || IsRefused(Connection, *Slot, Info.Channel) ||
		(ZombieNet::CallPreReplication(EngineGraph, *Actor, *Line.GlobalInfo) && !Scheduler.Resolve(Due.actor)))
	{
		return {ZoptDelivery_DROPPED, 0};
	}

	// The engine has one flag for all connections, but partial dormancy is decided for each. The game may have woken it since the gather.
	Line.GlobalInfo->bWantsToBeDormant = (Due.flags & ZoptSendFlags_DORMANT) && Actor->NetDormancy > DORM_Awake;
	UNetConnection& NetConnection = *Manager.NetConnection;
	const int64 BitsBefore = NetConnection.QueuedBits + NetConnection.SendBuffer.GetNumBits();
	const int64 PayloadBits = EngineGraph.ReplicateSingleActor(Actor, Info, *Line.GlobalInfo, Manager.ActorInfoMap, Manager, Frame);
	const int64 BitsWithHeaders = NetConnection.QueuedBits + NetConnection.SendBuffer.GetNumBits() - BitsBefore;
	const int64 Bytes = (FMath::Max(PayloadBits, BitsWithHeaders) + 7) / 8;
	BytesLeft -= Bytes;
	ZombieBytesLeft -= (Due.flags & ZoptSendFlags_ZOMBIE) ? Bytes : 0;

	// If the actor destroyed itself, its info went with it. With a closing channel or none to be had, nothing was sent.
	if (!Scheduler.Resolve(Due.actor) || Info.LastRepFrameNum != Frame || !Info.Channel)
	{
		return {ZoptDelivery_DROPPED, 0};
	}
	if (const FZombieNetActor* Entry = (Due.flags & ZoptSendFlags_ENTER) ? Scheduler.Resolve(Due.actor)->Entry : nullptr;
		Entry && Entry->Class.bIsTemporary)
	{
		Connection.Pairings.FindOrAdd(Actor).bIsSpent = true;
		Scheduler.SetRelation(Connection, *Entry);
	}
	return {static_cast<ZoptDelivery>(Bytes > 0 ? ZoptDelivery_SENT : ZoptDelivery_UNCHANGED), static_cast<uint32>(Bytes)};
}

void FZombieSendLoop::SendDormantTearOffs(FZombieGraphConnection& Connection)
{
	UNetReplicationGraphConnection& Manager = *Connection.Manager;
	for (int32 Index = Connection.DormantTearOffs.Num() - 1; Index >= 0; --Index)
	{
		AActor* Actor = Connection.DormantTearOffs[Index].Get();
		FGlobalActorReplicationInfo* GlobalInfo =
			IsActorValidForReplication(Actor) ? EngineGraph.GetGraphGlobals()->GlobalActorReplicationInfoMap->Find(Actor) : nullptr;
		FConnectionReplicationActorInfo* Info = GlobalInfo ? Manager.ActorInfoMap.Find(Actor) : nullptr;
		if (Info && Info->Channel && Info->Channel->Closing)
		{
			continue;
		}
		Connection.DormantTearOffs.RemoveAtSwap(Index, EAllowShrinking::No);
		if (Info && (!ZombieNet::CallPreReplication(EngineGraph, *Actor, *GlobalInfo) || IsActorValidForReplication(Actor)))
		{
			Manager.NetConnection->FlushDormancy(Actor);
			GlobalInfo->bWantsToBeDormant = false;
			Info->bDormantOnConnection = false;
			Info->bTearOff = true;
			EngineGraph.ReplicateSingleActor(
				Actor, *Info, *GlobalInfo, Manager.ActorInfoMap, Manager, EngineGraph.GetReplicationGraphFrame());
		}
	}
}
