#include "Walk/ZombieWalk.h"

#include "Bridge/ZombieConversions.h"
#include "Bridge/ZombieProfiling.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdServer.h"
#include "Diagnostics/ZombieStats.h"
#include "GameFramework/Pawn.h"
#include "Gameplay/ZombieGameplay.h"
#include "Horde/ZombieHorde.h"
#include "World/ZombieHandles.h"
#include "World/ZombieSupervisor.h"

/** The core would refuse an actor that has no collision, or a vast one. */
static float ToWalkRadiusCm(float RadiusCm)
{
	return FMath::Clamp(RadiusCm, 1.0f, 1000.0f);
}

FZombieWalk::FZombieWalk(UWorld& InWorld, FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, const FZombieHorde& InHorde,
	const FZombieGameplay& InGameplay, FZombieCrowdServer& InCrowd)
	: World(InWorld)
	, Supervisor(InSupervisor)
	, Handles(InHandles)
	, Horde(InHorde)
	, Gameplay(InGameplay)
	, Crowd(InCrowd)
{
	Crowd.OnMovable.AddRaw(this, &FZombieWalk::OnMovable);
	Crowd.OnImmovable.AddRaw(this, &FZombieWalk::Remove);
	Crowd.OnMovedByGame.AddRaw(this, &FZombieWalk::OnMovedByGame);
}

void FZombieWalk::OnMovable(const ZoptCrowdRecord& Record, const UZombieCrowdKind& Kind)
{
	if (!Kind.bWalks)
	{
		return;
	}
	if (!bHasStarted && Handles.Registry.IsWorking())
	{
		bHasStarted = true;
		Core.Create([this](ZoptStatus& Status) { return zopt::new_walk(Handles.Registry.Get(), Supervisor.GetSettings(), Status); });
		Supervisor.Add(Core, TEXT("Walking failed, so zombies stand still while they have no actor"));
	}
	const float SpeedCmPerSecond = FMath::Min(Record.speed_cm_s, static_cast<float>(ZoptWalkerBody_MAX_SPEED_CM_S));
	Add(Record.state, {SpeedCmPerSecond, ToWalkRadiusCm(Kind.CapsuleRadiusCm), Kind.CapsuleHalfHeightCm});
}

void FZombieWalk::OnMovedByGame(TConstArrayView<ZoptActorState> Moves)
{
	for (int32 Index = 0; Index < Moves.Num() && !Walkers.IsEmpty(); ++Index)
	{
		const ZoptWalkerBody* Found = Walkers.Find(Moves[Index].actor);
		if (!Found)
		{
			continue;
		}
		const ZoptWalkerBody Body = *Found;
		// The crowd has the move by now, or the old state in place of a bad one.
		const TOptional<ZoptCrowdRecord> Record = Crowd.Find(Moves[Index].actor);
		Remove(Moves[Index].actor);
		if (Record.IsSet() && (Moves[Index].flags & ZoptActorFlags_TELEPORTED) != 0)
		{
			Add(Record->state, Body);
		}
	}
}

void FZombieWalk::Add(const ZoptActorState& State, const ZoptWalkerBody& Body)
{
	if (Core.Call(&zopt::Walk::add, State, Body))
	{
		Walkers.Add(State.actor, Body);
	}
}

void FZombieWalk::Remove(ZoptHandle Record)
{
	if (Walkers.Remove(Record) > 0)
	{
		Core.Call(&zopt::Walk::remove, Record);
	}
}

void FZombieWalk::Update(float DeltaSeconds)
{
	if (!Ground && Walkers.IsEmpty())
	{
		return;
	}
	ZOMBIE_PROFILE_SCOPE(Walk);
	if (!Ground)
	{
		Ground = MakeUnique<FZombieGround>(World, Core, Walkers.CreateIterator().Value());
	}
	TellOfActors();
	Ground->Update(DeltaSeconds, !Walkers.IsEmpty());

	size_t Count = 0;
	States.SetNumUninitialized(Walkers.Num(), EAllowShrinking::No);
	if (Core.Call(&zopt::Walk::update, static_cast<double>(DeltaSeconds), ZombieBridge::Out(States), Count))
	{
		Crowd.Core.Call(&zopt::Crowd::move_actors, ZombieBridge::In(States));
	}
	if (!Core.IsWorking())
	{
		GiveUp();
	}
	if (ZoptWalkStats Stats{}; ZombieStats::IsWatched() && Core.Call(&zopt::Walk::stats, Stats))
	{
		ZombieStats::CountWalk(Stats);
	}
}

void FZombieWalk::TellOfActors()
{
	Targets.Reset();
	Obstacles.Reset();
	Gameplay.ListPrey(Prey);
	for (const AActor* Actor : Prey)
	{
		Targets.Add(ZombieBridge::ToLocation(Actor->GetActorLocation()));
		// A building has cut its own shape out of the navmesh.
		if (Actor->IsA<APawn>())
		{
			AddObstacle(*Actor);
		}
	}
	Targets.Append(Goals);
	for (const FZombieHordeMember& Member : Horde.GetMembers())
	{
		if (Member.bIsManaged && !Walkers.IsEmpty())
		{
			AddObstacle(*Member.Actor);
		}
	}
	Core.Call(&zopt::Walk::set_targets, ZombieBridge::In(Targets));
	Core.Call(&zopt::Walk::set_obstacles, ZombieBridge::In(Obstacles));
}

void FZombieWalk::AddObstacle(const AActor& Actor)
{
	ZoptWalkObstacle& Obstacle = Obstacles.AddDefaulted_GetRef();
	ZombieBridge::Write(Actor.GetActorLocation(), Obstacle.position_cm);
	ZombieBridge::Write(Actor.GetVelocity(), Obstacle.velocity_cm_s);
	Obstacle.radius_cm = ToWalkRadiusCm(Actor.GetSimpleCollisionRadius());
}

void FZombieWalk::GiveUp()
{
	States.Reset();
	for (const TPair<ZoptHandle, ZoptWalkerBody>& Walker : Walkers)
	{
		if (const TOptional<ZoptCrowdRecord> Record = Crowd.Find(Walker.Key); Record.IsSet())
		{
			ZombieBridge::Write(FVector::ZeroVector, States.Add_GetRef(Record->state).velocity_cm_s);
		}
	}
	Crowd.Core.Call(&zopt::Crowd::move_actors, ZombieBridge::In(States));
	Walkers.Empty();
	// This takes its invokers away.
	Ground->Update(0.0f, false);
	Ground.Reset();
}

bool FZombieWalk::IsWaiting(ZoptHandle Record)
{
	ZoptWalkStatus Status = ZoptWalkStatus_WALKING;
	return Walkers.Contains(Record) && Core.Call(&zopt::Walk::status, Record, Status) &&
		(Status == ZoptWalkStatus_NO_GROUND || Status == ZoptWalkStatus_NO_WAY);
}

int32 FZombieWalk::CountWaiting()
{
	ZoptWalkStats Stats{};
	return Core.Call(&zopt::Walk::stats, Stats) ? static_cast<int32>(Stats.without_ground + Stats.without_way) : 0;
}
