#include "Crowd/ZombieCrowdServer.h"

#include "Bridge/ZombieProfiling.h"
#include "Crowd/ZombieCrowdConversions.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdKinds.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "Engine/World.h"
#include "Horde/ZombieHorde.h"
#include "Status/ZombieStatusComponent.h"
#include "World/ZombieHandles.h"
#include "World/ZombieSupervisor.h"
#include "ZombieLODComponent.h"

static UZombieStatusComponent* FindCrowdStatus(const AActor* Actor)
{
	return Actor ? Actor->FindComponentByClass<UZombieStatusComponent>() : nullptr;
}

FZombieCrowdServer::FZombieCrowdServer(
	UWorld& InWorld, FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, FZombieHorde& InHorde, FZombieCrowdKinds& InKinds)
	: World(InWorld)
	, Supervisor(InSupervisor)
	, Handles(InHandles)
	, Records(InHorde.Records)
	, Kinds(InKinds)
	, Actors(InHorde)
{
	InSupervisor.Add(Core);
}

UZombieCrowdSubsystem& FZombieCrowdServer::GetEvents() const
{
	return *World.GetSubsystem<UZombieCrowdSubsystem>();
}

bool FZombieCrowdServer::Start()
{
	if (!bHasStarted && Handles.Registry.IsWorking())
	{
		Core.Create([this](ZoptStatus& Status) { return zopt::new_crowd(Handles.Registry.Get(), Supervisor.GetSettings(), Status); });
	}
	bHasStarted = true;
	return CheckHealth();
}

bool FZombieCrowdServer::CheckHealth()
{
	const bool bHasKinds = Kinds.Num() == Records.Kinds.Num();
	if (!bHasStarted || bHasGivenUp || (Core.IsWorking() && Handles.Registry.IsWorking() && !Records.TransportFailure.IsSet() && bHasKinds))
	{
		return bHasStarted && !bHasGivenUp;
	}
	bHasGivenUp = true;
	const FString Cause = !ZombieBridge::HasArchive() ? FString(TEXT("this platform has no archive"))
		: !Handles.Registry.IsWorking()				  ? Handles.Registry.GetFailureCause()
		: !Core.IsWorking()							  ? Core.GetFailureCause()
							: Records.TransportFailure.Get(TEXT("the game destroyed the ZombieCrowdCatalog actor"));
	UE_LOG(LogZombieOptimize, Error,
		TEXT("The crowd has failed: zombies that have actors carry on, the others are gone, and none can spawn until the next map. Cause: "
			 "%s"),
		*Cause);
	for (const FZombieRecord& Record : Records.All.ToArray())
	{
		Forget(Record.Handle);
	}
	Records.States.Reset();
	Kinds.Withdraw();
	Pool.Trim(0);
	return false;
}

TOptional<uint32> FZombieCrowdServer::FindOrAddKind(UZombieCrowdKind& Kind)
{
	if (!Start())
	{
		return {};
	}
	if (const TOptional<uint32> Known = Kinds.FindNumber(Kind); Known.IsSet())
	{
		return Known;
	}
	const uint32 Number = static_cast<uint32>(Kinds.Num());
	const TCHAR* Unloadable = Kind.HasAnyFlags(RF_Standalone)
		? TEXT("it has not been saved yet, so no client could load it. Save it, and play again")
		: TEXT("it was made while the game ran, so no client could load it. Use an asset, or a class's default object");
	const FString Fault = !Kind.IsFullNameStableForNetworking() && !World.IsNetMode(NM_Standalone) ? FString(Unloadable)
		: Core.Get().set_kind(Number, FZombieCrowdKinds::ToCore(Kind)) != ZoptStatus_OK			   ? ZombieBridge::GetLastError()
		: !Kinds.Add(World, Kind)																   ? FString(TEXT("the world is ending"))
																								   : FString();
	if (!Fault.IsEmpty())
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("No zombie of the kind %s can spawn: %s."), *Kind.GetName(), *Fault);
		return {};
	}
	Records.Kinds.Add({Kind.GetName(), Kind.CullDistanceCm});
	UE_CLOG(!Kind.ActorClass.Get(), LogZombieOptimize, Warning, TEXT("The kind %s has no Actor Class, so its zombies never get an actor."),
		*Kind.GetName());
	UE_CLOG(!Kind.Mesh && Kind.bDrawsInstances, LogZombieOptimize, Warning,
		TEXT("The kind %s has no Mesh, so its zombies are unseen until they get an actor."), *Kind.GetName());
	return Number;
}

ZoptHandle FZombieCrowdServer::Spawn(uint32 Kind, ZoptActorState State)
{
	State.actor = Handles.Issue();
	ZoptCrowdRecord Record{};
	if (!Core.Call(&zopt::Crowd::add, State, Kind, Record))
	{
		Handles.Release(State.actor);
		return ZoptHandle_NULL;
	}
	Records.All.Add({State.actor, Kind});
	Notify(State, Kind, ZoptRecordEvent_ENTERED);
	OnMovable.Broadcast(Record, *Kinds.Find(Kind));
	return State.actor;
}

void FZombieCrowdServer::Notify(const ZoptActorState& State, uint32 Kind, ZoptRecordEvent Event) const
{
	ZoptNotice Notice{State.actor, {}, State.yaw_degrees, Event, Kind};
	ZombieBridge::Write(ZombieBridge::ToVector(State.position_cm), Notice.position_cm);
	OnNotice.Broadcast(Notice);
}

TOptional<ZoptCrowdRecord> FZombieCrowdServer::Find(ZoptHandle Handle)
{
	ZoptCrowdRecord Record{};
	return Records.All.Find(Handle) && Core.Call(&zopt::Crowd::record, Handle, Record) ? Record : TOptional<ZoptCrowdRecord>();
}

void FZombieCrowdServer::Move(TConstArrayView<ZoptActorState> States)
{
	Moves.Reset();
	for (const ZoptActorState& State : States)
	{
		if (!Actors.Contains(State.actor))
		{
			Moves.Add(State);
		}
	}
	if (!bHasGivenUp)
	{
		Core.Call(&zopt::Crowd::move_actors, ZombieBridge::In(Moves));
	}
}

float FZombieCrowdServer::GetHealth(const ZoptCrowdRecord& Record) const
{
	const UZombieStatusComponent* Status = Record.health > 0.0f ? FindCrowdStatus(Actors.Find(Record.state.actor)) : nullptr;
	return Status ? Status->GetHealth() : Record.health;
}

void FZombieCrowdServer::ReadHealth(ZoptHandle Handle)
{
	bool bHasDied = false;
	if (const UZombieStatusComponent* Status = FindCrowdStatus(Actors.Find(Handle)))
	{
		// No value of the component's kills, and 0 would kill the record.
		Core.Call(&zopt::Crowd::set_health, Handle, FMath::Clamp(Status->GetHealth(), UE_SMALL_NUMBER, MAX_flt), bHasDied);
	}
}

bool FZombieCrowdServer::Damage(ZoptHandle Handle, float Amount)
{
	bool bHasDied = false;
	ReadHealth(Handle);
	return Core.Call(&zopt::Crowd::damage, Handle, Amount, bHasDied) && ApplyHealth(Handle, bHasDied);
}

bool FZombieCrowdServer::SetHealth(ZoptHandle Handle, float Health)
{
	bool bHasDied = false;
	return Core.Call(&zopt::Crowd::set_health, Handle, Health, bHasDied) && ApplyHealth(Handle, bHasDied);
}

bool FZombieCrowdServer::ApplyHealth(ZoptHandle Handle, bool bHasDied)
{
	const TOptional<ZoptCrowdRecord> Record = Find(Handle);
	if (UZombieStatusComponent* Status = Record.IsSet() ? FindCrowdStatus(Actors.Find(Handle)) : nullptr)
	{
		Status->SetHealth(Record->health);
	}
	if (bHasDied)
	{
		Die(Handle);
	}
	return bHasDied;
}

void FZombieCrowdServer::Die(ZoptHandle Handle)
{
	const TOptional<ZoptCrowdRecord> Record = Find(Handle);
	if (!Record.IsSet())
	{
		return;
	}
	const ZoptActorState State = Actors.ReadState(Handle).Get(Record->state);
	Records.All.Add({Handle, Record->kind, true});
	Records.OnDied.Broadcast(State);
	Notify(State, Record->kind, ZoptRecordEvent_DIED);
	if (!Actors.Contains(Handle))
	{
		OnImmovable.Broadcast(Handle);
	}
	else if (AActor* Actor = Actors.Find(Handle); Actor && !FZombieCrowdPool::FindOrAddLOD(*Actor).IsCorpse())
	{
		UZombieStatusComponent* Status = FindCrowdStatus(Actor);
		Status ? Status->SetDead(true) : FZombieCrowdPool::FindOrAddLOD(*Actor).LeaveAsCorpse();
	}
	GetEvents().OnDied.Broadcast(ZombieBridge::ToZombie(Handle), Kinds.Find(Record->kind), ZombieBridge::ToVector(State.position_cm));
	if (!Actors.Contains(Handle))
	{
		Forget(Handle);
	}
}

AActor* FZombieCrowdServer::Forget(ZoptHandle Handle)
{
	const FZombieRecord* Record = Records.All.Find(Handle);
	if (!Record)
	{
		return nullptr;
	}
	const bool bIsDead = Record->bIsDead;
	if (!bIsDead)
	{
		Notify(ZoptActorState{Handle}, Record->Kind, ZoptRecordEvent_REMOVED);
		Actors.Contains(Handle) ? void() : OnImmovable.Broadcast(Handle);
	}
	AActor* Actor = Actors.Unbind(Handle);
	Records.OnRemoved.Broadcast(Handle);
	Records.All.Remove(Handle);
	Core.Call(&zopt::Crowd::remove, Handle);
	bIsDead ? Bury(Handle) : Handles.Release(Handle);
	return Actor;
}

void FZombieCrowdServer::Bury(ZoptHandle Handle)
{
	// A client that hears of an index's next owner first drops the zombie, and has no corpse to show until it hears of the death.
	constexpr int32 MostBuried = 256;
	Buried.Add(Handle);
	if (Buried.Num() > MostBuried)
	{
		Handles.Release(Buried[0]);
		Buried.RemoveAt(0, EAllowShrinking::No);
	}
}

void FZombieCrowdServer::Remove(ZoptHandle Handle)
{
	// One that the game has parked goes to the pool too, unless it has brought that back for a use of its own.
	const bool bIsOurs = Actors.Find(Handle) != nullptr;
	const FZombieRecord* Record = Records.All.Find(Handle);
	const UZombieCrowdKind* Kind = Record ? Kinds.Find(Record->Kind) : nullptr;
	if (AActor* Actor = Forget(Handle); Actor && (bIsOurs || FZombieCrowdPool::FindOrAddLOD(*Actor).IsParked()))
	{
		PutAway(Handle, *Actor, Kind);
	}
}

void FZombieCrowdServer::PutAway(ZoptHandle Handle, AActor& Actor, const UZombieCrowdKind* Kind)
{
	GetEvents().OnReleasedActor.Broadcast(ZombieBridge::ToZombie(Handle), &Actor);
	Pool.Put(Actor, Kind && Kind->bReusesCorpses);
}

AActor* FZombieCrowdServer::DemandActor(ZoptHandle Handle)
{
	bool bIsNew = false;
	if (Core.Call(&zopt::Crowd::demand_actor, Handle, bIsNew))
	{
		ApplySwap(Handle);
	}
	return Actors.Find(Handle);
}

void FZombieCrowdServer::SetHold(ZoptHandle Handle, ZoptActorHolds Hold, bool bIsHeld)
{
	if (const TOptional<ZoptCrowdRecord> Record = Find(Handle); Record.IsSet())
	{
		Core.Call(&zopt::Crowd::set_holds, Handle, bIsHeld ? Record->holds | Hold : Record->holds & ~Hold);
	}
}

void FZombieCrowdServer::ApplySwap(ZoptHandle Handle)
{
	const TOptional<ZoptCrowdRecord> Record = Find(Handle);
	if (!Record.IsSet() || (Record->has_actor != 0) == Actors.Contains(Handle) || Swapping.Contains(Handle))
	{
		return;
	}
	// It was chosen earlier in this frame, and is in the middle of dying.
	if (Record->has_actor && Record->health <= 0.0f)
	{
		return;
	}
	Swapping.Add(Handle);
	Record->has_actor ? Promote(Record.GetValue()) : Demote(Handle);
	Swapping.Remove(Handle);
	// The game may have demanded another as the last was put away.
	Record->has_actor ? void() : ApplySwap(Handle);
}

void FZombieCrowdServer::Promote(const ZoptCrowdRecord& Record)
{
	const ZoptHandle Handle = Record.state.actor;
	const UZombieCrowdKind* Kind = Kinds.Find(Record.kind);
	AActor* Actor = Kind ? Pool.Take(World, *Kind, Record) : nullptr;
	const TOptional<ZoptCrowdRecord> Now = Find(Handle);
	if (Actor && Now.IsSet() && Actors.Bind(Handle, *Actor))
	{
		OnImmovable.Broadcast(Handle);
		// The actor's own start may have damaged the record.
		Now->health != Record.health ? void(ApplyHealth(Handle, false)) : void();
		if (Actors.Find(Handle))
		{
			GetEvents().OnGotActor.Broadcast(ZombieBridge::ToZombie(Handle), Actor);
		}
		return;
	}
	if (Now.IsSet())
	{
		Core.Call(&zopt::Crowd::release_actor, Handle);
		UE_CLOG(!bHasWarnedOfSpawning, LogZombieOptimize, Warning,
			TEXT("A zombie of the kind %s stays without an actor, as any more will in silence: its Actor Class is abstract, its actor was "
				 "destroyed or parked as it began, or play has not begun."),
			*GetNameSafe(Kind));
		bHasWarnedOfSpawning = true;
	}
	if (Actor)
	{
		Pool.Put(*Actor, false);
	}
}

void FZombieCrowdServer::Demote(ZoptHandle Handle)
{
	if (AActor* Actor = Actors.Find(Handle); Actor && !Records.All.Find(Handle)->bIsDead)
	{
		GetEvents().OnLosingActor.Broadcast(ZombieBridge::ToZombie(Handle), Actor);
	}
	ReadHealth(Handle);
	TOptional<ZoptCrowdRecord> Record = Find(Handle);
	if (!Record.IsSet() || Record->has_actor)
	{
		return;
	}
	AActor* Actor = Actors.Find(Handle);
	if (Actor && FZombieCrowdPool::FindOrAddLOD(*Actor).IsCorpse())
	{
		SetHealth(Handle, 0.0f);
		Record->health = 0.0f;
	}
	const UZombieCrowdKind* Kind = Kinds.Find(Record->kind);
	if (!Actor || !Kind || Record->health <= 0.0f)
	{
		Remove(Handle);
		return;
	}
	Actors.Unbind(Handle);
	JustDemoted.Add(Record->state);
	OnMovable.Broadcast(Record.GetValue(), *Kind);
	PutAway(Handle, *Actor, Kind);
}

void FZombieCrowdServer::StopUnmoved()
{
	for (ZoptActorState& State : JustDemoted)
	{
		// Or clients would walk it on for ever.
		const TOptional<ZoptCrowdRecord> Record = Find(State.actor);
		if (Record.IsSet() && ZombieBridge::ToVector(Record->state.position_cm) == ZombieBridge::ToVector(State.position_cm))
		{
			State = Record->state;
			ZombieBridge::Write(FVector::ZeroVector, State.velocity_cm_s);
			Move(MakeArrayView(&State, 1));
		}
	}
	JustDemoted.Reset();
}

void FZombieCrowdServer::TakeNews(const FZombieCrowdActors::FNews& News)
{
	if (News.bIsCorpse && Records.All.Find(News.Record))
	{
		bool bHasDied = false;
		Core.Call(&zopt::Crowd::set_health, News.Record, 0.0f, bHasDied);
		bHasDied ? Die(News.Record) : void();
	}
	News.bIsLost ? Remove(News.Record) : SetHold(News.Record, ZoptActorHolds_BUSY, News.bIsBusy);

	// The game has revived a corpse, which goes on as a zombie of its own.
	AActor* Actor = Actors.Find(News.Record);
	if (Actor && Records.All.Find(News.Record)->bIsDead && !FZombieCrowdPool::FindOrAddLOD(*Actor).IsCorpse())
	{
		Forget(News.Record);
	}
}

void FZombieCrowdServer::Update(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers)
{
	if (!CheckHealth())
	{
		return;
	}
	ZOMBIE_PROFILE_SCOPE(Crowd);
	StopUnmoved();
	Pool.Update(RealElapsedSeconds);
	Actors.Read(ActorStates, ActorNews);
	Core.Call(&zopt::Crowd::move_actors, ZombieBridge::In(ActorStates));
	for (const FZombieCrowdActors::FNews& News : ActorNews)
	{
		TakeNews(News);
	}

	Anchors.Reset();
	for (const ZoptObserver& Observer : Observers)
	{
		// The core would refuse them all for one that is not finite.
		const FVector Location = ZombieBridge::ToVector(Observer.view.position_cm);
		if ((Observer.kind == ZoptObserverKind_ANCHOR || Observer.kind == ZoptObserverKind_LOCAL_PLAYER) && !Location.ContainsNaN())
		{
			Anchors.Add(ZombieBridge::ToLocation(Location));
		}
	}
	// No record swaps twice in a frame.
	Swaps.SetNumUninitialized(Records.All.Num(), EAllowShrinking::No);
	size_t Count = 0;
	Core.Call(&zopt::Crowd::update, RealElapsedSeconds, ZombieBridge::In(Anchors), ZombieBridge::Out(Swaps), Count);
	for (const ZoptSwap& Change : MakeArrayView(Swaps.GetData(), static_cast<int32>(Count)))
	{
		ApplySwap(Change.actor);
	}
	// Each class has parked actors of its own, and some systems go on sending them.
	Pool.Trim(Supervisor.GetMaxCrowdActors() - Actors.Num());
}

void FZombieCrowdServer::ReadStates(TArray<ZoptActorState>& OutStates)
{
	size_t Count = 0;
	OutStates.SetNumUninitialized(Records.All.Num(), EAllowShrinking::No);
	Core.Call(&zopt::Crowd::states, ZombieBridge::Out(OutStates), Count);
	OutStates.SetNumUninitialized(static_cast<int32>(Count), EAllowShrinking::No);
}

void FZombieCrowdServer::Publish()
{
	if (!CheckHealth())
	{
		return;
	}
	ReadStates(Records.States);
	const float GameSpeed = FZombieHorde::ReadGameSpeed(World);
	Moves.Reset();
	for (ZoptActorState& State : Records.States)
	{
		// A teleport is news only once, though nothing moves the record again.
		if (State.flags & ZoptActorFlags_TELEPORTED)
		{
			Moves.Add_GetRef(State).flags &= ~static_cast<ZoptActorFlags>(ZoptActorFlags_TELEPORTED);
		}
		for (float& Speed : State.velocity_cm_s)
		{
			Speed *= GameSpeed;
		}
	}
	Core.Call(&zopt::Crowd::move_actors, ZombieBridge::In(Moves));
}
