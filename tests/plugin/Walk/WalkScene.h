#pragma once

#include "Crowd/CrowdScene.h"
#include "Crowd/ZombieWalkSubsystem.h"
#include "StandInNavMesh.h"

/** A level with a player at its origin, and zombies that run at 5 m/s and, unless the settings say so, never get an actor. */
struct FWalkScene : FCrowdScene
{
	static constexpr float SpeedCmPerSecond = 500;
	/** From 10 m behind the player to 60 m in front, and 20 m to each side. */
	static constexpr FStandInFloor Yard{{-1000, -2000, 0}, {6000, 2000, 0}};

	explicit FWalkScene(const FStandInNavLevel& Level, const FString& Settings = TEXT("CrowdMaxActors=0"));

	/** Across the yard, but for a gap beyond this Y. */
	static FBox WallAt(double XCm, double EndYCm = 2000) { return FBox({XCm - 25, -2000, 0}, {XCm + 25, EndYCm, 200}); }
	UWorld* World() const { return Session.GetWorld(); }
	UZombieWalkSubsystem& Walk() const { return *World()->GetSubsystem<UZombieWalkSubsystem>(); }
	FVector FeetOf(FZombieCrowdHandle Zombie) const { return FindPose(World(), Zombie).Location - FVector(0, 0, HeightCm); }
	/** Ticks, shows each zombie to the visitor in each frame, and counts their steps that break a rule. */
	void Run(double Seconds, const TFunction<void(const FZombieCrowdPose&)>& Visit = nullptr);
	/** Of the zombie that is farthest from a place. */
	double FarthestCm(const FVector& Place = FVector::ZeroVector) const;

	int32 StepsOffTheMesh = 0;
	int32 StepsTooFast = 0;

private:
	TMap<FZombieCrowdHandle, FVector> LastLocations;
};
