#include "Stream/ZombieStreamSender.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/DemoNetDriver.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/PlayerController.h"
#include "Horde/ZombieHorde.h"
#include "Replication/ZombieScheduler.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamRelay.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombieReplicators.h"

namespace ZombieStream
{
/** Enough for every zombie of a large horde at once. The budget is nearly always the tighter limit. */
constexpr int32 MostMessagesPerFrame = 64;
/** The headers of a call, its bunch and its packet, rounded well up. */
constexpr int64 WrappingBytes = 80;

/** The headers of as many messages as these bytes fill. */
static int64 WrappingOf(int64 Bytes)
{
	return (Bytes / ZoptStreamed_MAX_MESSAGE_BYTES + 1) * WrappingBytes;
}

/** It need only differ from that of the sender before, which may have been another world's. */
static uint8 NextEpoch()
{
	static uint8 Last = 0;
	return ++Last;
}
}

FZombieStreamSender::FZombieStreamSender(UNetDriver& InDriver, FZombieScheduler& InScheduler, FZombieNetConnections& InConnections,
	FZombieStream& InStream, FZombieHorde& InHorde, FZombieReplicators& InReplicators)
	: Driver(InDriver)
	, Scheduler(InScheduler)
	, Connections(InConnections)
	, Stream(InStream)
	, Horde(InHorde)
	, Replicators(InReplicators)
	, Epoch(ZombieStream::NextEpoch())
{
	if (!Stream.Sender)
	{
		Stream.Sender = this;
	}
	// At once, so that a game can deactivate a dying zombie and then change its movement replication for good.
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
	const bool bIsWanted = Stream.IsEnabled() && Scheduler.IsWorking();
	const FString NewObstacle = bIsWanted ? FindObstacle() : FString();
	UE_CLOG(!NewObstacle.IsEmpty() && NewObstacle != Obstacle, LogZombieOptimize, Warning,
		TEXT("The engine replicates zombies' movement in place of the stream, for as long as %s."), *NewObstacle);
	Obstacle = NewObstacle;
	bIsRunning = bIsWanted && Obstacle.IsEmpty();
	if (Stream.Sender != this || (!bIsRunning && Streamed.IsEmpty()))
	{
		return;
	}
	// The engine announces none of the causes, so each zombie is looked at in each frame.
	for (const FZombieHordeMember& Zombie : Horde.GetMembers())
	{
		if (IsOutOfDate(Zombie))
		{
			Replicators.NotifyZombieChanged(*Zombie.Actor);
		}
	}
}

bool FZombieStreamSender::IsStreamed(const FZombieHordeMember& Zombie) const
{
	return Streamed.Contains(Zombie.Actor);
}

FString FZombieStreamSender::FindObstacle()
{
	// An actor's movement replication has one switch for all who receive it.
	const UDemoNetDriver* Demo = Driver.GetWorld()->GetDemoNetDriver();
	if (Demo && Demo->IsRecording())
	{
		return TEXT("a demo net driver records a replay (Replay.UseReplayConnection=1 records through the graph)");
	}
	if (Replicators.Num() > 1)
	{
		return TEXT("two zombie nodes replicate this world");
	}
	FString Found;
	for (auto It = Links.CreateIterator(); It; ++It)
	{
		const UNetConnection* NetConnection = It.Key().ResolveObjectPtr();
		if (!NetConnection || NetConnection->IsClosingOrClosed())
		{
			It.RemoveCurrent();
		}
		else if (It.Value().bHasDeclined && Found.IsEmpty())
		{
			Found = FString::Printf(TEXT("%s, which cannot decode it, is connected"), *NetConnection->GetName());
		}
	}
	return Found;
}

bool FZombieStreamSender::CanCarry(const FZombieHordeMember& Zombie) const
{
	if (!bIsRunning || !Zombie.bIsManaged || !Zombie.bAllowsStreaming)
	{
		return false;
	}
	// The stream holds a place in the world and a heading. It has no relative places, rigid bodies or player prediction.
	const AActor& Actor = *Zombie.Actor;
	const USceneComponent* Root = Actor.GetRootComponent();
	return (Actor.IsReplicatingMovement() || IsStreamed(Zombie)) && Actor.GetRemoteRole() == ROLE_SimulatedProxy && Root &&
		!Root->GetAttachParent() && !Root->IsSimulatingPhysics() &&
		!(Zombie.Character && Zombie.Character->GetBasedMovement().HasRelativeLocation());
}

bool FZombieStreamSender::IsOutOfDate(const FZombieHordeMember& Zombie) const
{
	return IsStreamed(Zombie) ? !CanCarry(Zombie) || Zombie.Actor->IsReplicatingMovement() : CanCarry(Zombie);
}

bool FZombieStreamSender::Update(FZombieHordeMember& Zombie)
{
	AActor& Actor = *Zombie.Actor;
	if (Stream.Sender != this || !IsOutOfDate(Zombie))
	{
		return IsStreamed(Zombie);
	}
	if (CanCarry(Zombie))
	{
		UZombieStreamTag& Tag = UZombieStreamTag::FindOrAdd(Actor);
		Zombie.bHasRealTimeVelocity = true;
		Streamed.Add(&Actor, &Tag);
		Tag.Start(Zombie.State.actor, GetTime());
	}
	else
	{
		Release(Actor);
	}
	// One that is not in the core yet is on no client, and its spawn will tell all.
	if (Scheduler.Resolve(Zombie.State.actor))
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
	if (bIsRunning)
	{
		Scheduler.Graph.Call(&zopt::Graph::stream_reserve_bytes, Connection.Handle, uint32{ZombieStream::WrappingBytes}, ReserveBytes);
	}
	return ReserveBytes;
}

int32 FZombieStreamSender::FindRoomBytes(const FZombieNetConnection& Connection)
{
	constexpr int64 MessageBytes = ZoptStreamed_MAX_MESSAGE_BYTES;
	constexpr int64 MostBytes = ZombieStream::MostMessagesPerFrame * MessageBytes;
	const int64 FreeBytes = Connection.GetFreeBytes();
	const int64 RoomBytes = Connection.GetNetConnection().IsReplay() ? MostBytes : FreeBytes - ZombieStream::WrappingOf(FreeBytes);
	return static_cast<int32>(FMath::Clamp<int64>(RoomBytes, 0, MostBytes));
}

ZoptStreamed FZombieStreamSender::Send(FZombieNetConnection& Connection)
{
	FLink* Link = bIsRunning ? Links.Find(&Connection.GetNetConnection()) : nullptr;
	UZombieStreamRelay* Relay = Link ? Link->Relay.Get() : nullptr;
	if (!Relay)
	{
		return {};
	}
	ZOMBIE_PROFILE_SCOPE(Stream);
	// The engine silently drops an unreliable call on a full link, where what the core holds back stays due.
	Bytes.SetNumUninitialized(FindRoomBytes(Connection), EAllowShrinking::No);
	Lengths.SetNumUninitialized(ZombieStream::MostMessagesPerFrame, EAllowShrinking::No);
	ZoptStreamed Written{};
	Scheduler.Graph.Call(&zopt::Graph::write_stream, Connection.Handle, ZombieBridge::Out(Bytes), ZombieBridge::Out(Lengths), Written);
	const uint8* Next = Bytes.GetData();
	for (const uint32 Length : MakeArrayView(Lengths.GetData(), static_cast<int32>(Written.messages)))
	{
		Message.Reset();
		Message.Append(Next, static_cast<int32>(Length));
		Next += Length;
		Relay->ClientReceive(Epoch, Message);
	}
	return Written;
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

void FZombieStreamSender::NoteDecline(const AActor& Controller)
{
	if (FLink* Link = FindLink(Controller))
	{
		Link->bHasDeclined = true;
	}
}
