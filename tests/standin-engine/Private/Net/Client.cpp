#include "GameFramework/GameStateBase.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "StandInNet.h"

static AActor* SpawnCopy(FStandInLink& Link, const FStandInBunch& Bunch)
{
	UWorld& World = *Link.ClientWorld;
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = World.StandInFindLevel(Bunch.Spawn->LevelName);
	if (!Parameters.OverrideLevel)
	{
		return nullptr;
	}
	AActor* Actor = World.StandInCreateActor(Bunch.Spawn->Class, Bunch.Spawn->Transform, Parameters, Bunch.NetId);
	Actor->Role = ROLE_SimulatedProxy;
	Actor->bReplicates = true;
	if (APlayerController* Controller = Cast<APlayerController>(Actor); Controller && Bunch.bIsOwner)
	{
		Controller->Player = NewObject<UPlayer>();
		Controller->Player->PlayerController = Controller;
	}
	Actor->StandInInitialize();
	World.OnActorSpawned.Broadcast(Actor);
	Link.Count(Bunch.NetId, &FStandInTraffic::Spawns);
	return Actor;
}

static void CloseCopy(FStandInLink& Link, AActor& Actor, const FStandInBunch& Bunch)
{
	const EChannelCloseReason Reason = *Bunch.CloseReason;
	if (Reason == EChannelCloseReason::TearOff)
	{
		Actor.bTearOff = true;
		Actor.Role = ROLE_Authority;
		Actor.TornOff();
	}
	else if (Reason == EChannelCloseReason::Dormancy)
	{
		Actor.NetDormancy = DORM_DormantAll;
	}
	else if (!Actor.bNetTemporary && (Reason == EChannelCloseReason::Destroyed || !Actor.IsNetStartupActor()))
	{
		Link.Count(Bunch.NetId, &FStandInTraffic::Destroys);
		Actor.Destroy(true);
	}
}

static void ApplyBunch(FStandInLink& Link, const FStandInBunch& Bunch)
{
	AActor* Actor = Link.ClientWorld->StandInActorsByNetId.FindRef(Bunch.NetId);
	if (!Actor && Bunch.Spawn && !Bunch.Spawn->bIsPlaced)
	{
		Actor = SpawnCopy(Link, Bunch);
	}
	if (!IsValid(Actor) || Actor->GetTearOff())
	{
		return;
	}
	uint64& NewestOpenOrder = FStandInReplicatedState::Of(*Actor).OpenOrder;
	// News of a destruction is in no order with the actor's channels, and takes whichever copy it finds.
	if (Bunch.Channel && Bunch.OpenOrder < NewestOpenOrder)
	{
		return;
	}
	NewestOpenOrder = Bunch.OpenOrder;
	if (Bunch.CloseReason)
	{
		return CloseCopy(Link, *Actor, Bunch);
	}
	Actor->NetDormancy = DORM_Awake;
	Actor->Role = Bunch.bIsOwner && (Actor->IsA<APawn>() || Actor->IsA<AController>()) ? ROLE_AutonomousProxy : ROLE_SimulatedProxy;
	StandIn::ApplyFields(Link, *Actor, Bunch.Fields);
}

/** Returns whether the client accepts the bunch. Reliable ones are applied in their channel's order. */
static bool ReceiveBunch(FStandInLink& Link, const FStandInBunch& Bunch, double NowSeconds)
{
	if (Bunch.Spawn && Bunch.Spawn->Class->IsChildOf<AGameStateBase>() && NowSeconds < Link.GameStateAcceptedSeconds)
	{
		return false;
	}
	if (!Bunch.Channel)
	{
		ApplyBunch(Link, Bunch);
		return true;
	}
	FStandInChannelState& State = *Bunch.Channel->StandIn;
	// A client that is still loading the map cannot find the actors placed in it.
	State.bIsBroken |= Bunch.Spawn && Bunch.Spawn->bIsPlaced && NowSeconds < Link.MapLoadedSeconds - Link.Settings.OneWayLatencySeconds;
	if (State.bIsBroken)
	{
		return true;
	}
	if (!Bunch.IsReliable())
	{
		if (State.ReceivedSequence > 0)
		{
			ApplyBunch(Link, Bunch);
		}
		return State.ReceivedSequence > 0;
	}
	State.OutOfOrder.Add(Bunch);
	const auto FindNext = [&]
	{
		return State.OutOfOrder.IndexOfByPredicate(
			[&](const FStandInBunch& Held) { return Held.ReliableSequence == State.ReceivedSequence + 1; });
	};
	for (int32 Next = FindNext(); Next != INDEX_NONE; Next = FindNext())
	{
		++State.ReceivedSequence;
		ApplyBunch(Link, State.OutOfOrder[Next]);
		State.OutOfOrder.RemoveAtSwap(Next);
	}
	return true;
}

void StandIn::ReceiveOnClient(UNetConnection& Connection)
{
	FStandInLink& Link = *Connection.StandIn;
	const double NowSeconds = Connection.Driver->GetElapsedTime();
	const int32 SpawnsBefore = Link.Totals.Spawns;
	const auto IsHere = [&](const FStandInPacket& Packet) { return Packet.ArrivalSeconds <= NowSeconds + UE_KINDA_SMALL_NUMBER; };
	int32 Settled = 0;
	for (int32 Index = 0; Index < Link.InFlight.Num() && (Link.Settings.JitterSeconds > 0 || IsHere(Link.InFlight[Index])); ++Index)
	{
		Settled = IsHere(Link.InFlight[Index]) && (Settled == Index || !Link.InFlight[Index].bLost) ? Index + 1 : Settled;
	}
	for (int32 Index = 0; Index < Settled; ++Index)
	{
		// The engine puts one frame's packets back in order, and waits no longer for those between them.
		FStandInPacket& Packet = Link.InFlight[Index];
		Packet.bLost |= !IsHere(Packet);
		if (std::exchange(Packet.bArrived, true) || Packet.bLost)
		{
			continue;
		}
		for (FStandInBunch& Bunch : Packet.Bunches)
		{
			Bunch.bDelivered = !Link.ClientWorld || ReceiveBunch(Link, Bunch, NowSeconds);
		}
	}
	if (Link.Totals.Spawns != SpawnsBefore)
	{
		RetryUnresolved(Link);
	}
}
