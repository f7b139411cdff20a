#include "GameFramework/PlayerController.h"
#include "StandInNet.h"

constexpr int32 IrisPacketBytes = 950;
constexpr int32 IrisPacketsPerFrame = 3;
constexpr int32 IrisLongestWholeCallBytes = 256;
constexpr int32 IrisPartBytes = 128;
constexpr int32 IrisPartHeaderBytes = 10;
constexpr double IrisLeaveSeconds = 0.3;

void StandIn::QueueIrisCall(UNetConnection& Connection, AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters)
{
	UActorChannel* Channel = Connection.StandIn->OpenChannels.FindRef(&Actor);
	if (!Channel && !(Connection.Driver->IsLevelInitializedForActor(&Actor, &Connection) && (Channel = OpenChannel(Connection, Actor))))
	{
		return Connection.StandIn->Count(Actor.StandInNetId, &FStandInTraffic::RpcsDropped);
	}
	FStandInQueuedCall& Call = Channel->StandIn->OwnerCalls.AddDefaulted_GetRef();
	Call.Bunch.bIsOwner = true;
	Call.Bunch.AddCall(Object, Function, Parameters);
	Call.bIsReliable = Function.HasAnyFunctionFlags(FUNC_NetReliable);
	Call.QueuedFrame = Connection.Driver->ReplicationFrame;
	const int32 Bytes = FMath::DivideAndRoundUp(Call.Bunch.Bits, 8);
	const int32 PartBytes = Bytes > IrisLongestWholeCallBytes ? IrisPartBytes : Bytes;
	for (int32 Left = Bytes; Left > 0; Left -= PartBytes)
	{
		Call.UnwrittenParts.Add(FMath::Min(Left, PartBytes) + IrisPartHeaderBytes);
	}
}

/** Writes as many parts of an actor's calls as fit, and returns their bytes. A call runs when its last part has arrived. */
static int32 WriteIrisCalls(UActorChannel& Channel, int32 RoomBytes)
{
	UNetConnection& Connection = *Channel.Connection;
	FStandInLink& Link = *Connection.StandIn;
	TArray<FStandInQueuedCall>& Calls = Channel.StandIn->OwnerCalls;
	int32 WrittenBytes = 0;
	while (!Calls.IsEmpty())
	{
		FStandInQueuedCall& Call = Calls[0];
		int32 Bytes = 0;
		while (!Call.UnwrittenParts.IsEmpty() && WrittenBytes + Bytes + Call.UnwrittenParts[0] <= RoomBytes)
		{
			Bytes += Call.UnwrittenParts[0];
			Call.UnwrittenParts.RemoveAt(0);
		}
		WrittenBytes += Bytes;
		if (!Call.UnwrittenParts.IsEmpty() || (Call.bHasLostPart && !Call.bIsReliable))
		{
			Connection.QueuedBits += 8 * Bytes;
			Link.Count(Channel.StandIn->NetId, &FStandInTraffic::Bytes, Bytes);
		}
		if (!Call.UnwrittenParts.IsEmpty())
		{
			Call.bHasLostPart |= Bytes > 0 && FMath::FRand() < Link.Settings.Loss;
			break;
		}
		const int32 WaitedFrames = int32(Connection.Driver->ReplicationFrame - Call.QueuedFrame) - 1;
		Link.Totals.LongestCallWaitFrames = FMath::Max(Link.Totals.LongestCallWaitFrames, WaitedFrames);
		if (!Call.bHasLostPart || Call.bIsReliable)
		{
			Call.Bunch.Bits = FMath::Max(8 * Bytes - BunchHeaderBits, 0);
			StandIn::SendOnChannel(Channel, MoveTemp(Call.Bunch), Call.bIsReliable);
		}
		Calls.RemoveAt(0);
	}
	return WrittenBytes;
}

/** Writes an actor and its components into one packet, and returns the bytes. */
static int32 WriteIrisActor(UActorChannel& Channel)
{
	FStandInChannelState& State = *Channel.StandIn;
	const UNetConnection& Connection = *Channel.Connection;
	const double NowSeconds = Connection.Driver->GetElapsedTime();
	if (State.SentSequence > 0 && (!Channel.OpenAcked || NowSeconds < State.HeldUntilSeconds))
	{
		return 0;
	}
	AActor& Actor = *Channel.Actor;
	int32 Bytes = 0;
	// A lost change is sent again without waiting for a poll.
	if (std::exchange(State.bIsPolled, false) || State.SentSequence == 0 || State.SentVersion < FStandInReplicatedState::Of(Actor).Version)
	{
		if (Actor.NetDormancy > DORM_Awake && !Actor.bOnlyRelevantToOwner)
		{
			Channel.StartBecomingDormant();
		}
		Bytes = int32(Channel.ReplicateActor() / 8);
		const int32 Slots = FStandInReplicatedState::Of(Actor).Slots.Num();
		if (std::exchange(State.CreatedSlots, Slots) != Slots)
		{
			State.HeldUntilSeconds = NowSeconds + 2 * Connection.StandIn->Settings.OneWayLatencySeconds;
		}
	}
	if (Actor.GetTearOff())
	{
		Channel.Close(EChannelCloseReason::TearOff);
	}
	return Channel.Closing ? Bytes : Bytes + WriteIrisCalls(Channel, IrisPacketBytes - Bytes);
}

void StandIn::ReplicateWithIris(UNetConnection& Connection, const TArray<AActor*>& Polled, TFunctionRef<bool(const AActor&)> IsInScope)
{
	FStandInLink& Link = *Connection.StandIn;
	const double NowSeconds = Connection.Driver->GetElapsedTime();
	// Scope is tested in every frame, whether or not an actor is polled.
	TArray<UActorChannel*> Channels;
	for (const auto& Pair : Connection.Driver->StandIn->Actors)
	{
		AActor* Actor = Pair.Key;
		const bool bIsAsleep =
			(Actor->NetDormancy == DORM_Initial && Actor->IsNetStartupActor()) || Link.DormantActors.FindRef(Actor->StandInNetId);
		if (!IsValid(Actor) || !Actor->GetIsReplicated() || !Actor->IsActorInitialized() || bIsAsleep ||
			Link.SentTemporaries.Contains(Actor->StandInNetId) || !Connection.ClientHasInitializedLevel(Actor->GetLevel()))
		{
			continue;
		}
		UActorChannel* Channel = Link.OpenChannels.FindRef(Actor);
		if (IsInScope(*Actor) && (Channel || (!Actor->GetTearOff() && (Channel = OpenChannel(Connection, *Actor)))))
		{
			Channel->RelevantTime = NowSeconds;
		}
		if (Channel && NowSeconds - Channel->RelevantTime < IrisLeaveSeconds)
		{
			Channels.Add(Channel);
		}
		else if (Channel)
		{
			Channel->Close(EChannelCloseReason::Relevancy);
		}
	}
	for (AActor* Actor : Polled)
	{
		if (UActorChannel* Channel = Link.OpenChannels.FindRef(Actor))
		{
			Channel->StandIn->bIsPolled = true;
		}
	}
	if (!Connection.IsNetReady(false))
	{
		++Link.Totals.SaturatedFrames;
		return;
	}

	// The controller goes first, and then whatever has waited longest.
	const auto Rank = [&](const UActorChannel& Channel)
	{ return Channel.Actor == Connection.PlayerController ? -1 : Channel.LastUpdateTime; };
	TArray<TPair<double, UActorChannel*>> Ranked;
	for (UActorChannel* Channel : Channels)
	{
		Ranked.Add({Rank(*Channel), Channel});
	}
	Ranked.Sort([](const auto& A, const auto& B) { return A.Key < B.Key; });
	int32 Bytes = 0;
	for (const auto& Pair : Ranked)
	{
		if (Bytes >= IrisPacketsPerFrame * IrisPacketBytes)
		{
			break;
		}
		Bytes += Pair.Value->Closing ? 0 : WriteIrisActor(*Pair.Value);
	}
}
