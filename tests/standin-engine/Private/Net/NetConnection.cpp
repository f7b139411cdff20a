#include "Engine/NetConnection.h"

#include "GameFramework/PlayerController.h"
#include "GameFramework/PlayerState.h"
#include "StandInNet.h"

FName StandIn::LevelNameOf(const AActor& Actor)
{
	const ULevel* Level = Actor.GetLevel();
	return !Level || Level->IsPersistentLevel() ? FName() : Level->GetOutermost()->GetFName();
}

UNetConnection* StandIn::ParentOf(UNetConnection* Connection)
{
	return Connection && Connection->GetUChildConnection() ? Connection->GetUChildConnection()->Parent.Get() : Connection;
}

bool StandIn::RefreshViewTargets(UNetConnection& Connection)
{
	for (UChildConnection* Child : Connection.Children)
	{
		RefreshViewTargets(*Child);
	}
	Connection.ViewTarget = IsValid(Connection.PlayerController) ? Connection.PlayerController->GetViewTarget() : nullptr;
	return !Connection.IsClosingOrClosed() && Connection.ViewTarget &&
		Connection.Driver->GetElapsedTime() >= ParentOf(&Connection)->StandIn->MapLoadedSeconds;
}

void StandIn::AddViewers(UNetConnection& Connection, TArray<FNetViewer, TInlineAllocator<4>>& OutViewers)
{
	if (Connection.ViewTarget)
	{
		OutViewers.Emplace(&Connection, 0.f);
	}
	for (UChildConnection* Child : Connection.Children)
	{
		AddViewers(*Child, OutViewers);
	}
}

int32 UNetConnection::IsNetReady(bool Saturate)
{
	if (Saturate)
	{
		QueuedBits = -int32(SendBuffer.GetNumBits());
	}
	return QueuedBits + SendBuffer.GetNumBits() <= 0;
}

bool UNetConnection::ClientHasInitializedLevel(const ULevel* TestLevel) const
{
	return !TestLevel || TestLevel->IsPersistentLevel() || ClientVisibleLevelNames.Contains(TestLevel->GetOutermost()->GetFName());
}

UActorChannel* UNetConnection::FindActorChannelRef(const TWeakObjectPtr<AActor>& Actor)
{
	// Iris has no actor channels. Those that stand for its objects here cannot be found.
	return StandIn && !Driver->IsUsingIrisReplication() ? StandIn->OpenChannels.FindRef(Actor.Get()) : nullptr;
}

void UNetConnection::FlushDormancy(AActor* Actor)
{
	if (bool* bStillDormant = StandIn->DormantActors.Find(Actor->StandInNetId); bStillDormant && std::exchange(*bStillDormant, false))
	{
		StandIn->WakeVersions.Add(Actor->StandInNetId, FStandInReplicatedState::Of(*Actor).Version);
	}
	if (UActorChannel* Channel = StandIn->OpenChannels.FindRef(Actor))
	{
		Channel->bPendingDormancy = false;
	}
}

void UNetConnection::NotifyActorDestroyed(AActor* Actor, bool IsSeamlessTravel)
{
	StandIn->WakeVersions.Remove(Actor->StandInNetId);
}

void UNetConnection::AddDestructionInfo(FActorDestructionInfo* DestructionInfo)
{
	// A graph's connection ignores those of levels that the client lacks. They are added again when it loads one.
	const FName LevelName = DestructionInfo->StreamingLevelName;
	if (!ReplicationConnectionDriver || LevelName.IsNone() || ClientVisibleLevelNames.Contains(LevelName))
	{
		StandIn->Destructions.AddUnique(DestructionInfo);
	}
}

void UNetConnection::RemoveDestructionInfo(FActorDestructionInfo* DestructionInfo)
{
	StandIn->Destructions.RemoveSingleSwap(DestructionInfo);
}

void StandIn::AddPastDestructions(UNetConnection& Connection, TOptional<FName> LevelName)
{
	for (const auto& [Guid, Info] : Connection.Driver->DestroyedStartupOrDormantActors)
	{
		if (Guid.IsStatic() && Info->StreamingLevelName == LevelName.Get(Info->StreamingLevelName))
		{
			Connection.AddDestructionInfo(Info.Get());
		}
	}
}

FNetworkGUID StandIn::GuidOf(const AActor& Actor)
{
	FNetworkGUID Guid;
	Guid.StandInNetId = Actor.StandInNetId;
	Guid.bStandInIsStatic = Actor.IsNetStartupActor();
	return Guid;
}

int32 UNetConnection::ActorChannelsNum() const
{
	return StandIn ? StandIn->OpenChannels.Num() : 0;
}

void StandIn::SendBunch(UNetConnection& Connection, FStandInBunch&& Bunch)
{
	const int32 Bits = Bunch.Bits + BunchHeaderBits;
	if (Connection.SendBuffer.Num + Bits > MaxPacketBits)
	{
		Connection.FlushNet();
	}
	Connection.SendBuffer.Num += Bits;
	Connection.StandIn->Count(Bunch.NetId, &FStandInTraffic::Bytes, (Bits + 4) / 8);
	Connection.StandIn->Unflushed.Add(MoveTemp(Bunch));
}

void UNetConnection::FlushNet(bool bIgnoreSimulation)
{
	if (SendBuffer.Num == 0)
	{
		return;
	}
	const int32 HeaderBits = 8 * PacketOverhead * int32(FMath::DivideAndRoundUp<int64>(SendBuffer.Num, MaxPacketBits));
	const int32 Bits = int32(std::exchange(SendBuffer.Num, 0)) + HeaderBits;
	++OutPacketId;
	QueuedBits += bReplay ? 0 : Bits;
	StandIn->Totals.Bytes += HeaderBits / 8;
	const FStandInLinkSettings& Settings = StandIn->Settings;
	const double JitterSeconds = Settings.JitterSeconds > 0 ? Settings.JitterSeconds * FMath::FRand() : 0;
	const double ArrivalSeconds = Driver->GetElapsedTime() + Settings.OneWayLatencySeconds + JitterSeconds;
	StandIn->InFlight.Add({ArrivalSeconds, ArrivalSeconds + Settings.OneWayLatencySeconds,
		Settings.Loss > 0 && FMath::FRand() < Settings.Loss, false, MoveTemp(StandIn->Unflushed)});
}

void UNetConnection::Tick(float DeltaSeconds)
{
	DeltaSeconds += std::exchange(StandIn->SkippedSeconds, 0.f);
	if (!bReplay && Driver->MaxNetTickRate > 0 && DeltaSeconds < 1.f / float(Driver->MaxNetTickRate))
	{
		StandIn->SkippedSeconds = DeltaSeconds;
		return;
	}
	for (UActorChannel* Channel : std::exchange(StandIn->SettledChannels, {}))
	{
		if (Channel->bPendingDormancy)
		{
			Channel->Close(EChannelCloseReason::Dormancy);
		}
	}
	FlushNet();
	AvgLag = float(2 * StandIn->Settings.OneWayLatencySeconds + StandIn->Settings.JitterSeconds / 2);
	if (PlayerController && PlayerController->PlayerState)
	{
		PlayerController->PlayerState->ExactPing = AvgLag * 1000;
	}
	const int32 EarnedBits = int32(CurrentNetSpeed * 8.0 * FMath::Min(DeltaSeconds, 1.f / Driver->GetNetServerMaxTickRate()));
	QueuedBits = FMath::Max(QueuedBits - EarnedBits, -2 * EarnedBits);
}

void StandIn::SendToServer(UNetConnection& Connection, TFunction<void()> Deliver)
{
	Connection.StandIn->ToServer.Add(
		{Connection.Driver->GetElapsedTime() + Connection.StandIn->Settings.OneWayLatencySeconds, MoveTemp(Deliver)});
}

static void ReceiveAnswer(UNetConnection& Connection, FStandInBunch& Bunch)
{
	if (!Bunch.bDelivered && Bunch.IsReliable())
	{
		return StandIn::SendBunch(Connection, MoveTemp(Bunch));
	}
	UActorChannel* Channel = Bunch.Channel;
	if (!Channel)
	{
		return;
	}
	FStandInChannelState& State = *Channel->StandIn;
	if (!Bunch.bDelivered)
	{
		State.SentVersion = FMath::Min(State.SentVersion, Bunch.BaseVersion);
	}
	if (Bunch.IsReliable())
	{
		Channel->NumOutRec -= Bunch.CountParts();
	}
	if (Bunch.Spawn)
	{
		Channel->OpenAcked = Channel->SpawnAcked = true;
	}
	if (--State.UnackedBunches == 0 && Channel->Closing)
	{
		StandIn::CleanUpChannel(*Channel);
	}
}

void StandIn::ReceiveOnServer(UNetConnection& Connection)
{
	FStandInLink& Link = *Connection.StandIn;
	const double NowSeconds = Connection.Driver->GetElapsedTime();
	for (UActorChannel* Channel : std::exchange(Link.ChannelsToCleanUp, {}))
	{
		CleanUpChannel(*Channel);
	}
	if (!Link.ClientWorld)
	{
		ReceiveOnClient(Connection);
	}
	while (!Link.InFlight.IsEmpty() && Link.InFlight[0].bArrived && Link.InFlight[0].AckSeconds <= NowSeconds)
	{
		FStandInPacket Packet = MoveTemp(Link.InFlight[0]);
		Link.InFlight.RemoveAt(0);
		// Also for a lost packet, since the engine learns of a loss only from the acknowledgement of a later one.
		++Connection.OutAckPacketId;
		Connection.OutTotalPacketsLost += Packet.bLost;
		for (FStandInBunch& Bunch : Packet.Bunches)
		{
			ReceiveAnswer(Connection, Bunch);
		}
	}
	while (!Link.ToServer.IsEmpty() && Link.ToServer[0].Key <= NowSeconds)
	{
		const TFunction<void()> Deliver = MoveTemp(Link.ToServer[0].Value);
		Link.ToServer.RemoveAt(0);
		Deliver();
	}
}
