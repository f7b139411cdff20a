#include "Gameplay/Targeting/ZombieAttackables.h"

#include "GameFramework/Actor.h"
#include "Status/ZombieStatusComponent.h"

bool FZombieAttackables::Contains(const AActor* Actor) const
{
	if (!IsValid(Actor) || RuledOut.Contains(TWeakObjectPtr<const AActor>(Actor)))
	{
		return false;
	}
	const UZombieStatusComponent* Status = Actor->FindComponentByClass<UZombieStatusComponent>();
	return !Status || !Status->IsDead();
}

void FZombieAttackables::Select(const TArray<TWeakObjectPtr<AActor>>& Actors, TArray<AActor*>& OutSelected) const
{
	for (const TWeakObjectPtr<AActor>& Actor : Actors)
	{
		if (Contains(Actor.Get()))
		{
			OutSelected.Add(Actor.Get());
		}
	}
}

void FZombieAttackables::Set(const AActor& Actor, bool bIsAttackable)
{
	RuledOut.RemoveAll([&Actor](const TWeakObjectPtr<const AActor>& Other) { return !Other.IsValid() || Other.Get() == &Actor; });
	if (!bIsAttackable)
	{
		RuledOut.Add(&Actor);
	}
}
