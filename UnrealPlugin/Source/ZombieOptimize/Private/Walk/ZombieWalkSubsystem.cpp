#include "Crowd/ZombieWalkSubsystem.h"

#include "Crowd/ZombieCrowdConversions.h"
#include "Engine/World.h"
#include "Walk/ZombieWalk.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieWalkSubsystem)

void UZombieWalkSubsystem::SetGoals(const TArray<FVector>& Goals)
{
	// The core's limit on targets leaves room for players and followers.
	constexpr int32 MostGoals = 256;
	const TSharedPtr<FZombieWalk> Walk = TZombiePerWorld<FZombieWalk>::Find(this);
	const TCHAR* Fault = !Walk || GetWorld()->IsNetMode(NM_Client)							? TEXT("only a server can do that")
		: Goals.Num() > MostGoals															? TEXT("there are more than 256")
		: Goals.ContainsByPredicate([](const FVector& Goal) { return Goal.ContainsNaN(); }) ? TEXT("one of them is not finite")
																							: nullptr;
	if (Fault)
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Set Goals is refused: %s."), Fault);
		return;
	}
	Walk->Goals.Reset();
	for (const FVector& Goal : Goals)
	{
		Walk->Goals.Add(ZombieBridge::ToLocation(Goal));
	}
}

bool UZombieWalkSubsystem::IsWaiting(FZombieCrowdHandle Zombie) const
{
	const TSharedPtr<FZombieWalk> Walk = TZombiePerWorld<FZombieWalk>::Find(this);
	return Walk && Walk->IsWaiting(ZombieBridge::ToCore(Zombie));
}

int32 UZombieWalkSubsystem::CountWaiting() const
{
	const TSharedPtr<FZombieWalk> Walk = TZombiePerWorld<FZombieWalk>::Find(this);
	return Walk ? Walk->CountWaiting() : 0;
}

bool UZombieWalkSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
