#include "Engine/ActorChannel.h"

#include "HAL/IConsoleManager.h"
#include "StandInNet.h"

static TAutoConsoleVariable<int32> CVarMaxQueuedCalls(
	TEXT("net.MaxRPCPerNetUpdate"), 2, TEXT("How many calls of one unreliable multicast wait for a send."));
static uint64 LastOpenOrder = 0;

UChannel* UNetConnection::CreateChannelByName(const FName& ChName, EChannelCreateFlags CreateFlags)
{
	if (StandIn->FreeChannels.IsEmpty())
	{
		if (StandInChannels.Num() == MaxChannels)
		{
			return nullptr;
		}
		UActorChannel* Made = StandInChannels.Add_GetRef(NewObject<UActorChannel>(this));
		Made->Connection = this;
		Made->StandIn = MakePimpl<FStandInChannelState>();
		StandIn->FreeChannels.Add(Made);
	}
	UActorChannel* Channel = StandIn->FreeChannels.Pop();
	Channel->RelevantTime = Driver->GetElapsedTime();
	Channel->OpenAcked = Channel->SpawnAcked = Channel->Closing = Channel->Dormant = Channel->bPendingDormancy = false;
	return Channel;
}

void UActorChannel::SetChannelActor(AActor* InActor, ESetChannelActorFlags Flags)
{
	FStandInLink& Link = *Connection->StandIn;
	checkf(!Link.OpenChannels.Contains(InActor), TEXT("%s has an open channel already"), *InActor->GetName());
	Link.OpenChannels.Add(InActor, this);
	Actor = InActor;
	*StandIn = {Actor->StandInNetId, ++LastOpenOrder};
	Link.WakeVersions.RemoveAndCopyValue(Actor->StandInNetId, StandIn->DeltaBaseVersion);
	Link.DormantActors.Remove(Actor->StandInNetId);
	if (Connection->ReplicationConnectionDriver)
	{
		Connection->ReplicationConnectionDriver->NotifyActorChannelAdded(Actor, this);
	}
}

UActorChannel* StandIn::OpenChannel(UNetConnection& Connection, AActor& Actor)
{
	auto* Channel = static_cast<UActorChannel*>(Connection.CreateChannelByName(NAME_Actor, EChannelCreateFlags::OpenedLocally));
	if (Channel)
	{
		Channel->SetChannelActor(&Actor, ESetChannelActorFlags::None);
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
	Connection.StandIn->FreeChannels.Add(&Channel);
}

void StandIn::SendOnChannel(UActorChannel& Channel, FStandInBunch&& Bunch, bool bReliable)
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
		const uint32 KnownVersion = FMath::Max(Bunch.BaseVersion, Slot.bIsDeltaSerialized ? State.DeltaBaseVersion : 0);
		if (Slot.Version > KnownVersion && MeetsCondition(Slot.Condition, bIsInitial, Bunch.bIsOwner))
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
		StandIn::SendOnChannel(*this, MoveTemp(Bunch), bIsInitial);
	}
	else if (bPendingDormancy && State.UnackedBunches == 0)
	{
		Connection->StandIn->SettledChannels.Add(this);
	}
	if (Actor->bNetTemporary)
	{
		Connection->StandIn->SentTemporaries.Add(State.NetId);
		Close(EChannelCloseReason::Destroyed);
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
	if (Reason == EChannelCloseReason::Dormancy)
	{
		ensureMsgf(Closed->NetDormancy > DORM_Awake, TEXT("A channel fell asleep on an actor that is awake"));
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
	StandIn::SendOnChannel(*this, MoveTemp(Bunch), true);
	return BunchHeaderBits;
}

void StandIn::SendDestruction(UNetConnection& Connection, uint64 NetId, EChannelCloseReason Reason)
{
	FStandInBunch Bunch;
	Bunch.NetId = NetId;
	Bunch.OpenOrder = ++LastOpenOrder;
	Bunch.CloseReason = Reason;
	Bunch.Bits = DestructionBits;
	Connection.StandIn->DormantActors.Remove(NetId);
	SendBunch(Connection, MoveTemp(Bunch));
}

void StandIn::SendCall(
	UNetConnection& Connection, AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters, bool bImmediately)
{
	FStandInLink& Link = *Connection.StandIn;
	UActorChannel* Channel = Link.OpenChannels.FindRef(&Actor);
	if (!Channel && Connection.Driver->IsLevelInitializedForActor(&Actor, &Connection))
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
	if (Channel->Closing)
	{
		return;
	}

	const FRepLayout* Layout = Connection.Driver->StandIn->FunctionLayouts.FindRef(&Function).Get();
	const bool bReliable = Function.HasAnyFunctionFlags(FUNC_NetReliable);
	if (bReliable || bImmediately)
	{
		FStandInBunch Bunch;
		Bunch.bIsOwner = State.bWasOwner;
		Bunch.AddCall(Object, Function, Parameters, Layout);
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
	State.QueuedCalls.AddCall(Object, Function, Parameters, Layout);
}
