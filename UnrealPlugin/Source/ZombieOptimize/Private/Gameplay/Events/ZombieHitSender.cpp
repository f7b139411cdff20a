#include "Gameplay/Events/ZombieHitSender.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/ActorChannel.h"
#include "Engine/ChildConnection.h"
#include "Engine/NetDriver.h"
#include "GameFramework/PlayerController.h"
#include "Gameplay/Events/ZombieHitRelay.h"
#include "Misc/EngineVersionComparison.h"

static bool HasRoomForZombieHits(UNetConnection& Connection)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	return Connection.IsNetReady(false) != 0;
#else
	return Connection.IsNetReady();
#endif
}

FZombieHitSender::FZombieHitSender(TZombieCoreObject<zopt::Events>& InCore)
	: Core(InCore)
{
}

void FZombieHitSender::Add(const FZombieHitDetails& Hit)
{
	FWaitingHit& Waiting = Hits.Add_GetRef({Hit, Hit.Zombie.Get(), Hit.Attacker.Get()});
	Waiting.Details.Zombie = nullptr;
	Waiting.Details.Attacker = nullptr;
}

void FZombieHitSender::Flush(const UNetDriver* Driver)
{
	if (Hits.IsEmpty())
	{
		return;
	}
	ForgetClosedConnections();
	// By index, because a send can close a connection.
	for (int32 Index = 0; Driver && Index < Driver->ClientConnections.Num(); ++Index)
	{
		UNetConnection* Connection = Driver->ClientConnections[Index];
		if (Connection && Connection->GetConnectionState() == USOCK_Open && IsValid(Connection->PlayerController))
		{
			uint64& Id = ConnectionIds.FindOrAdd(Connection);
			Id = Id != 0 ? Id : ++LastConnectionId;
			QueueNewHits(*Connection, Id);
			SendMessages(*Connection, Id);
		}
	}
	QueuedCount = Hits.Num();
	ForgetSentHits();
}

void FZombieHitSender::QueueNewHits(UNetConnection& Connection, uint64 ConnectionId)
{
	TArray<ZoptHit> NewHits;
	NewHits.Reserve(Hits.Num() - QueuedCount);
	for (int32 Index = QueuedCount; Index < Hits.Num(); ++Index)
	{
		// Iris has no channels to ask, a zombie that the hit destroyed has none left, and a client keeps a dormant one without.
		const FWaitingHit& Hit = Hits[Index];
		const bool bMayHaveZombie = !Hit.Zombie.IsValid() || Hit.Zombie->NetDormancy > DORM_Awake ||
			Connection.Driver->IsUsingIrisReplication() || Connection.FindActorChannelRef(Hit.Zombie);
		NewHits.Add({FirstHitId + Index, {}, bMayHaveZombie ? 1u : 0u});
		ZombieBridge::Write(Hit.Details.Location, NewHits.Last().position_cm);
	}

	TArray<ZoptLocation, TInlineAllocator<4>> Viewers;
	const auto AddViewer = [&Viewers](const APlayerController* Controller)
	{
		if (Controller)
		{
			FVector Location = FVector::ZeroVector;
			FRotator Rotation = FRotator::ZeroRotator;
			Controller->GetPlayerViewPoint(Location, Rotation);
			Viewers.Add(ZombieBridge::ToLocation(Location));
		}
	};
	AddViewer(Connection.PlayerController);
	for (const UChildConnection* Child : Connection.Children)
	{
		AddViewer(Child ? Child->PlayerController.Get() : nullptr);
	}
	Core.Call(&zopt::Events::queue_hits, ConnectionId, ZombieBridge::In(Viewers), ZombieBridge::In(NewHits));
}

void FZombieHitSender::SendMessages(UNetConnection& Connection, uint64 ConnectionId)
{
	APlayerController* Controller = Connection.PlayerController;
	UZombieHitRelay* Relay = Controller->FindComponentByClass<UZombieHitRelay>();
	if (!Relay)
	{
		// Its hits wait a frame, so that the component is replicated before anything is called on it.
		NewObject<UZombieHitRelay>(Controller, NAME_None, RF_Transient)->RegisterComponent();
		Controller->ForceNetUpdate();
		return;
	}

	constexpr size_t MostHitsInMessage = 64;
	uint64_t HitIds[MostHitsInMessage];
	TArray<FZombieHitDetails> Payload;
	for (;;)
	{
		// These calls fill the controller's channel, not a zombie's.
		const UActorChannel* Channel = Connection.FindActorChannelRef(Controller);
		const ZoptHitChannel Room{ConnectionId, Channel ? static_cast<uint32>(Channel->NumOutRec) : 0u,
			Channel ? static_cast<uint32>(RELIABLE_BUFFER) : 0u, HasRoomForZombieHits(Connection) ? 1u : 0u};
		ZoptHitMessage Message{};
		if (!Core.Call(&zopt::Events::next_hit_message, Room, rust::Slice<uint64_t>(HitIds, MostHitsInMessage), Message) ||
			Message.count == 0)
		{
			return;
		}
		Payload.Reset();
		for (uint32 Index = 0; Index < Message.count; ++Index)
		{
			const FWaitingHit& Hit = Hits[static_cast<int32>(HitIds[Index] - FirstHitId)];
			FZombieHitDetails& Details = Payload.Add_GetRef(Hit.Details);
			Details.Zombie = Hit.Zombie.Get();
			Details.Attacker = Hit.Attacker.Get();
		}
		Message.delivery == ZoptReliability_RELIABLE ? Relay->ClientReceiveReliably(Payload) : Relay->ClientReceiveUnreliably(Payload);
	}
}

void FZombieHitSender::ForgetClosedConnections()
{
	for (auto It = ConnectionIds.CreateIterator(); It; ++It)
	{
		const UNetConnection* Connection = It->Key.ResolveObjectPtr();
		if (!Connection || Connection->GetConnectionState() != USOCK_Open)
		{
			Core.Call(&zopt::Events::remove_connection, It->Value);
			It.RemoveCurrent();
		}
	}
}

void FZombieHitSender::ForgetSentHits()
{
	ZoptEventStats Stats{};
	const uint64 EndId = FirstHitId + Hits.Num();
	const uint64 KeptId = Core.Call(&zopt::Events::stats, Stats) ? FMath::Min<uint64>(Stats.oldest_waiting_hit_id, EndId) : EndId;
	const int32 Count = static_cast<int32>(KeptId - FirstHitId);
	Hits.RemoveAt(0, Count);
	QueuedCount -= Count;
	FirstHitId = KeptId;
}
