#include "RepGraph/ZombieDepartures.h"

#include "Engine/ActorChannel.h"
#include "Engine/NetDriver.h"

FZombieDepartures::FZombieDepartures(UReplicationGraph& InEngineGraph, FZombieScheduler& InScheduler)
	: EngineGraph(InEngineGraph)
	, Scheduler(InScheduler)
{
}

void FZombieDepartures::Leave(FZombieGraphConnection& Connection, const FZombieNetActor& Entry, ZoptLeaveReason Reason) const
{
	AActor& Actor = Entry.GetActor();
	FConnectionReplicationActorInfo* Info = Connection.Manager->ActorInfoMap.Find(&Actor);
	if (!Info)
	{
		return;
	}
	if (Reason == ZoptLeaveReason_LEVEL_UNLOADED)
	{
		Close(Connection, Entry);
		// The engine clears this when the level returns, but not for a partly dormant actor.
		Info->bDormantOnConnection = false;
		return;
	}
	const bool bIsOpen = Info->Channel && !Info->Channel->Closing;
	const bool bWantsToSleep = Entry.GetDormancy() > DORM_Awake && Entry.KeepsDormantCopies();
	const bool bIsKeptFrom = Connection.IsKeptFrom(Entry);
	if (bIsOpen && (bIsKeptFrom ? Connection.IsFormerOwnerOf(Entry) : Actor.IsNetStartupActor() || bWantsToSleep))
	{
		Begin(Connection, Actor);
	}
	else if (bIsOpen || bIsKeptFrom || !(Reason == ZoptLeaveReason_KEEP_DORMANT_COPY || (bWantsToSleep && Info->bDormantOnConnection)))
	{
		Close(Connection, Entry);
	}
}

void FZombieDepartures::Begin(FZombieGraphConnection& Connection, const AActor& Actor)
{
	const double NowSeconds = Connection.GetNetConnection().Driver->GetElapsedTime();
	Connection.Departures.Add(&Actor, {NowSeconds, NowSeconds});
}

void FZombieDepartures::BeginOverdue(FZombieGraphConnection& Connection, const AActor& Actor)
{
	const UNetDriver& Driver = *Connection.GetNetConnection().Driver;
	Connection.Departures.Add(&Actor, {Driver.GetElapsedTime() - 2.0 * Driver.RelevantTimeout, Driver.GetElapsedTime()});
}

void FZombieDepartures::Update(FZombieGraphConnection& Connection)
{
	// Game code runs in a send, and may begin more departures.
	const double NowSeconds = EngineGraph.NetDriver->GetElapsedTime();
	Due.Reset();
	for (const auto& Pair : Connection.Departures)
	{
		if (Pair.Value.NextSeconds <= NowSeconds)
		{
			Due.Add(Pair.Key);
		}
	}
	for (const TObjectKey<AActor>& Key : Due)
	{
		const FZombieSendSlot* Slot = Scheduler.Resolve(Scheduler.FindHandle(Key.ResolveObjectPtr()));
		if (Scheduler.IsWorking() && !(Slot && Advance(Connection, *Slot->Entry, Connection.Departures.FindChecked(Key))))
		{
			Connection.Departures.Remove(Key);
		}
	}
}

bool FZombieDepartures::Advance(FZombieGraphConnection& Connection, const FZombieNetActor& Entry, FZombieDeparture& Departure) const
{
	const FConnectionReplicationActorInfo* Info = Connection.Manager->ActorInfoMap.Find(&Entry.GetActor());
	if (!Info || Scheduler.Holds(Connection, Entry.Handle))
	{
		return false;
	}
	const double NowSeconds = EngineGraph.NetDriver->GetElapsedTime();
	if (Scheduler.IsRelevant(Connection, Entry.Handle))
	{
		// It waits for its turn to enter.
		Departure = {NowSeconds, NowSeconds + ZombieNet::RelevancyPeriodSeconds};
		return true;
	}
	const bool bIsOpen = Info->Channel && !Info->Channel->Closing;
	const double EndSeconds = Departure.BeganSeconds + EngineGraph.NetDriver->RelevantTimeout;
	if (!bIsOpen || NowSeconds >= EndSeconds)
	{
		if (bIsOpen || (Info->bDormantOnConnection && !Entry.KeepsDormantCopies()))
		{
			Close(Connection, Entry);
		}
		return false;
	}
	if (EngineGraph.IsConnectionReady(&Connection.GetNetConnection()))
	{
		// The engine repairs a lost update, and lets a channel sleep, only within a later send. The gaps between them double.
		const double GapSeconds =
			FMath::Max(NowSeconds - Departure.BeganSeconds, static_cast<double>(Connection.GetNetConnection().AvgLag));
		Departure.NextSeconds = FMath::Min(NowSeconds + GapSeconds, EndSeconds);
		SendLast(Connection, Entry);
	}
	return true;
}

void FZombieDepartures::SendLast(FZombieGraphConnection& Connection, const FZombieNetActor& Entry) const
{
	AActor& Actor = Entry.GetActor();
	const FZombiePairing* Pairing = Connection.Pairings.Find(&Actor);
	const bool bHasHadLastSends = Pairing && Pairing->GetVisibility() == EZombieNetVisibility::Hidden;
	UNetReplicationGraphConnection& Manager = *Connection.Manager;
	FConnectionReplicationActorInfo& Info = Manager.ActorInfoMap.FindOrAdd(&Actor);
	const uint32 Frame = EngineGraph.GetReplicationGraphFrame();
	if (bHasHadLastSends || Connection.IsKeptFrom(Entry) || Info.LastRepFrameNum == Frame || !Actor.GetIsReplicated() ||
		!IsActorValidForReplication(&Actor))
	{
		return;
	}
	FGlobalActorReplicationInfo& GlobalInfo = FZombieGraphActor::Of(Entry).GlobalInfo;
	const bool bMaySleep = Entry.GetDormancy() == DORM_DormantPartial ? Pairing && Pairing->bIsDormant : Entry.GetDormancy() > DORM_Awake;
	const ZoptHandle Handle = Entry.Handle;
	if (ZombieNet::CallPreReplication(EngineGraph, Actor, GlobalInfo) && !Scheduler.Resolve(Handle))
	{
		return;
	}
	GlobalInfo.bWantsToBeDormant = bMaySleep && Actor.NetDormancy > DORM_Awake;
	Info.bDormantOnConnection = false;
	EngineGraph.ReplicateSingleActor(&Actor, Info, GlobalInfo, Manager.ActorInfoMap, Manager, Frame);
}

void FZombieDepartures::Close(FZombieGraphConnection& Connection, const FZombieNetActor& Entry) const
{
	AActor& Actor = Entry.GetActor();
	// An actor that was placed in the level stays on the client whatever we do.
	if (Actor.IsNetStartupActor())
	{
		return;
	}
	FConnectionReplicationActorInfo& Info = Connection.Manager->ActorInfoMap.FindOrAdd(&Actor);
	if (Info.Channel && !Info.Channel->Closing)
	{
		// The engine's close pass, later in this frame, does the rest. It takes 0 as never.
		Info.ActorChannelCloseFrameNum = FMath::Max(EngineGraph.GetReplicationGraphFrame(), 1u);
		return;
	}
	Connection.Manager->NotifyAddDormantDestructionInfo(&Actor);
	Connection.DroppedCopies.Add(Connection.GetNetConnection(), Actor);
	Info.bDormantOnConnection = false;
	// A woken actor has left the connection a record of what its copy holds, and the next spawn would skip those fast-array items.
	// Saying that this is for travel keeps a replay from recording a destruction.
	Connection.GetNetConnection().NotifyActorDestroyed(&Actor, /* IsSeamlessTravel */ true);
}
