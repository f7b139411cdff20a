#include "Stream/ZombieStreamSender.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/DemoNetDriver.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/PlayerController.h"
#include "Horde/ZombieHorde.h"
#include "Misc/EngineVersionComparison.h"
#include "Replication/ZombieScheduler.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamRelay.h"
#include "Stream/ZombieStreamRules.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombieReplicators.h"

namespace ZombieStream
{
/** With congestion control on, the free bytes do not tell. */
static bool IsReady(UNetConnection& NetConnection)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	return NetConnection.IsNetReady(false) != 0;
#else
	return NetConnection.IsNetReady();
#endif
}

static bool IsUpright(const USceneComponent& Root)
{
	const FRotator Rotation = Root.GetComponentRotation();
	return FMath::Max(FMath::Abs(Rotation.Pitch), FMath::Abs(Rotation.Roll)) <= GetZombieStreamRules().max_tilt_degrees;
}

/** It need only differ from that of the sender before, which may have been another world's. */
static uint8 NextEpoch()
{
	static uint8 Last = 0;
	return ++Last;
}
}

FZombieStreamSender::FZombieStreamSender(UNetDriver& InDriver, FZombieScheduler& InScheduler, FZombieNetConnections& InConnections,
	FZombieStream& InStream, FZombieHorde& InHorde, FZombieReplicators& InReplicators, bool bInFollowsSpawns)
	: Driver(InDriver)
	, Scheduler(InScheduler)
	, Connections(InConnections)
	, Stream(InStream)
	, Horde(InHorde)
	, Replicators(InReplicators)
	, Epoch(ZombieStream::NextEpoch())
	, bFollowsSpawns(bInFollowsSpawns)
	, NowSeconds(InDriver.GetElapsedTime())
{
	Stream.Sender = Stream.Sender ? Stream.Sender : this;
	// At once, so that a zombie that is pooled and brought back in one frame begins a new stay.
	ManagedBinding = Horde.OnManagedChanged.AddLambda(
		[this](ZoptHandle Handle, bool bIsManaged)
		{
			if (const FZombieHordeMember* Zombie = bIsManaged ? nullptr : Horde.Find(Handle))
			{
				Release(*Zombie->Actor);
			}
		});
}

FZombieStreamSender::~FZombieStreamSender()
{
	Horde.OnManagedChanged.Remove(ManagedBinding);
	if (Stream.Sender == this)
	{
		Stream.Sender = nullptr;
	}
	TArray<TObjectKey<AActor>> Keys;
	for (const auto& Pair : Streamed)
	{
		Keys.Add(Pair.Key);
	}
	for (const TObjectKey<AActor>& Key : Keys)
	{
		if (AActor* Actor = Key.ResolveObjectPtr())
		{
			Release(*Actor);
		}
	}
}

ZoptStreamTime FZombieStreamSender::GetTime() const
{
	ZoptStreamTime Time = ZoptStreamTime_UNKNOWN;
	Scheduler.Graph.Call(&zopt::Graph::stream_time, Time);
	return Time;
}

void FZombieStreamSender::BeginFrame()
{
	// The one that had the place may have gone.
	Stream.Sender = Stream.Sender ? Stream.Sender : this;
	FrameSeconds = FMath::Max(Driver.GetElapsedTime() - NowSeconds, 0.0);
	NowSeconds = Driver.GetElapsedTime();
	Floors.BeginFrame(NowSeconds);
	RemoveClosedLinks();
	const bool bIsWanted = (Stream.IsEnabled() || Horde.Records.IsInUse()) && Scheduler.IsWorking();
	const FString NewObstacle = bIsWanted ? FindObstacle() : FString();
	UE_CLOG(!NewObstacle.IsEmpty() && NewObstacle != Obstacle, LogZombieOptimize, Warning,
		TEXT("The engine replicates zombies' movement in place of the stream, for as long as %s."), *NewObstacle);
	Obstacle = NewObstacle;
	bMovesActors = bIsWanted && Obstacle.IsEmpty();
	bIsRunning = bMovesActors || (bIsWanted && Horde.Records.IsInUse() && Stream.Sender == this);
	if (Stream.Sender != this || (!bMovesActors && Streamed.IsEmpty()))
	{
		return;
	}
	// The engine announces none of the causes, so each zombie is looked at in each frame.
	for (const FZombieHordeMember& Zombie : Horde.GetMembers())
	{
		if (IsStreamed(Zombie) != CanCarry(Zombie))
		{
			Replicators.NotifyZombieChanged(*Zombie.Actor);
		}
	}
}

ZoptHandle FZombieStreamSender::GetStreamHandle(const FZombieHordeMember& Zombie)
{
	return Zombie.Record != ZoptHandle_NULL ? Zombie.Record : Zombie.State.actor;
}

bool FZombieStreamSender::IsStreamed(const FZombieHordeMember& Zombie) const
{
	return Streamed.Contains(Zombie.Actor);
}

FString FZombieStreamSender::FindObstacle() const
{
	// An actor's properties are held back from all who receive it, or from none.
	const UDemoNetDriver* Demo = Driver.GetWorld()->GetDemoNetDriver();
	if (Demo && Demo->IsRecording())
	{
		return TEXT("a demo net driver records a replay, which holds no crowd (Replay.UseReplayConnection=1 records through the graph)");
	}
	if (Replicators.Num() > 1)
	{
		return TEXT("two zombie nodes replicate this world");
	}
	for (const UNetConnection* NetConnection : Driver.ClientConnections)
	{
		if (!bFollowsSpawns && NetConnection->IsReplay())
		{
			return TEXT("a replay connection records without the zombie graph");
		}
	}
	return {};
}

void FZombieStreamSender::RemoveClosedLinks()
{
	for (auto It = Links.CreateIterator(); It; ++It)
	{
		const UNetConnection* NetConnection = It.Key().ResolveObjectPtr();
		if (!NetConnection || NetConnection->IsClosingOrClosed())
		{
			It.RemoveCurrent();
		}
	}
}

bool FZombieStreamSender::CanCarry(const FZombieHordeMember& Zombie)
{
	if (!bMovesActors || !Zombie.bIsManaged || !Zombie.bAllowsStreaming || !(Stream.IsEnabled() || Zombie.Record != ZoptHandle_NULL))
	{
		return false;
	}
	// The stream holds a place in the world and a heading. It has no relative places, tilts, rigid bodies or player prediction.
	const AActor& Actor = *Zombie.Actor;
	const USceneComponent* Root = Actor.GetRootComponent();
	return Actor.IsReplicatingMovement() && Actor.GetRemoteRole() == ROLE_SimulatedProxy && !Actor.GetTearOff() &&
		Actor.GetNetDriverName() == Driver.NetDriverName && Root && !Root->GetAttachParent() && !Root->IsSimulatingPhysics() &&
		ZombieStream::IsUpright(*Root) && !(Zombie.Character && Floors.IsCarried(*Zombie.Character));
}

bool FZombieStreamSender::Update(FZombieHordeMember& Zombie)
{
	AActor& Actor = *Zombie.Actor;
	const bool bCarries = Stream.Sender == this && CanCarry(Zombie);
	const UZombieStreamTag* Known = bCarries ? Streamed.FindRef(&Actor).Get() : nullptr;
	if (Stream.Sender != this || (bCarries ? Known && Known->GetHandle() == GetStreamHandle(Zombie) : !IsStreamed(Zombie)))
	{
		return IsStreamed(Zombie);
	}
	if (bCarries)
	{
		UZombieStreamTag& Tag = UZombieStreamTag::FindOrAdd(Actor);
		Zombie.bHasRealTimeVelocity = true;
		Streamed.Add(&Actor, &Tag);
		Tag.Start(GetStreamHandle(Zombie), GetTime());
	}
	else
	{
		Release(Actor);
	}
	// One that is not in the core yet is on no client, and its spawn will tell all.
	if (Scheduler.FindHandle(&Actor) != ZoptHandle_NULL)
	{
		Replicators.MarkChanged(Actor);
	}
	return IsStreamed(Zombie);
}

void FZombieStreamSender::Release(AActor& Actor)
{
	const TWeakObjectPtr<UZombieStreamTag> Tag = Streamed.FindRef(&Actor);
	if (Streamed.Remove(&Actor) == 0)
	{
		return;
	}
	if (FZombieHordeMember* Zombie = Horde.Find(&Actor))
	{
		Zombie->bHasRealTimeVelocity = false;
		Replicators.NotifyZombieChanged(Actor);
	}
	if (Tag.IsValid() && !Actor.IsActorBeingDestroyed())
	{
		Tag->Stop();
	}
}

void FZombieStreamSender::Prepare(FZombieNetConnection& Connection)
{
	UNetConnection& NetConnection = Connection.GetNetConnection();
	const ZoptStreaming Wanted = NetConnection.IsReplay() ? ZoptStreaming_ONE_WAY : ZoptStreaming_ACKNOWLEDGED;
	Scheduler.Graph.Call(
		&zopt::Graph::set_streaming, Scheduler.GetHandle(Connection), bIsRunning ? Wanted : ZoptStreaming{ZoptStreaming_OFF});

	// Split-screen players share the first one's connection and relay. Travel can replace the controller.
	APlayerController* Controller = NetConnection.PlayerController;
	if (!bIsRunning || !IsValid(Controller))
	{
		return;
	}
	TWeakObjectPtr<UZombieStreamRelay>& Relay = Links.FindOrAdd(&NetConnection).Relay;
	if (!Relay.IsValid() || Relay->GetOwner() != Controller)
	{
		Relay = Controller->FindComponentByClass<UZombieStreamRelay>();
	}
	if (!Relay.IsValid())
	{
		Relay = NewObject<UZombieStreamRelay>(Controller, NAME_None, RF_Transient);
		Relay->RegisterComponent();
		Controller->ForceNetUpdate();
	}
}

int64 FZombieStreamSender::GetReserveBytes(const FZombieNetConnection& Connection) const
{
	uint32 ReserveBytes = 0;
	const FLink* Link = bIsRunning ? Links.Find(&Connection.GetNetConnection()) : nullptr;
	if (Link && !Link->bHasDeclined)
	{
		Scheduler.Graph.Call(&zopt::Graph::stream_reserve_bytes, Connection.Handle, uint32{ZoptStreamRoom_HEADER_BYTES}, ReserveBytes);
	}
	return ReserveBytes;
}

ZoptTransport FZombieStreamSender::GetTransport(const UNetConnection& NetConnection) const
{
	if (NetConnection.IsReplay())
	{
		return ZoptTransport_UNMETERED;
	}
	if (Driver.IsUsingIrisReplication())
	{
		return ZoptTransport_QUEUED;
	}
	return bFollowsSpawns ? ZoptTransport_AFTER_ACTORS : ZoptTransport_BEFORE_ACTORS;
}

ZoptStreamRoom FZombieStreamSender::FindRoom(const FZombieNetConnection& Connection, const FLink& Link) const
{
	UNetConnection& NetConnection = Connection.GetNetConnection();
	int64 FreeBytes = ZombieStream::IsReady(NetConnection) ? Connection.GetFreeBytes() : 0;
	// A link is ready while in debt under congestion control, or with throttling off. The engine then ignores the debt.
	if (FreeBytes < 0)
	{
		FreeBytes = static_cast<int64>(NetConnection.CurrentNetSpeed * FrameSeconds);
	}
	ZoptStreamLink State{};
	State.transport = GetTransport(NetConnection);
	State.free_bytes = static_cast<uint32>(FMath::Clamp<int64>(FreeBytes, 0, MAX_int32));
	State.speed_bytes_per_second = static_cast<uint32>(FMath::Max(NetConnection.CurrentNetSpeed, 0));
	State.frame_s = static_cast<float>(FrameSeconds);
	State.round_trip_s = FMath::Max(static_cast<float>(NetConnection.AvgLag), 0.0f);
	State.unconfirmed = static_cast<uint16>(Link.SentNumber - Link.ConfirmedNumber);
	State.idle_s = static_cast<float>(FMath::Max(NowSeconds - Link.SentAtSeconds, 0.0));
	ZoptStreamRoom Room{};
	ZombieBridge::Succeeded(zopt::stream_room(State, Room));
	return Room;
}

ZoptStreamed FZombieStreamSender::Send(FZombieNetConnection& Connection)
{
	FLink* Link = bIsRunning ? Links.Find(&Connection.GetNetConnection()) : nullptr;
	if (!Link || !Link->Relay.IsValid() || Link->bHasDeclined)
	{
		return {};
	}
	ZOMBIE_PROFILE_SCOPE(Stream);
	// The engine drops or delays a call that has no room, where what the core holds back stays due.
	const ZoptStreamRoom Room = FindRoom(Connection, *Link);
	const bool bIsQueued = GetTransport(Connection.GetNetConnection()) == ZoptTransport_QUEUED;
	Bytes.SetNumUninitialized(static_cast<int32>(Room.bytes), EAllowShrinking::No);
	Lengths.SetNumUninitialized(static_cast<int32>(Room.messages), EAllowShrinking::No);
	ZoptStreamed Written{};
	Scheduler.Graph.Call(&zopt::Graph::write_stream, Connection.Handle, ZombieBridge::Out(Bytes), ZombieBridge::Out(Lengths), Written);
	const uint8* Next = Bytes.GetData();
	for (const uint32 Length : MakeArrayView(Lengths.GetData(), static_cast<int32>(Written.messages)))
	{
		Message.Reset();
		Message.Append(Next, static_cast<int32>(Length));
		Next += Length;
		Call(*Link, bIsQueued);
	}
	if (Room.probes > 0)
	{
		Message.Reset();
		Call(*Link, bIsQueued);
	}
	if (bIsQueued)
	{
		WatchCeiling(*Link, Written);
	}
	return Written;
}

void FZombieStreamSender::Call(FLink& Link, bool bIsQueued)
{
	Link.SentAtSeconds = NowSeconds;
	if (bIsQueued)
	{
		Link.Relay->ClientReceiveQueued(Epoch, ++Link.SentNumber, Message);
	}
	else
	{
		Link.Relay->ClientReceive(Epoch, Message);
	}
}

void FZombieStreamSender::WatchCeiling(FLink& Link, const ZoptStreamed& Written)
{
	const ZoptStreamRules& Rules = GetZombieStreamRules();
	const bool bIsAtCeiling = Written.waiting > 0 && Written.bytes >= Rules.ceiling_bytes;
	Link.SecondsAtCeiling = FMath::Max(Link.SecondsAtCeiling + (bIsAtCeiling ? FrameSeconds : -FrameSeconds), 0.0);
	if (Link.SecondsAtCeiling >= Rules.ceiling_warning_s && !bHasWarnedOfCeiling)
	{
		bHasWarnedOfCeiling = true;
		UE_LOG(LogZombieOptimize, Warning,
			TEXT("The horde needs more than the %d bytes a frame that Iris carries of the movement stream, so zombies are shown less "
				 "exactly. ") TEXT("Raise the server's tick rate or adaptive.max_error_px, or shorten the zombies' cull distance."),
			ZoptStreamRoom_QUEUED_BYTES);
	}
}

FZombieStreamSender::FLink* FZombieStreamSender::FindLink(const AActor& Controller)
{
	return Links.Find(FZombieNetConnections::GetRoot(Controller.GetNetConnection()));
}

void FZombieStreamSender::Acknowledge(const AActor& Controller, const TArray<uint8>& Acknowledgement)
{
	FLink* Link = FindLink(Controller);
	const FZombieNetConnection* Connection = Link ? Connections.FindOrAdd(Controller.GetNetConnection()) : nullptr;
	if (!Connection || !Scheduler.Graph.IsWorking())
	{
		return;
	}
	// Not through Call, which would let a client fill the log. If the core fails here, the next call finds that out.
	const bool bIsTooLong = Acknowledgement.Num() > ZoptStreamed_MAX_ACKNOWLEDGEMENT_BYTES;
	const bool bIsNonsense =
		bIsTooLong || Scheduler.Graph.Get().acknowledge(Connection->Handle, ZombieBridge::In(Acknowledgement)) != ZoptStatus_OK;
	UE_CLOG(bIsNonsense && !Link->bHasSentNonsense, LogZombieOptimize, Warning,
		TEXT("A stream acknowledgement from %s is ignored, and any more will be in silence: %s"), *Controller.GetName(),
		bIsTooLong ? TEXT("it is too long") : *ZombieBridge::GetLastError());
	Link->bHasSentNonsense |= bIsNonsense;
}

void FZombieStreamSender::Confirm(const AActor& Controller, uint16 Number)
{
	// Numbers wrap. One that is not among those awaited is late, or was never sent.
	FLink* Link = FindLink(Controller);
	if (Link && static_cast<uint16>(Link->SentNumber - Number) < static_cast<uint16>(Link->SentNumber - Link->ConfirmedNumber))
	{
		Link->ConfirmedNumber = Number;
	}
}

void FZombieStreamSender::NoteDecline(const AActor& Controller)
{
	if (FLink* Link = FindLink(Controller); Link && !Link->bHasDeclined)
	{
		Link->bHasDeclined = true;
		UE_LOG(LogZombieOptimize, Log, TEXT("The client of %s cannot decode the movement stream, and is sent no more of it."),
			*Controller.GetName());
	}
}
