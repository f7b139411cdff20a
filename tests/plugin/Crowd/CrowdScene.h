#pragma once

#include "Components/InstancedStaticMeshComponent.h"
#include "Crowd/CrowdListener.h"
#include "Gameplay/TestWaveZombie.h"
#include "StandInSession.h"
#include "Support/TestSupport.h"
#include "Support/TestZombie.h"

enum class ECrowdSystem
{
	DefaultDriver,
	OurGraph,
	OurGraphAndStream,
	OtherGraph,
	Iris
};

inline constexpr ECrowdSystem AllCrowdSystems[] = {
	ECrowdSystem::DefaultDriver, ECrowdSystem::OurGraph, ECrowdSystem::OurGraphAndStream, ECrowdSystem::OtherGraph, ECrowdSystem::Iris};

/** A kind with a mesh that the test moves, as if loaded from an asset. It lasts while a world has zombies of it, or until a collection. */
UZombieCrowdKind* MakeCrowdKind(UClass* ActorClass = ATestZombie::StaticClass());
UZombieCrowdSubsystem& CrowdOf(const UWorld* World);
TArray<UInstancedStaticMeshComponent*> FindCrowdComponents(const UWorld* World);
/** Where a world's instances stand. */
TArray<FVector> FindInstances(const UWorld* World);
/** The variation that each instance's material is given, in the same order. */
TArray<float> FindVariations(const UWorld* World);
FZombieCrowdPose FindPose(const UWorld* World, FZombieCrowdHandle Zombie);
/** Moves each of a server's zombies on by a frame, as a game's own mover would. Steer may first change its velocity. */
void MoveCrowd(const UWorld* World, const TFunction<void(FZombieCrowdPose&)>& Steer = nullptr);

/** A server under one replication system, and a player at the origin who looks along X. */
struct FCrowdScene
{
	/** Of a zombie's centre, on a floor at 0. */
	static constexpr double HeightCm = 88;

	explicit FCrowdScene(ECrowdSystem System = ECrowdSystem::DefaultDriver, const FString& Settings = {},
		const FStandInLinkSettings& Link = {}, ENetMode NetMode = NM_DedicatedServer);
	~FCrowdScene() { Kind->RemoveFromRoot(); }

	UZombieCrowdSubsystem& Crowd() const { return CrowdOf(Session.GetWorld()); }
	FZombieCrowdHandle Spawn(double XCm, double YCm = 0) { return Crowd().SpawnZombie(Kind, {XCm, YCm, HeightCm}); }
	/** Puts a zombie somewhere, through its actor if it has one. */
	void Put(FZombieCrowdHandle Zombie, double XCm, const FVector& Velocity = FVector::ZeroVector);
	/** Ticks, and moves the crowd. */
	void Play(int32 Frames);
	/** How many instances and visible characters the client has, other than players. */
	int32 CountShown() const;

	FStandInSession Session;
	FStandInClient& Client;
	UZombieCrowdKind* Kind;
};
