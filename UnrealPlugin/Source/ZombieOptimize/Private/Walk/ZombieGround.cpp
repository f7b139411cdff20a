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
	FollowMesh(DeltaSeconds, bHasWalkers);
	WarnIfMissing(DeltaSeconds, bHasWalkers);
}

void FZombieGround::FollowMesh(float DeltaSeconds, bool bHasWalkers)
{
#if WITH_RECAST
	// Choosing among several agents' meshes allocates, and a copy that nobody walks on need not be prompt.
	constexpr float LookSeconds = 0.5f;
	if (Copy && !Copy->GetMesh())
	{
		Copy.Reset();
		SecondsToNextLook = 0.0f;
	}
	SecondsToNextLook -= DeltaSeconds;
	const bool bLooks = SecondsToNextLook <= 0.0f;
	if (bLooks)
	{
		SecondsToNextLook = LookSeconds;
		UNavigationSystemV1* Navigation = UNavigationSystemV1::GetCurrent(&World);
		const FNavAgentProperties Size(Agent.radius_cm, 2.0f * Agent.centre_height_cm);
		ARecastNavMesh* Mesh = Navigation ? Cast<ARecastNavMesh>(Navigation->GetNavDataForProps(Size)) : nullptr;
		if (Copy && Copy->GetMesh() != Mesh)
		{
			Copy.Reset();
		}
		if (!Copy && IsValid(Mesh) && Mesh->GetRecastMesh())
		{
			Copy = MakeUnique<FZombieGroundCopy>(*Mesh, Core);
		}
	}
	if (Copy && (bHasWalkers || bLooks))
	{
		Copy->Update();
	}
#endif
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
