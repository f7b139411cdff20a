#include "Crowd/ZombieCrowdSubsystem.h"

#include "Crowd/ZombieCrowd.h"
#include "Crowd/ZombieCrowdConversions.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdTag.h"
#include "Engine/World.h"
#include "World/ZombieObservers.h"
#include "World/ZombiePerWorld.h"

namespace ZombieCrowdCalls
{
/** Game code may end the world in the middle of a call, so each holds on to the crowd. */
using FCrowd = TSharedPtr<FZombieCrowd>;

static FCrowd Find(const UObject* Context)
{
	return TZombiePerWorld<FZombieCrowd>::Find(Context);
}

static FCrowd FindOnServer(const UObject* Context, const TCHAR* Call)
{
	FCrowd Crowd = Find(Context);
	const bool bIsClient = Crowd && Context->GetWorld()->IsNetMode(NM_Client);
	UE_CLOG(bIsClient, LogZombieOptimize, Warning, TEXT("%s is refused: only a server can do that."), Call);
	return bIsClient ? nullptr : Crowd;
}

/** Applies a call to a server's record, or logs why not and gives the result's default. */
template <typename Function>
static auto WithRecord(const UObject* Context, const TCHAR* Call, FZombieCrowdHandle Zombie, Function Apply)
{
	const FCrowd Crowd = FindOnServer(Context, Call);
	const TOptional<ZoptCrowdRecord> Record = Crowd ? Crowd->GetServer().Find(ZombieBridge::ToCore(Zombie)) : TOptional<ZoptCrowdRecord>();
	UE_CLOG(Crowd && !Record.IsSet(), LogZombieOptimize, Warning, TEXT("%s is refused: %s."), Call,
		Zombie.IsSet() ? TEXT("the handle is stale, as its zombie has died, was removed or is another world's")
					   : TEXT("the handle is not set"));
	using FResult = decltype(Apply(Crowd->GetServer(), Record.GetValue()));
	return Record.IsSet() ? Apply(Crowd->GetServer(), Record.GetValue()) : FResult();
}

static TOptional<uint32> FindKindNumber(const FCrowd& Crowd, UZombieCrowdKind* Kind)
{
	UE_CLOG(Crowd && !Kind, LogZombieOptimize, Warning, TEXT("No zombie can spawn without a kind."));
	return Crowd && Kind ? Crowd->GetServer().FindOrAddKind(*Kind) : TOptional<uint32>();
}

static ZoptShot MakeShot(const FVector& Start, const FVector& End, float RadiusCm)
{
	return {{Start.X, Start.Y, Start.Z}, {End.X, End.Y, End.Z}, RadiusCm};
}
}

FZombieCrowdHandle UZombieCrowdSubsystem::SpawnZombie(UZombieCrowdKind* Kind, FVector Location, float YawDegrees)
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::FindOnServer(this, TEXT("Spawn Zombie"));
	const TOptional<uint32> Number = ZombieCrowdCalls::FindKindNumber(Crowd, Kind);
	ZoptActorState State{};
	ZombieBridge::Write(Location, State.position_cm);
	State.yaw_degrees = YawDegrees;
	return ZombieBridge::ToZombie(Number.IsSet() ? Crowd->GetServer().Spawn(Number.GetValue(), State) : ZoptHandle_NULL);
}

TArray<FZombieCrowdHandle> UZombieCrowdSubsystem::SpawnWave(UZombieCrowdKind* Kind, int32 Count, FVector Centre, float RadiusCm)
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::FindOnServer(this, TEXT("Spawn Wave"));
	const TOptional<uint32> Number = ZombieCrowdCalls::FindKindNumber(Crowd, Kind);
	ZoptCrowdStats Stats{};
	if (!Number.IsSet() || !Crowd->GetServer().Core.Call(&zopt::Crowd::stats, Stats))
	{
		return {};
	}
	const int32 Room = ZoptCrowdStats_MAX_RECORDS - static_cast<int32>(Stats.records);
	UE_CLOG(Count < 0, LogZombieOptimize, Warning, TEXT("Spawn Wave is refused: its count is %d."), Count);
	UE_CLOG(Count > Room, LogZombieOptimize, Warning, TEXT("Only %d of a wave of %d can spawn: a world's limit is %d zombies."), Room,
		Count, ZoptCrowdStats_MAX_RECORDS);
	TArray<ZoptLocation> Places;
	Places.SetNumUninitialized(FMath::Clamp(Count, 0, Room));
	if (!ZombieBridge::Succeeded(zopt::place_wave(ZombieBridge::ToLocation(Centre), RadiusCm, ZombieBridge::Out(Places))))
	{
		return {};
	}
	TArray<FZombieCrowdHandle> Zombies;
	for (const ZoptLocation& Place : Places)
	{
		const FVector Location = ZombieBridge::ToVector(Place.position_cm);
		const FZombieCrowdHandle Zombie = SpawnZombie(Kind, Location, static_cast<float>((Centre - Location).Rotation().Yaw));
		if (!Zombie.IsSet())
		{
			break;
		}
		Zombies.Add(Zombie);
	}
	return Zombies;
}

void UZombieCrowdSubsystem::MoveZombies(const TArray<FZombieCrowdPose>& Poses)
{
	if (const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::FindOnServer(this, TEXT("Move Zombies")))
	{
		Crowd->Move(Poses);
	}
}

bool UZombieCrowdSubsystem::DamageZombie(FZombieCrowdHandle Zombie, float Damage)
{
	return ZombieCrowdCalls::WithRecord(this, TEXT("Damage Zombie"), Zombie,
		[Damage](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { return Server.Damage(Record.state.actor, Damage); });
}

bool UZombieCrowdSubsystem::KillZombie(FZombieCrowdHandle Zombie)
{
	return ZombieCrowdCalls::WithRecord(this, TEXT("Kill Zombie"), Zombie,
		[](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { return Server.SetHealth(Record.state.actor, 0.0f); });
}

void UZombieCrowdSubsystem::RemoveZombie(FZombieCrowdHandle Zombie)
{
	ZombieCrowdCalls::WithRecord(this, TEXT("Remove Zombie"), Zombie,
		[](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { Server.Remove(Record.state.actor); });
}

float UZombieCrowdSubsystem::GetHealth(FZombieCrowdHandle Zombie) const
{
	return ZombieCrowdCalls::WithRecord(this, TEXT("Get Health"), Zombie,
		[](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { return Server.GetHealth(Record); });
}

void UZombieCrowdSubsystem::SetHealth(FZombieCrowdHandle Zombie, float Health)
{
	ZombieCrowdCalls::WithRecord(this, TEXT("Set Health"), Zombie,
		[Health](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { Server.SetHealth(Record.state.actor, Health); });
}

int32 UZombieCrowdSubsystem::GetGameBits(FZombieCrowdHandle Zombie) const
{
	return ZombieCrowdCalls::WithRecord(this, TEXT("Get Game Bits"), Zombie,
		[](FZombieCrowdServer&, const ZoptCrowdRecord& Record) { return static_cast<int32>(Record.game_bits); });
}

void UZombieCrowdSubsystem::SetGameBits(FZombieCrowdHandle Zombie, int32 Bits)
{
	ZombieCrowdCalls::WithRecord(this, TEXT("Set Game Bits"), Zombie, [Bits](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record)
		{ Server.Core.Call(&zopt::Crowd::set_game_bits, Record.state.actor, static_cast<uint32>(Bits)); });
}

float UZombieCrowdSubsystem::GetTopSpeed(FZombieCrowdHandle Zombie) const
{
	return ZombieCrowdCalls::WithRecord(
		this, TEXT("Get Top Speed"), Zombie, [](FZombieCrowdServer&, const ZoptCrowdRecord& Record) { return Record.speed_cm_s; });
}

float UZombieCrowdSubsystem::GetVariation(FZombieCrowdHandle Zombie)
{
	return ZombieBridge::ToVariation(ZombieBridge::ToCore(Zombie));
}

AActor* UZombieCrowdSubsystem::DemandActor(FZombieCrowdHandle Zombie)
{
	return ZombieCrowdCalls::WithRecord(this, TEXT("Demand Actor"), Zombie,
		[](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record) { return Server.DemandActor(Record.state.actor); });
}

void UZombieCrowdSubsystem::SetPinned(FZombieCrowdHandle Zombie, bool bIsPinned)
{
	ZombieCrowdCalls::WithRecord(this, TEXT("Set Pinned"), Zombie, [bIsPinned](FZombieCrowdServer& Server, const ZoptCrowdRecord& Record)
		{ Server.SetHold(Record.state.actor, ZoptActorHolds_PINNED, bIsPinned); });
}

void UZombieCrowdSubsystem::AddAnchor(AActor* Anchor)
{
	if (const TSharedPtr<FZombieObservers> Observers = TZombiePerWorld<FZombieObservers>::Find(this); Observers && Anchor)
	{
		Observers->Anchors.AddUnique(Anchor);
	}
}

void UZombieCrowdSubsystem::RemoveAnchor(AActor* Anchor)
{
	if (const TSharedPtr<FZombieObservers> Observers = TZombiePerWorld<FZombieObservers>::Find(this))
	{
		Observers->Anchors.Remove(Anchor);
	}
}

bool UZombieCrowdSubsystem::TraceZombie(FVector Start, FVector End, FZombieCrowdHit& OutHit, float RadiusCm, APlayerController* AsSeenBy)
{
	OutHit = FZombieCrowdHit();
	if (const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this))
	{
		const TArray<FZombieCrowdHit>& Hits = Crowd->Cast(ZombieCrowdCalls::MakeShot(Start, End, RadiusCm), AsSeenBy, 1);
		OutHit = Hits.IsEmpty() ? OutHit : Hits[0];
	}
	return OutHit.Zombie.IsSet();
}

TArray<FZombieCrowdHit> UZombieCrowdSubsystem::TraceZombies(FVector Start, FVector End, float RadiusCm, APlayerController* AsSeenBy)
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd ? Crowd->Cast(ZombieCrowdCalls::MakeShot(Start, End, RadiusCm), AsSeenBy, MAX_int32) : TArray<FZombieCrowdHit>();
}

TArray<FZombieCrowdHit> UZombieCrowdSubsystem::OverlapZombies(FVector Centre, float RadiusCm, APlayerController* AsSeenBy)
{
	return TraceZombies(Centre, Centre, RadiusCm, AsSeenBy);
}

bool UZombieCrowdSubsystem::IsAlive(FZombieCrowdHandle Zombie) const
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd && Crowd->GetLiving().Find(ZombieBridge::ToCore(Zombie));
}

int32 UZombieCrowdSubsystem::CountZombies() const
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd ? Crowd->GetLiving().Num() : 0;
}

int32 UZombieCrowdSubsystem::CountActors() const
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd ? Crowd->CountActors() : 0;
}

UZombieCrowdKind* UZombieCrowdSubsystem::FindKind(FZombieCrowdHandle Zombie) const
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd ? Crowd->FindKind(ZombieBridge::ToCore(Zombie)) : nullptr;
}

AActor* UZombieCrowdSubsystem::FindActor(FZombieCrowdHandle Zombie) const
{
	const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this);
	return Crowd ? Crowd->FindActor(ZombieBridge::ToCore(Zombie)) : nullptr;
}

FZombieCrowdHandle UZombieCrowdSubsystem::FindZombie(const AActor* Actor) const
{
	const UZombieCrowdTag* Tag = Actor ? Actor->FindComponentByClass<UZombieCrowdTag>() : nullptr;
	const FZombieCrowdHandle Zombie = ZombieBridge::ToZombie(Tag ? Tag->GetClaim().Record : ZoptHandle_NULL);
	return FindActor(Zombie) == Actor ? Zombie : FZombieCrowdHandle();
}

void UZombieCrowdSubsystem::GetPoses(TArray<FZombieCrowdPose>& OutPoses)
{
	OutPoses.Reset();
	if (const ZombieCrowdCalls::FCrowd Crowd = ZombieCrowdCalls::Find(this))
	{
		Crowd->GetPoses(OutPoses);
	}
}

bool UZombieCrowdSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
