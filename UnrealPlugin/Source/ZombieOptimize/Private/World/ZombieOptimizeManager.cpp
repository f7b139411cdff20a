#include "ZombieOptimizeManager.h"

#include "Engine/World.h"
#include "GameFramework/GameStateBase.h"
#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieOptimizeManager)

// Each call finds the world anew, because seamless travel takes the GameState along to another.

static ZoptManagerStats ReadZombieManagerStats(const UObject* WorldContext)
{
	ZoptManagerStats Stats{};
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(WorldContext))
	{
		ZombieWorld->Horde.Manager.Call(&zopt::Manager::stats, Stats);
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
	const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this);
	if (ZombieWorld && Anchor)
	{
		ZombieWorld->Observers.Anchors.AddUnique(Anchor);
	}
}

void UZombieOptimizeManager::RemoveAnchor(AActor* Anchor)
{
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this))
	{
		ZombieWorld->Observers.Anchors.Remove(Anchor);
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
	const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this);
	return ZombieWorld && ZombieWorld->ReloadSettings();
}
