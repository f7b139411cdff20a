#include "Walk/ZombieGround.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/World.h"
#include "NavigationSystem.h"

FZombieGround::FZombieGround(UWorld& InWorld, TZombieCoreObject<zopt::Walk>& InCore, const ZoptWalkerBody& InAgent)
	: World(InWorld)
	, Core(InCore)
	, Agent(InAgent)
{
}

void FZombieGround::Update(float DeltaSeconds, bool bHasWalkers)
{
	ZOMBIE_PROFILE_SCOPE(Ground);
	UNavigationSystemV1* Navigation = UNavigationSystemV1::GetCurrent(&World);
	if (Navigation && Navigation->IsActiveTilesGenerationEnabled())
	{
		Invokers.Update(World, Core);
	}
#if WITH_RECAST
	const FNavAgentProperties Size(Agent.radius_cm, 2.0f * Agent.centre_height_cm);
	ARecastNavMesh* Mesh = Navigation && Core.IsWorking() ? Cast<ARecastNavMesh>(Navigation->GetNavDataForProps(Size)) : nullptr;
	Mesh = IsValid(Mesh) && Mesh->GetRecastMesh() ? Mesh : nullptr;
	if (Copy && !Copy->Follows(Mesh))
	{
		Copy.Reset();
	}
	if (Mesh && !Copy)
	{
		Copy = MakeUnique<FZombieGroundCopy>(*Mesh, Core);
	}
	if (Copy)
	{
		Copy->Update();
	}
#endif
	WarnIfMissing(DeltaSeconds, bHasWalkers);
}

void FZombieGround::WarnIfMissing(float DeltaSeconds, bool bHasWalkers)
{
	// A navmesh may be registered, streamed in or built after the first wave has spawned.
	constexpr float PatienceSeconds = 5.0f;
	ZoptWalkStats Stats{};
	if (!MissingSeconds.IsSet() || !bHasWalkers || !Core.Call(&zopt::Walk::stats, Stats))
	{
		return;
	}
	MissingSeconds = MissingSeconds.GetValue() + DeltaSeconds;
	const bool bIsOverdue = MissingSeconds.GetValue() >= PatienceSeconds;
	UE_CLOG(bIsOverdue && Stats.polygons == 0, LogZombieOptimize, Warning,
		TEXT("Zombies without actors are standing still, because this world has no navmesh. Cover the level with a Nav Mesh Bounds Volume, "
			 "or turn off Walks on their kind and move them yourself."));
	if (bIsOverdue || Stats.polygons > 0)
	{
		MissingSeconds.Reset();
	}
}
