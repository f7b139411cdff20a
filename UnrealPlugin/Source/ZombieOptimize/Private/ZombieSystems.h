#pragma once

#include "Crowd/ZombieCrowd.h"
#include "Gameplay/ZombieGameplay.h"
#include "Horde/ZombieHorde.h"
#include "Stream/ZombieStream.h"
#include "StreamHost/ZombieStreamHost.h"
#include "Walk/ZombieWalk.h"
#include "World/ZombieHandles.h"
#include "World/ZombieObservers.h"
#include "World/ZombieReplicators.h"
#include "World/ZombieSupervisor.h"

/** Builds all that the plugin keeps for one world, connects the parts, and runs their frames in order. No part knows of it. */
class FZombieSystems
{
public:
	explicit FZombieSystems(UWorld& InWorld);
	UE_NONCOPYABLE(FZombieSystems)

	/** Makes each part findable through TZombiePerWorld, until it is withdrawn. */
	static void Publish(const TSharedPtr<FZombieSystems>& Systems);
	void Withdraw();

	/** Gives the net driver our graph if the game wants it, and logs what is running. */
	void StartReplication();
	/** Runs after packets have been received, and before actors tick. */
	void BeginFrame();
	/** Runs after actors and cameras have moved, and before replication. */
	void EndFrame(float DeltaSeconds);
	/** Takes the place of both in a pause, when no actor ticks but the net driver still does. */
	void RunPausedFrame();

	/** Returns null unless the stream runs beside the engine's own scheduling. */
	FZombieStreamHost* GetStreamHost() const { return StreamHost.Get(); }

private:
	template <typename Visitor>
	void VisitParts(Visitor Visit);
	/** Reads the zombies for the transports. A server that streams and has no other transport gets a stream host first. */
	void ReadZombies();
	void MoveStreamedZombies();

	/** Only for use in a frame: the world may be gone while others still hold a part. */
	UWorld& World;
	double LastFrameRealSeconds = 0.0;

	// Each part uses only those above it.
	FZombieSupervisor Supervisor;
	FZombieHandles Handles;
	FZombieObservers Observers;
	FZombieReplicators Replicators;
	FZombieHorde Horde;
	FZombieStream Stream;
	TUniquePtr<FZombieStreamHost> StreamHost;
	bool bHasStreamHostFailed = false;
	FZombieGameplay Gameplay;
	FZombieCrowd Crowd;
	FZombieWalk Walk;
};
