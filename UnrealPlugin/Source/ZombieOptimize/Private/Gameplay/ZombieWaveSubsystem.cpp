#include "ZombieWaveSubsystem.h"

#include "Engine/World.h"
#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieWaveSubsystem)

int32 UZombieWaveSubsystem::BeginWave(const TArray<FVector>& Waypoints, int32 ZombieCount)
{
	const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this);
	if (!ZombieWorld || GetWorld()->IsNetMode(NM_Client))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Only a server can begin a wave."));
		return 0;
	}
	return ZombieWorld->Gameplay.Navigator.BeginWave(Waypoints, ZombieCount);
}

void UZombieWaveSubsystem::EndWave(int32 Wave)
{
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this))
	{
		ZombieWorld->Gameplay.Navigator.EndWave(Wave);
	}
}

void UZombieWaveSubsystem::AddFollower(AActor* Follower)
{
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this); ZombieWorld && Follower)
	{
		ZombieWorld->Gameplay.Targeter.Followers.AddUnique(Follower);
		ZombieWorld->Observers.Anchors.AddUnique(Follower);
	}
}

void UZombieWaveSubsystem::RemoveFollower(AActor* Follower)
{
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this))
	{
		ZombieWorld->Gameplay.Targeter.Followers.Remove(Follower);
		ZombieWorld->Observers.Anchors.Remove(Follower);
	}
}

void UZombieWaveSubsystem::SetAttackable(AActor* Actor, bool bIsAttackable)
{
	if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this); ZombieWorld && Actor)
	{
		ZombieWorld->Gameplay.SetAttackable(*Actor, bIsAttackable);
	}
}

bool UZombieWaveSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
