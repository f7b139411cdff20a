#include "ZombieWaveSubsystem.h"

#include "Engine/World.h"
#include "Gameplay/Navigation/ZombieNavigator.h"
#include "Gameplay/Queries/ZombieQueries.h"
#include "Gameplay/Targeting/ZombieAttackables.h"
#include "Gameplay/Targeting/ZombieTargeter.h"
#include "World/ZombieObservers.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieWaveSubsystem)

int32 UZombieWaveSubsystem::BeginWave(const TArray<FVector>& Waypoints, int32 ZombieCount)
{
	const TSharedPtr<FZombieNavigator> Navigator = TZombiePerWorld<FZombieNavigator>::Find(this);
	if (!Navigator || GetWorld()->IsNetMode(NM_Client))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Only a server can begin a wave."));
		return 0;
	}
	return Navigator->BeginWave(Waypoints, ZombieCount);
}

void UZombieWaveSubsystem::EndWave(int32 Wave)
{
	if (const TSharedPtr<FZombieNavigator> Navigator = TZombiePerWorld<FZombieNavigator>::Find(this))
	{
		Navigator->EndWave(Wave);
	}
}

void UZombieWaveSubsystem::AddFollower(AActor* Follower)
{
	if (const TSharedPtr<FZombieTargeter> Targeter = TZombiePerWorld<FZombieTargeter>::Find(this); Targeter && Follower)
	{
		Targeter->Followers.AddUnique(Follower);
		TZombiePerWorld<FZombieObservers>::Find(this)->Anchors.AddUnique(Follower);
	}
}

void UZombieWaveSubsystem::RemoveFollower(AActor* Follower)
{
	if (const TSharedPtr<FZombieTargeter> Targeter = TZombiePerWorld<FZombieTargeter>::Find(this))
	{
		Targeter->Followers.Remove(Follower);
		TZombiePerWorld<FZombieObservers>::Find(this)->Anchors.Remove(Follower);
	}
}

void UZombieWaveSubsystem::SetAttackable(AActor* Actor, bool bIsAttackable)
{
	if (const TSharedPtr<FZombieAttackables> Attackables = TZombiePerWorld<FZombieAttackables>::Find(this); Attackables && Actor)
	{
		Attackables->Set(*Actor, bIsAttackable);
		if (!bIsAttackable)
		{
			TZombiePerWorld<FZombieQueries>::Find(this)->Forget(*Actor);
		}
	}
}

bool UZombieWaveSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
