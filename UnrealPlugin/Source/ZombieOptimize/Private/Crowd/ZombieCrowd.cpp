#include "Crowd/ZombieCrowd.h"

#include "Crowd/ZombieCrowdConversions.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "Diagnostics/ZombieOverlay.h"
#include "Diagnostics/ZombieStats.h"
#include "Engine/NetConnection.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "Horde/ZombieHorde.h"
#include "Replication/ZombieNetConnection.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamSender.h"

FZombieCrowd::FZombieCrowd(
	UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& Handles, FZombieHorde& InHorde, FZombieStream& InStream)
	: World(InWorld)
	, Horde(InHorde)
	, Stream(InStream)
	, Scene(World, Supervisor, Kinds)
	, Server(World, Supervisor, Handles, Horde, Kinds)
{
	Server.OnNotice.AddRaw(this, &FZombieCrowd::Hear);
}

bool FZombieCrowd::IsClient() const
{
	return World.IsNetMode(NM_Client);
}

void FZombieCrowd::Hear(const ZoptNotice& Notice)
{
	Roster.Hear(Notice);
	Claims.Hear(Notice);
	if (!World.IsNetMode(NM_DedicatedServer))
	{
		Scene.Hear(Notice);
	}
}

void FZombieCrowd::BeginClientFrame()
{
	Claims.SettleAndFollow(Stream.Receiver.GetPoses(), Stream.Receiver.ExpectsNews() ? &GetLiving() : nullptr);
}

void FZombieCrowd::Listen()
{
	const TOptional<uint32> Decoder = Kinds.BelongTo(Stream.Receiver.GetEpoch()) ? Stream.Receiver.GetDecoderNumber() : TOptional<uint32>();
	if (ListenedDecoder.IsSet() && ListenedDecoder != Decoder)
	{
		// A new decoder hears again of those that are still there.
		Roster.Clear(Kinds.Num() > 0 ? ZoptRecordEvent_OUT_OF_RANGE : ZoptRecordEvent_REMOVED);
		Scene.Clear();
	}
	ListenedDecoder = Decoder;
	if (Decoder.IsSet())
	{
		Stream.Receiver.TakeNotices([this](const ZoptNotice& Notice) { Hear(Notice); });
	}
}

const TArray<ZoptActorState>& FZombieCrowd::GetShownStates() const
{
	return IsClient() ? Stream.Receiver.GetPoses() : Horde.Records.States;
}

void FZombieCrowd::EndFrame(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers)
{
	bIsInUse = bIsInUse || Kinds.Num() > 0 || Horde.Records.IsInUse();
	if (!bIsInUse)
	{
		return;
	}
	if (IsClient())
	{
		Listen();
	}
	else if (Stream.Sender)
	{
		Kinds.SetStreamEpoch(Stream.Sender->GetEpoch());
	}

	if (Kinds.Num() == 0)
	{
		Scene.Clear();
	}
	else if (!World.IsNetMode(NM_DedicatedServer) && (!IsClient() || ListenedDecoder.IsSet()))
	{
		IsClient() ? void() : Claims.Settle();
		Claims.ListDrawn(Horde, WithActors);
		Scene.Draw(RealElapsedSeconds, Observers, GetShownStates(), WithActors);
	}
	ZombieStats::CountCrowd(World, GetLiving().Num(), CountActors(), Scene.CountInstances());
	ZombieOverlay::DrawRecords(World, GetShownStates(), Observers,
		[this](ZoptHandle Record)
		{
			const UZombieCrowdKind* Kind = Scene.IsDrawnByActor(Record) ? nullptr : FindKind(Record);
			return Kind ? FZombieRecords::MakeName(Kind->GetName(), Record) : FString();
		});
	Roster.Announce(*World.GetSubsystem<UZombieCrowdSubsystem>(), Kinds, IsClient());
}

UZombieCrowdKind* FZombieCrowd::FindKind(ZoptHandle Record) const
{
	const FZombieRecord* Found = (IsClient() ? GetLiving() : Horde.Records.All).Find(Record);
	return Found ? Kinds.Find(Found->Kind) : nullptr;
}

AActor* FZombieCrowd::FindActor(ZoptHandle Record) const
{
	return IsClient() ? Claims.FindActor(Record) : Server.GetActors().Find(Record);
}

int32 FZombieCrowd::CountActors() const
{
	return IsClient() ? Claims.Num() : Server.GetActors().Num();
}

void FZombieCrowd::Move(const TArray<FZombieCrowdPose>& Poses)
{
	States.Reset();
	for (const FZombieCrowdPose& Pose : Poses)
	{
		States.Add(ZombieBridge::ToCore(Pose));
	}
	Server.Move(States);
	Server.OnMovedByGame.Broadcast(States);
}

void FZombieCrowd::GetPoses(TArray<FZombieCrowdPose>& OutPoses)
{
	const bool bIsClient = IsClient();
	if (!bIsClient)
	{
		Server.ReadStates(States);
	}
	OutPoses.Reset();
	for (const ZoptActorState& State : bIsClient ? GetShownStates() : States)
	{
		if (GetLiving().Find(State.actor))
		{
			const bool bHasActor = bIsClient ? Scene.IsDrawnByActor(State.actor) : Server.GetActors().Contains(State.actor);
			OutPoses.Add(ZombieBridge::ToPose(State, bHasActor));
		}
	}
}

const TArray<FZombieCrowdHit>& FZombieCrowd::Cast(const ZoptShot& Shot, const APlayerController* AsSeenBy, int32 MostHits)
{
	CoreHits.SetNumUninitialized(FMath::Min(MostHits, GetLiving().Num()), EAllowShrinking::No);
	size_t Count = 0;
	if (IsClient())
	{
		Count = static_cast<size_t>(Scene.Cast(Shot, CoreHits));
	}
	else
	{
		// What the player saw left here one way ago, and their shot took the other.
		const UNetConnection* Connection = AsSeenBy ? FZombieNetConnections::GetRoot(AsSeenBy->GetNetConnection()) : nullptr;
		const float AgeSeconds = Connection ? FMath::Max(static_cast<float>(Connection->AvgLag), 0.0f) : 0.0f;
		Server.Core.Call(&zopt::Crowd::cast, Shot, AgeSeconds, ZombieBridge::Out(CoreHits), Count);
	}
	Hits.Reset();
	for (const ZoptCrowdHit& Found : MakeArrayView(CoreHits.GetData(), static_cast<int32>(Count)))
	{
		FZombieCrowdHit& Hit = Hits.AddDefaulted_GetRef();
		Hit.Zombie = ZombieBridge::ToZombie(Found.actor);
		Hit.ImpactPoint = ZombieBridge::ToVector(Found.point_cm);
		Hit.Centre = ZombieBridge::ToVector(Found.centre_cm);
		Hit.DistanceCm = static_cast<float>(Found.distance_cm);
		Hit.Actor = FindActor(Found.actor);
	}
	return Hits;
}
