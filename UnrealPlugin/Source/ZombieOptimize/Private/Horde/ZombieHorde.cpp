#include "Horde/ZombieHorde.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/WorldSettings.h"
#include "Horde/ZombieLeg.h"
#include "Horde/ZombieLifeTag.h"
#include "World/ZombieHandles.h"
#include "World/ZombieReplicators.h"
#include "World/ZombieSupervisor.h"
#include "ZombieLODComponent.h"

static_assert(NM_Standalone == ZoptNetMode_STANDALONE && NM_DedicatedServer == ZoptNetMode_DEDICATED_SERVER &&
	NM_ListenServer == ZoptNetMode_LISTEN_SERVER && NM_Client == ZoptNetMode_CLIENT);
static_assert(static_cast<ZoptLod>(EZombieOptimizeLOD::Invisible) == ZoptLod_INVISIBLE);
static_assert(static_cast<ZoptGrade>(EZombieOptimizeGrade::Invisible) == ZoptGrade_INVISIBLE);

FZombieHorde::FZombieHorde(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& InHandles, FZombieReplicators& InReplicators)
	: World(InWorld)
	, Handles(InHandles)
	, Replicators(InReplicators)
{
	if (Handles.Registry.IsWorking())
	{
		// A world may not know its net mode yet. Each update passes it on.
		Manager.Create([&](ZoptStatus& Status)
			{ return zopt::new_manager(Handles.Registry.Get(), Supervisor.GetSettings(), ZoptNetMode_STANDALONE, Status); });
	}
	Supervisor.Add(Manager);
}

ZoptHandle FZombieHorde::Add(UZombieLODComponent& Component)
{
	AActor& Actor = *Component.GetOwner();
	if (Find(&Actor))
	{
		UE_LOG(
			LogZombieOptimize, Warning, TEXT("%s has two Zombie LOD components. %s is ignored."), *Actor.GetName(), *Component.GetName());
		return ZoptHandle_NULL;
	}
	const ZoptHandle Handle = Handles.Acquire(Actor);
	if (Handle != ZoptHandle_NULL)
	{
		const int32 Index = ZombieBridge::IndexOf(Handle);
		MemberIndices.SetNum(FMath::Max(MemberIndices.Num(), Index + 1), EAllowShrinking::No);
		MemberIndices[Index] = Members.Num();
		FZombieHordeMember& Member = Members.AddDefaulted_GetRef();
		Member.State.actor = Handle;
		Member.Component = &Component;
		Member.Actor = &Actor;
		Member.Character = Cast<ACharacter>(&Actor);
		Member.EngineState = FZombieEngineState::Read(Actor, Member.Character);
		Member.CullDistanceCm = Member.EngineState.GetCullDistanceCm();
		ZombieBridge::Write(Actor.GetActorLocation(), Member.State.position_cm);
	}
	return Handle;
}

void FZombieHorde::Remove(ZoptHandle Handle)
{
	StopManaging(Handle);
	if (FZombieHordeMember* Member = Find(Handle))
	{
		AActor& Actor = *Member->Actor;
		if (!Actor.IsActorBeingDestroyed() && !Actor.HasAnyFlags(RF_BeginDestroyed))
		{
			SetCorpse(*Member, false);
			Member->Character ? Member->Extrapolator.Release(*Member->Character) : void();
		}
		SetParked(Handle, true);
		SwapMembers(MemberIndices[ZombieBridge::IndexOf(Handle)], Members.Num() - 1);
		Members.Pop(EAllowShrinking::No);
		Handles.Release(Handle);
		Replicators.NotifyZombieChanged(Actor);
	}
}

void FZombieHorde::SetParked(ZoptHandle Handle, bool bIsParked)
{
	const int32 MemberIndex = MemberIndices[ZombieBridge::IndexOf(Handle)];
	if (bIsParked != (MemberIndex >= UnparkedCount))
	{
		SwapMembers(MemberIndex, bIsParked ? --UnparkedCount : UnparkedCount++);
	}
}

void FZombieHorde::SwapMembers(int32 First, int32 Second)
{
	Members.Swap(First, Second);
	MemberIndices[ZombieBridge::IndexOf(Members[First].State.actor)] = First;
	MemberIndices[ZombieBridge::IndexOf(Members[Second].State.actor)] = Second;
}

void FZombieHorde::Refresh(ZoptHandle Handle)
{
	if (!Find(Handle))
	{
		return;
	}
	const UZombieLODComponent& Component = *Find(Handle)->Component;
	SetParked(Handle, Component.IsParked());
	FZombieHordeMember* Member = Find(Handle);
	Member->bIsAttacking = Component.IsAttacking();
	Member->bAllowsStreaming = Component.bAllowsStreaming;
	Member->GameBits = Component.GameBits;
	Member->Record = Component.IsParked() ? ZoptHandle_NULL : Member->Record;
	Replicators.NotifyZombieChanged(*Member->Actor);
	if (!Component.IsActive() || Component.IsParked())
	{
		StopManaging(Handle);
		// That ran game code.
		if (FZombieHordeMember* Stopped = Find(Handle); Stopped && !Stopped->bIsManaged)
		{
			SetCorpse(*Stopped, Component.IsCorpse() && !Component.IsParked());
		}
		return;
	}
	SetCorpse(*Member, false);

	const bool bIsPinned = Component.PinnedGrade != EZombieOptimizeGrade::Invisible;
	const USceneComponent* Root = Member->Actor->GetRootComponent();
	ZoptZombieProfile Profile{};
	Profile.traits = (Component.bGiant ? ZoptZombieTraits_GIANT : 0) | (Component.bMelee ? 0 : ZoptZombieTraits_RANGED) |
		(bIsPinned ? ZoptZombieTraits_PINNED : 0);
	Profile.pinned_grade = bIsPinned ? static_cast<ZoptGrade>(Component.PinnedGrade) : 0;
	Profile.bounds_radius_cm = Root ? static_cast<float>(Root->Bounds.SphereRadius) : 0.0f;
	if (Member->bIsManaged)
	{
		Manager.Call(&zopt::Manager::set_profile, Handle, Profile);
		return;
	}

	ZoptZombieStatus Status{};
	Member->bIsManaged = Manager.Call(&zopt::Manager::add_zombie, Introduce(*Member), Profile);
	if (Member->bIsManaged && Manager.Call(&zopt::Manager::set_cull_distance, Handle, Member->CullDistanceCm) &&
		Manager.Call(&zopt::Manager::status, Handle, Status))
	{
		OnManagedChanged.Broadcast(Handle, true);
		Status.changed = ZoptStatusFields_ALL;
		Apply(Status);
	}
}

void FZombieHorde::StopManaging(ZoptHandle Handle)
{
	FZombieHordeMember* Member = Find(Handle);
	if (!Member || !Member->bIsManaged)
	{
		return;
	}
	Member->bIsManaged = false;
	Member->bMovesRarely = false;
	Member->Leg = {};
	if (!Member->Actor->IsActorBeingDestroyed() && !Member->Actor->HasAnyFlags(RF_BeginDestroyed))
	{
		Member->Applier.Restore(*Member->Actor);
		Replicators.MarkChanged(*Member->Actor);
	}
	OnManagedChanged.Broadcast(Handle, false);
	Manager.Call(&zopt::Manager::remove_zombie, Handle);
}

void FZombieHorde::SetCorpse(FZombieHordeMember& Member, bool bIsCorpse)
{
	if (bIsCorpse && !Member.Corpse.IsSet())
	{
		Member.Corpse = FZombieCorpse();
		UpdateCorpse(Member, true);
	}
	else if (!bIsCorpse && Member.Corpse.IsSet())
	{
		Member.Corpse.Reset();
		Member.Applier.Restore(*Member.Actor);
	}
}

void FZombieHorde::UpdateCorpse(FZombieHordeMember& Member, bool bHasChanged)
{
	FZombieCorpse& Corpse = Member.Corpse.GetValue();
	const double NowSeconds = Member.Actor->GetWorld()->GetTimeSeconds();
	if (bHasChanged || Corpse.bIsDisturbed ||
		(Member.Character && (IsZombiePushPending(*Member.Character) || Member.Character->HasAnyRootMotion())))
	{
		Corpse.StillSinceSeconds = NowSeconds;
	}
	else if (Corpse.bIsSettled)
	{
		return;
	}
	ZoptCorpseStatus Status{};
	if (!Manager.Call(&zopt::Manager::corpse_status, Member.Savings, FMath::Max(NowSeconds - Corpse.StillSinceSeconds, 0.0), Status))
	{
		SetCorpse(Member, false);
		return;
	}
	Member.Savings = Status.savings;
	Member.Applier.Apply(*Member.Actor, Status);
	if (Corpse.bIsSettled != (Status.is_settled != 0))
	{
		Corpse.bIsSettled = Status.is_settled != 0;
		Replicators.NotifyZombieChanged(*Member.Actor);
		// It would otherwise wait out its slow rate's period.
		Corpse.bIsSettled ? void() : Replicators.MarkChanged(*Member.Actor);
	}
	Corpse.bIsDisturbed = false;
}

void FZombieHorde::SetCullDistance(FZombieHordeMember& Member, float CullDistanceCm)
{
	if (Member.CullDistanceCm != CullDistanceCm && Member.bIsManaged)
	{
		Manager.Call(&zopt::Manager::set_cull_distance, Member.State.actor, CullDistanceCm);
	}
	Member.CullDistanceCm = CullDistanceCm;
}

void FZombieHorde::NoteTeleport(ZoptHandle Handle, EZombieTeleport Teleport)
{
	if (FZombieHordeMember* Member = Find(Handle); Member && Member->Teleport < Teleport)
	{
		Member->Teleport = Teleport;
	}
}

void FZombieHorde::SetRecord(FZombieHordeMember& Member, ZoptHandle Record)
{
	Member.Record = Record;
	Replicators.NotifyZombieChanged(*Member.Actor);
}

bool FZombieHorde::HasTeleported(const FZombieHordeMember& Member)
{
	if (Member.Teleport != EZombieTeleport::ByEngine)
	{
		return Member.Teleport == EZombieTeleport::ByGame;
	}
	// None of the engine's own adjustments moves an actor by its whole size.
	constexpr double LeastSizeCm = 50.0;
	const USceneComponent* Root = Member.Actor->GetRootComponent();
	const double SizeCm = FMath::Max(Root ? static_cast<double>(Root->Bounds.SphereRadius) : 0.0, LeastSizeCm);
	return FVector::Dist(Member.Actor->GetActorLocation(), ZombieBridge::ToVector(Member.State.position_cm)) > SizeCm;
}

bool FZombieHorde::TakeTeleport(FZombieHordeMember& Member)
{
	const bool bIsTeleport = HasTeleported(Member);
	Member.Teleport = EZombieTeleport::None;
	if (bIsTeleport && !Member.bHasRealTimeVelocity)
	{
		UZombieLifeTag::CountTeleport(*Member.Actor);
	}
	return bIsTeleport;
}

FZombieHordeMember* FZombieHorde::Find(ZoptHandle Handle)
{
	const int32 Index = ZombieBridge::IndexOf(Handle);
	const int32 MemberIndex = MemberIndices.IsValidIndex(Index) ? MemberIndices[Index] : INDEX_NONE;
	return Members.IsValidIndex(MemberIndex) && Members[MemberIndex].State.actor == Handle ? &Members[MemberIndex] : nullptr;
}

FZombieHordeMember* FZombieHorde::Find(const AActor* Actor)
{
	return Find(Handles.Find(Actor));
}

ZoptHandle FZombieHorde::FindManaged(const AActor* Actor)
{
	const FZombieHordeMember* Member = Find(Actor);
	return Member && Member->bIsManaged ? Member->State.actor : ZoptHandle_NULL;
}

int32 FZombieHorde::GetRank(ZoptHandle Handle)
{
	const FZombieHordeMember* Member = Find(Handle);
	ZoptZombieStatus Status{};
	const bool bIsKnown = Member && Member->bIsManaged && Manager.Call(&zopt::Manager::status, Handle, Status);
	return bIsKnown && Status.rank != ZoptRank_NONE ? static_cast<int32>(Status.rank) : INDEX_NONE;
}

float FZombieHorde::ReadGameSpeed(const UWorld& GameWorld)
{
	const AWorldSettings* Settings = GameWorld.GetWorldSettings();
	return GameWorld.IsPaused() ? 0.0f : (Settings ? Settings->GetEffectiveTimeDilation() : 1.0f);
}

ZoptActorState FZombieHorde::ReadState(const FZombieHordeMember& Member, float GameSpeed)
{
	ZoptActorState State{};
	State.actor = Member.State.actor;
	const TOptional<FVector> Extrapolated =
		Member.bMovesRarely && Member.Character ? Member.Extrapolator.Extrapolate(*Member.Character) : TOptional<FVector>();
	ZombieBridge::Write(Extrapolated.Get(Member.Actor->GetActorLocation()), State.position_cm);
	State.yaw_degrees = static_cast<float>(Member.Actor->GetActorRotation().Yaw);
	State.flags = Member.bIsAttacking ? ZoptActorFlags_ATTACKING : ZoptActorFlags_NONE;
	State.flags |= ZombieBridge::ToFlags(Member.GameBits);

	const double Speed = Member.bHasRealTimeVelocity ? GameSpeed * Member.Actor->CustomTimeDilation : 1.0;
	const UCharacterMovementComponent* Movement = Member.Character ? Member.Character->GetCharacterMovement() : nullptr;
	if (!Member.Character)
	{
		// A client's copy is not moved on while its parent or its physics has it, or as a corpse, whose velocity may be stale.
		const USceneComponent* Root = Member.Actor->GetRootComponent();
		if (Root && !Root->GetAttachParent() && !Root->IsSimulatingPhysics() && !Member.Corpse.IsSet())
		{
			ZombieBridge::Write(Member.Actor->GetVelocity() * Speed, State.velocity_cm_s);
		}
	}
	else if (Movement && Movement->MovementMode != MOVE_None)
	{
		ZombieBridge::Write(Movement->Velocity * Speed, State.velocity_cm_s);
		State.flags |= Member.Extrapolator.IsFalling(*Member.Character) ? ZoptActorFlags_FALLING : 0;
		// Asking reaches into the animation, and the answer matters only to a zombie that would otherwise move rarely.
		if ((Member.bMovesRarely || (Member.State.flags & ZoptActorFlags_ROOT_MOTION)) && Member.Character->HasAnyRootMotion())
		{
			State.flags |= ZoptActorFlags_ROOT_MOTION;
		}
	}
	return State;
}

bool FZombieHorde::ReadEngineState(FZombieHordeMember& Member)
{
	const FZombieEngineState State = FZombieEngineState::Read(*Member.Actor, Member.Character);
	if (State == Member.EngineState)
	{
		return false;
	}
	Member.EngineState = State;
	if (!Replicators.Schedules(*Member.Actor))
	{
		SetCullDistance(Member, State.GetCullDistanceCm());
	}
	Replicators.NotifyZombieChanged(*Member.Actor);
	Replicators.MarkChanged(*Member.Actor);
	return true;
}

ZoptActorState FZombieHorde::Introduce(FZombieHordeMember& Member)
{
	Member.bMustReport = true;
	return ReadState(Member, ReadGameSpeed(*Member.Actor->GetWorld()));
}

ZoptActorState FZombieHorde::ReadRecord(const FZombieHordeMember& Member)
{
	ZoptActorState State = ReadState(Member, 1.0f);
	State.actor = Member.Record;
	State.flags |= HasTeleported(Member) ? ZoptActorFlags_TELEPORTED : 0;
	return State;
}

const TArray<ZoptActorState>& FZombieHorde::ReadMoves()
{
	// Zombies are polled, because the engine announces neither a stop nor a change of velocity.
	constexpr SIZE_T StateBytes = offsetof(ZoptActorState, flags) + sizeof(ZoptActorFlags);
	const float GameSpeed = ReadGameSpeed(World);
	Moves.Reset();
	Legs.Reset();
	const bool bIsClient = World.IsNetMode(NM_Client);
	for (FZombieHordeMember& Member : GetUnparked())
	{
		ZoptActorState State = ReadState(Member, GameSpeed);
		State.flags |= Member.Teleport != EZombieTeleport::None && TakeTeleport(Member) ? ZoptActorFlags_TELEPORTED : 0;
		const bool bHasMoved = FMemory::Memcmp(&State, &Member.State, StateBytes) != 0;
		if (bHasMoved || Member.bMustReport)
		{
			Member.bMustReport = false;
			Member.State = State;
			Moves.Add(State);
		}
		ReadLeg(Member);
		Member.Applier.CarryHitboxes(*Member.Actor);
		const bool bHasChanged = !bIsClient && ReadEngineState(Member);
		if (Member.Corpse.IsSet())
		{
			UpdateCorpse(Member, bHasMoved || bHasChanged);
		}
	}
	Manager.Call(&zopt::Manager::move_actors, ZombieBridge::In(Moves));
	if (!Legs.IsEmpty())
	{
		Manager.Call(&zopt::Manager::set_legs, ZombieBridge::In(Legs));
	}
	return Moves;
}

void FZombieHorde::ReadLeg(FZombieHordeMember& Member)
{
	if (!Member.Character || !Member.bIsManaged)
	{
		return;
	}
	if (Member.bMovesRarely && IsZombiePushPending(*Member.Character))
	{
		// Once it is awake, each frame's force is used up before it can be read. So a push counts for a whole interval.
		Member.PushedUntilSeconds = World.GetTimeSeconds() + Member.Applier.MovementLOD.GetIntervalSeconds();
	}
	ZoptLeg Leg = ReadZombieLeg(*Member.Character, World.GetTimeSeconds() < Member.PushedUntilSeconds);
	Leg.actor = Member.State.actor;
	if (FMemory::Memcmp(&Leg, &Member.Leg, sizeof(Leg)) != 0)
	{
		Member.Leg = Leg;
		Legs.Add(Leg);
	}
}

void FZombieHorde::Update(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers)
{
	for (const ZoptHandle Zombie : Woken)
	{
		FZombieHordeMember* Member = Find(Zombie);
		if (UCharacterMovementComponent* Movement = Member && Member->bIsManaged ? Member->Character->GetCharacterMovement() : nullptr)
		{
			Member->Applier.MovementLOD.Settle(*Movement);
		}
	}
	Woken.Reset();

	Manager.Call(&zopt::Manager::set_net_mode, static_cast<ZoptNetMode>(World.GetNetMode()));
	Manager.Call(&zopt::Manager::update, RealElapsedSeconds, ZombieBridge::In(Observers));
	PassRatesOn();

	size_t Count = 0;
	Changes.SetNumUninitialized(Members.Num(), EAllowShrinking::No);
	Manager.Call(&zopt::Manager::take_changes, ZombieBridge::Out(Changes), Count);
	for (const ZoptZombieStatus& Change : MakeArrayView(Changes.GetData(), static_cast<int32>(Count)))
	{
		Apply(Change);
	}
	if (!Manager.IsWorking() && !bHasGivenUp)
	{
		GiveUp();
	}
}

void FZombieHorde::PassRatesOn()
{
	ZombieBridge::TakeAll(Manager, &zopt::Manager::take_rates,
		[this](const ZoptRateChange& Change)
		{
			if (const FZombieHordeMember* Member = Find(Change.actor))
			{
				Replicators.SetZombieRate(*Member->Actor, Change.rate_hz);
			}
		});
}

void FZombieHorde::Apply(const ZoptZombieStatus& Status)
{
	// An earlier zombie's event may have destroyed or pooled this one.
	FZombieHordeMember* Member = Find(Status.actor);
	if (!Member || !Member->bIsManaged)
	{
		return;
	}
	AActor& Actor = *Member->Actor;
	const float OldRateHz = Actor.GetNetUpdateFrequency();
	const float OldIntervalSeconds = Member->Applier.MovementLOD.GetIntervalSeconds();
	Member->Savings = Status.savings;
	Member->bMovesRarely = Status.movement_interval_s > 0.0f;
	Member->bIsApplyingLOD = true;
	Member->Applier.Apply(Actor, Status);
	Member->bIsApplyingLOD = false;
	// The default driver would first wait out the slower rate's period.
	if (Actor.GetNetUpdateFrequency() > OldRateHz && Actor.NetDormancy <= DORM_Awake && !Replicators.Schedules(Actor))
	{
		Actor.ForceNetUpdate();
	}

	UZombieLODComponent& Component = *Member->Component;
	const EZombieOptimizeLOD OldLOD = Component.LOD;
	const EZombieOptimizeGrade OldGrade = Component.Grade;
	Component.LOD = static_cast<EZombieOptimizeLOD>(Status.lod);
	Component.DrawLOD = static_cast<EZombieOptimizeLOD>(Status.draw_lod);
	Component.Grade = static_cast<EZombieOptimizeGrade>(Status.grade);
	if (OldIntervalSeconds > 0.0f && !Member->bMovesRarely)
	{
		Wake(*Member, OldIntervalSeconds);
	}
	if (Component.LOD != OldLOD && IsValid(&Component))
	{
		Component.OnLODChanged.Broadcast(Component.LOD, OldLOD);
	}
	if (Component.Grade != OldGrade && IsValid(&Component))
	{
		Component.OnGradeChanged.Broadcast(Component.Grade, OldGrade);
	}
}

void FZombieHorde::Wake(FZombieHordeMember& Member, float OldIntervalSeconds)
{
	Woken.Add(Member.State.actor);
	// Making up the time that it slept would carry it past a corner that it has been given since, multiply a force,
	// or skip the start of a montage, since movement ticks the pose that gives it root motion.
	UCharacterMovementComponent* Movement = Member.Character->GetCharacterMovement();
	const bool bWouldOvershoot = Member.Leg.length_cm < Member.Leg.speed_cm_s * OldIntervalSeconds;
	if (Movement && (bWouldOvershoot || Member.bIsAttacking || Member.Character->HasAnyRootMotion()))
	{
		FZombieMovementLOD::DropSleptTime(*Movement);
	}
	Member.Extrapolator.CatchUp(*Member.Character);
}

void FZombieHorde::NoteMontageStarted(ZoptHandle Handle)
{
	const FZombieHordeMember* Member = Find(Handle);
	if (Member && Member->bMovesRarely && Member->Character && Member->Character->HasAnyRootMotion())
	{
		FZombieMovementLOD::DropSleptTime(*Member->Character->GetCharacterMovement());
	}
}

void FZombieHorde::BeginProxyFrame(float DeltaSeconds)
{
	TArray<ZoptHandle, TInlineAllocator<16>> Landing;
	PlainMoves.Reset();
	for (FZombieHordeMember& Member : GetUnparked())
	{
		if (Member.Character)
		{
			Member.Extrapolator.BeginFrame(*Member.Character, DeltaSeconds) ? void(Landing.Add(Member.State.actor)) : void();
		}
		else if (const TOptional<FVector> Location = Member.Extrapolator.BeginPlainFrame(*Member.Actor, DeltaSeconds);
			Location.IsSet() && !Member.Corpse.IsSet())
		{
			PlainMoves.Emplace(Member.State.actor, Location.GetValue());
		}
	}
	for (const TPair<ZoptHandle, FVector>& Move : PlainMoves)
	{
		if (const FZombieHordeMember* Member = Find(Move.Key))
		{
			Member->Actor->SetActorLocation(Move.Value);
		}
	}
	for (const ZoptHandle Zombie : Landing)
	{
		if (const FZombieHordeMember* Member = Find(Zombie))
		{
			FZombieClientExtrapolator::Land(*Member->Character);
		}
	}
}

void FZombieHorde::GiveUp()
{
	bHasGivenUp = true;
	UE_CLOG(ZombieBridge::IsLibraryUsable(), LogZombieOptimize, Error,
		TEXT("The zombie manager failed, so zombies go back to their designer's settings. Cause: %s"), *Manager.GetFailureCause());
	TArray<ZoptHandle> Zombies;
	for (const FZombieHordeMember& Member : Members)
	{
		Zombies.Add(Member.State.actor);
	}
	for (const ZoptHandle Zombie : Zombies)
	{
		StopManaging(Zombie);
		if (FZombieHordeMember* Member = Find(Zombie))
		{
			SetCorpse(*Member, false);
		}
	}
}
