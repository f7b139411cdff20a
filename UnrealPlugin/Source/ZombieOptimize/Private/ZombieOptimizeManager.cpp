#include "ZombieOptimizeManager.h"

#include "Engine/World.h"
#include "GameFramework/GameStateBase.h"
#include "Horde/ZombieHorde.h"
#include "World/ZombieObservers.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieSupervisor.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieOptimizeManager)

// Each call finds the world anew, because seamless travel takes the GameState along to another.

static ZoptManagerStats ReadZombieManagerStats(const UObject* WorldContext)
{
	ZoptManagerStats Stats{};
	if (const TSharedPtr<FZombieHorde> Horde = TZombiePerWorld<FZombieHorde>::Find(WorldContext))
	{
		Horde->Manager.Call(&zopt::Manager::stats, Stats);
	}
	return Stats;
}

UZombieOptimizeManager* UZombieOptimizeManager::GetZombieOptimizeManager(const UObject* WorldContextObject)
{
	const UWorld* World = WorldContextObject ? WorldContextObject->GetWorld() : nullptr;
	const AGameStateBase* GameState = World ? World->GetGameState() : nullptr;
	return GameState ? GameState->FindComponentByClass<UZombieOptimizeManager>() : nullptr;
}

void UZombieOptimizeManager::AddAnchor(AActor* Anchor)
{
	const TSharedPtr<FZombieObservers> Observers = TZombiePerWorld<FZombieObservers>::Find(this);
	if (Observers && Anchor)
	{
		Observers->Anchors.AddUnique(Anchor);
	}
}

void UZombieOptimizeManager::RemoveAnchor(AActor* Anchor)
{
	if (const TSharedPtr<FZombieObservers> Observers = TZombiePerWorld<FZombieObservers>::Find(this))
	{
		Observers->Anchors.Remove(Anchor);
	}
}

int32 UZombieOptimizeManager::CountZombies() const
{
	return static_cast<int32>(ReadZombieManagerStats(this).zombies);
}

int32 UZombieOptimizeManager::CountZombiesInLOD(EZombieOptimizeLOD LOD) const
{
	const ZoptManagerStats Stats = ReadZombieManagerStats(this);
	return LOD <= EZombieOptimizeLOD::Invisible ? static_cast<int32>(Stats.zombies_by_lod[static_cast<uint8>(LOD)]) : 0;
}

bool UZombieOptimizeManager::ReloadSettings()
{
	const TSharedPtr<FZombieSupervisor> Supervisor = TZombiePerWorld<FZombieSupervisor>::Find(this);
	return Supervisor && Supervisor->ReloadSettings();
}
