#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Walk/ZombieGroundCopy.h"
#include "Walk/ZombieGroundInvokers.h"

class UWorld;

/** Keeps walkers supplied with ground: finds their navmesh, has it built where they are, and has it copied. */
class FZombieGround
{
public:
	FZombieGround(UWorld& InWorld, TZombieCoreObject<zopt::Walk>& InCore, const ZoptWalkerBody& InAgent);

	void Update(float DeltaSeconds, bool bHasWalkers);

private:
	void FollowMesh(float DeltaSeconds, bool bHasWalkers);
	void WarnIfMissing(float DeltaSeconds, bool bHasWalkers);

	UWorld& World;
	TZombieCoreObject<zopt::Walk>& Core;
	/** Chooses among the navmeshes of a game that has several. */
	ZoptWalkerBody Agent;
#if WITH_RECAST
	TUniquePtr<FZombieGroundCopy> Copy;
	float SecondsToNextLook = 0.0f;
#endif
	FZombieGroundInvokers Invokers;
	/** How long walkers have waited for the first ground. It is unset once there has been some, or a warning. */
	TOptional<float> MissingSeconds = 0.0f;
};
