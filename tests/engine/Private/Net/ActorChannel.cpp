#include "Engine/ActorChannel.h"

#include "HAL/IConsoleManager.h"
#include "StandInNet.h"

static TAutoConsoleVariable<int32> CVarMaxQueuedCalls(
	TEXT("net.MaxRPCPerNetUpdate"), 2, TEXT("How many calls of one unreliable multicast wait for a send."));
static uint64 LastOpenOrder = 0;

UActorChannel* StandIn::OpenChannel(UNetConnection& Connection, AActor& Actor)
{
	FStandInLink& Link = *Connection.StandIn;
	if (Link.FreeChannels.IsEmpty())
	{
		if (Connection.StandInChannels.Num() == MaxChannels)
		{
			return nullptr;
		}
		UActorChannel* Made = Connection.StandInChannels.Add_GetRef(NewObject<UActorChannel>(&Connection));
		Made->Connection = &Connection;
		Made->StandIn = MakePimpl<FStandInChannelState>();
		Link.FreeChannels.Add(Made);
	}
	UActorChannel* Channel = Link.OpenChannels.Add(&Actor, Link.FreeChannels.Pop());
	*Channel->StandIn = {Actor.StandInNetId, ++LastOpenOrder};
	Channel->Actor = &Actor;
	Channel->RelevantTime = Connection.Driver->GetElapsedTime();
	Channel->OpenAcked = Channel->SpawnAcked = Channel->Closing = Channel->Dormant = Channel->bPendingDormancy = false;
	Link.DormantActors.Remove(Actor.StandInNetId);
	if (Connection.ReplicationConnectionDriver)
	{
		Connection.ReplicationConnectionDriver->NotifyActorChannelAdded(&Actor, Channel);
	}
	return Channel;
}

void StandIn::CleanUpChannel(UActorChannel& Channel)
{
	UNetConnection& Connection = *Channel.Connection;
	if (Connection.ReplicationConnectionDriver)
	{
		Connection.ReplicationConnectionDriver->NotifyActorChannelCleanedUp(&Channel);
	}
	Connection.StandIn->ClosingActors.Remove(Channel.StandIn->NetId);
	Connection.StandIn->FreeChannels.Add(&Channel);
}

static void SendOnChannel(UActorChannel& Channel, FStandInBunch&& Bunch, bool bReliable)
{
	FStandInChannelState& State = *Channel.StandIn;
	Bunch.Channel = &Channel;
	Bunch.NetId = State.NetId;
	Bunch.OpenOrder = State.OpenOrder;
	++State.UnackedBunches;
	if (bReliable)
	{
		Bunch.ReliableSequence = ++State.SentSequence;
		Channel.NumOutRec += Bunch.CountParts();
		if (!Channel.Connection->IsClosingOrClosed() && Channel.NumOutRec >= RELIABLE_BUFFER)
		{
			StandInFailEnsure("the reliable buffer has room", __FILE__, __LINE__, TEXT("%s"), *GetNameSafe(Channel.Actor));
			Channel.Connection->Close();
		}
	}
	StandIn::SendBunch(*Channel.Connection, MoveTemp(Bunch));
}

static void TellWatcher(const UNetConnection& Connection, const AActor& Actor, EStandInChannelEvent Event)
{
	if (const FStandInChannelWatcher& Watcher = Connection.Driver->StandIn->Watcher)
	{
		Watcher(Connection, Actor, Event);
	}
}

static bool MeetsCondition(ELifetimeCondition Condition, bool bIsInitial, bool bIsOwner)
{
	switch (Condition)
	{
	case COND_InitialOnly:
		return bIsInitial;
	case COND_InitialOrOwner:
		return bIsInitial || bIsOwner;
	case COND_OwnerOnly:
	case COND_AutonomousOnly:
		return bIsOwner;
	case COND_SkipOwner:
	case COND_SimulatedOnly:
	case COND_SimulatedOrPhysics:
		return !bIsOwner;
	default:
		return true;
	}
}

/** Stands for a send in benchmarks: every awake actor has moved, and the client answers at once. */
static int64 PretendToReplicate(UActorChannel& Channel)
{
	const bool bIsInitial = !Channel.OpenAcked;
	Channel.OpenAcked = Channel.SpawnAcked = true;
	FStandInLink& Link = *Channel.Connection->StandIn;
	++Link.Totals.Sends;
	Link.Totals.Spawns += bIsInitial;
	if (Channel.bPendingDormancy && !bIsInitial)
	{
		Link.SettledChannels.Add(&Channel);
		return 0;
	}
	const int32 Bits = TypicalUpdateBits + (bIsInitial ? SpawnBits : 0);
	Channel.Connection->QueuedBits += Bits + BunchHeaderBits;
	Link.Totals.Bytes += (Bits + BunchHeaderBits) / 8;
	return Bits;
}

int64 UActorChannel::ReplicateActor()
{
	check(Actor && !Closing);
	const UNetDriver& Driver = *Connection->Driver;
	if (Driver.StandIn->bSkipsSerialization)
	{
		return PretendToReplicate(*this);
	}
	FStandInReplicatedState& Replicated = FStandInReplicatedState::Of(*Actor);
	FStandInChannelState& State = *StandIn;
	const bool bIsInitial = State.SentSequence == 0;
	if (std::exchange(Replicated.ComparedFrame, Driver.ReplicationFrame) != Driver.ReplicationFrame || bIsInitial)
	{
		Replicated.Compare(*Actor);
	}
	Connection->StandIn->Count(State.NetId, &FStandInTraffic::Sends);
	TellWatcher(*Connection, *Actor, bIsInitial ? EStandInChannelEvent::FirstSend : EStandInChannelEvent::Send);
	LastUpdateTime = Driver.GetElapsedTime();

	FStandInBunch Bunch;
	Bunch.bIsOwner = StandIn::ParentOf(Actor->GetNetConnection()) == Connection;
	if (std::exchange(State.bWasOwner, Bunch.bIsOwner) != Bunch.bIsOwner)
	{
		State.SentVersion = 0;
	}
	Bunch.BaseVersion = std::exchange(State.SentVersion, Replicated.Version);
	if (bIsInitial)
	{
		Bunch.Spawn = MakeShared<FStandInSpawn>(FStandInSpawn{Actor->GetClass(), StandIn::LevelNameOf(*Actor),
			FTransform(Actor->GetActorRotation(), Actor->GetActorLocation()), Actor->IsNetStartupActor()});
		Bunch.Bits = SpawnBits;
	}
	for (const FStandInReplicatedState::FSlot& Slot : Replicated.Slots)
	{
		if (Slot.Version > Bunch.BaseVersion && MeetsCondition(Slot.Condition, bIsInitial, Bunch.bIsOwner))
		{
			Bunch.AddField(Slot.Field, Slot.Value, Slot.Bits);
		}
	}
	Bunch.Fields.Append(State.QueuedCalls.Fields);
	Bunch.Bits += std::exchange(State.QueuedCalls.Bits, 0);
	State.QueuedCalls.Fields.Reset();
	State.QueuedFunctions.Reset();

	const int32 Bits = Bunch.Bits;
	if (Bits > 0)
	{
		SendOnChannel(*this, MoveTemp(Bunch), bIsInitial);
	}
	else if (bPendingDormancy && State.UnackedBunches == 0)
	{
		Connection->StandIn->SettledChannels.Add(this);
	}
	return Bits;
}

int64 UActorChannel::Close(EChannelCloseReason Reason)
{
	if (Closing)
	{
		return 0;
	}
	FStandInLink& Link = *Connection->StandIn;
	AActor* Closed = Actor;
	Closing = true;
	Link.OpenChannels.Remove(Closed);
	Link.ClosingActors.Add(StandIn->NetId);
	if (Reason == EChannelCloseReason::Dormancy)
	{
		Dormant = true;
		Link.DormantActors.Add(StandIn->NetId, true);
		if (UReplicationDriver* Graph = Connection->Driver->GetReplicationDriver())
		{
			Graph->NotifyActorFullyDormantForConnection(Closed, Connection);
		}
	}
	if (Connection->ReplicationConnectionDriver)
	{
		Connection->ReplicationConnectionDriver->NotifyActorChannelRemoved(Closed);
	}
	if (Connection->Driver->StandIn->bSkipsSerialization)
	{
		Link.Totals.Destroys += !Dormant;
		Link.ChannelsToCleanUp.Add(this);
		return 0;
	}
	if (!StandIn->QueuedFunctions.IsEmpty())
	{
		Link.Count(StandIn->NetId, &FStandInTraffic::RpcsDropped, StandIn->QueuedFunctions.Num());
	}
	if (Reason == EChannelCloseReason::Relevancy || Reason == EChannelCloseReason::Destroyed)
	{
		TellWatcher(*Connection, *Closed, EStandInChannelEvent::Leave);
	}
	FStandInBunch Bunch;
	Bunch.CloseReason = Reason;
	SendOnChannel(*this, MoveTemp(Bunch), true);
	return BunchHeaderBits;
}

void StandIn::SendDestruction(UNetConnection& Connection, uint64 NetId)
{
	FStandInBunch Bunch;
	Bunch.NetId = NetId;
	Bunch.OpenOrder = ++LastOpenOrder;
	Bunch.CloseReason = EChannelCloseReason::Destroyed;
	Connection.StandIn->DormantActors.Remove(NetId);
	SendBunch(Connection, MoveTemp(Bunch));
}

void StandIn::SendCall(
	UNetConnection& Connection, AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters, bool bImmediately)
{
	FStandInLink& Link = *Connection.StandIn;
	UActorChannel* Channel = Link.OpenChannels.FindRef(&Actor);
	if (!Channel && !Link.ClosingActors.Contains(Actor.StandInNetId) && Connection.ClientHasInitializedLevel(Actor.GetLevel()))
	{
		Channel = OpenChannel(Connection, Actor);
	}
	if (!Channel)
	{
		return Link.Count(Actor.StandInNetId, &FStandInTraffic::RpcsDropped);
	}
	if (Connection.Driver->StandIn->bSkipsSerialization)
	{
		return;
	}
	FStandInChannelState& State = *Channel->StandIn;
	if (State.SentSequence == 0)
	{
		Actor.CallPreReplication(Connection.Driver);
		Channel->ReplicateActor();
	}

	const bool bReliable = Function.HasAnyFunctionFlags(FUNC_NetReliable);
	if (bReliable || bImmediately)
	{
		FStandInBunch Bunch;
		Bunch.bIsOwner = State.bWasOwner;
		Bunch.AddCall(Object, Function, Parameters);
		return SendOnChannel(*Channel, MoveTemp(Bunch), bReliable);
	}
	int32 Waiting = 0;
	for (const auto& Queued : State.QueuedFunctions)
	{
		Waiting += Queued.Key == &Object && Queued.Value == &Function;
	}
	if (Waiting >= CVarMaxQueuedCalls.GetValueOnGameThread())
	{
		return Link.Count(Actor.StandInNetId, &FStandInTraffic::RpcsDropped);
	}
	State.QueuedFunctions.Add({&Object, &Function});
	State.QueuedCalls.AddCall(Object, Function, Parameters);
}
