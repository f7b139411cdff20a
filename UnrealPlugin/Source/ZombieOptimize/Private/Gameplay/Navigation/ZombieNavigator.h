#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieHorde;
class FZombieSupervisor;
class UWorld;
class UZombieNavigationComponent;
class UZombieSiteComponent;

/** Carries out the core's orders to switch a server world's navigation invokers, and to retry moves. */
class FZombieNavigator
{
public:
	FZombieNavigator(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHorde& InHorde);

	/** An actor that has the engine's invoker component is switched by that, and so keeps its radii, agents and priority. */
	static void SwitchInvokerOn(AActor& Actor, float GenerationRadiusCm, float RemovalRadiusCm);
	static void SwitchInvokerOff(AActor& Actor);
	static float GetGenerationRadiusCm(const AActor& Actor);
	/** Switches such a component off, since it starts on. */
	static void TakeOverInvoker(const AActor& Actor);
	bool IsWorking() const;

	/** Returns the wave's number, or 0 if it was refused. */
	int32 BeginWave(const TArray<FVector>& Waypoints, int32 ZombieCount);
	void EndWave(int32 Wave);

	void AddZombie(ZoptHandle Zombie, UZombieNavigationComponent& Component, int32 Wave);
	void RemoveZombie(ZoptHandle Zombie);
	/** Returns whether the core took it, and so will retry a move that failed. */
	bool ReportMove(ZoptHandle Zombie, ZoptMoveOutcome Outcome);
	void TryMoveSoon(UZombieNavigationComponent& Component);

	void SetSite(UZombieSiteComponent& Component);
	void RemoveSite(UZombieSiteComponent& Component);

	void Update(float DeltaSeconds, const TArray<ZoptLocation>& Players);

private:
	struct FSite
	{
		UZombieSiteComponent* Component = nullptr;
		bool bHasInvoker = false;
	};
	struct FWaypoint
	{
		uint64 Wave = 0;
		uint32 Index = 0;
		TWeakObjectPtr<AActor> Invoker;
	};

	void Obey(const ZoptNavigationOrder& Order);
	void ObeyForZombie(const ZoptNavigationOrder& Order);
	void SwitchSite(const ZoptNavigationOrder& Order);
	void PlaceWaypoint(const ZoptNavigationOrder& Order);
	void RemoveWaypoints(TFunctionRef<bool(const FWaypoint&)> Matches);

	UWorld& World;
	FZombieHorde& Horde;
	TZombieCoreObject<zopt::Navigation> Core;
	TMap<ZoptHandle, UZombieNavigationComponent*> Zombies;
	TArray<TWeakObjectPtr<UZombieNavigationComponent>> FirstTries;
	TMap<uint64, FSite> Sites;
	TArray<FWaypoint> Waypoints;
	uint64 LastSiteId = 0;
	int32 LastWave = 0;
	bool bHasFallenBack = false;
};
