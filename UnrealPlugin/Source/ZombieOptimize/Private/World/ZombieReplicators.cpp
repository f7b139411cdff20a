#include "World/ZombieReplicators.h"

#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "GameFramework/Actor.h"

bool FZombieReplicators::MayBeOnClients(AActor& Actor)
{
	const UNetDriver* Driver = Actor.GetNetDriver();
	return Driver &&
		(Driver->IsUsingIrisReplication() || Actor.NetDormancy > DORM_Awake ||
			Driver->ClientConnections.ContainsByPredicate(
				[&Actor](UNetConnection* Connection) { return Connection && Connection->FindActorChannelRef(&Actor); }));
}

bool FZombieReplicators::Schedules(const AActor& Actor) const
{
	return All.ContainsByPredicate([&Actor](const IZombieReplicator* Replicator) { return Replicator->Schedules(Actor); });
}

void FZombieReplicators::MarkChanged(AActor& Actor)
{
	if (Actor.IsNetMode(NM_Client))
	{
		return;
	}
	if (Actor.NetDormancy > DORM_Awake || !Schedules(Actor))
	{
		Actor.ForceNetUpdate();
		return;
	}
	for (IZombieReplicator* Replicator : All)
	{
		Replicator->MarkChanged(Actor);
	}
}

void FZombieReplicators::NotifyZombieChanged(const AActor& Actor)
{
	for (IZombieReplicator* Replicator : All)
	{
		Replicator->NotifyZombieChanged(Actor);
	}
}

void FZombieReplicators::SetZombieRate(const AActor& Actor, float RateHz)
{
	for (IZombieReplicator* Replicator : All)
	{
		Replicator->SetZombieRate(Actor, RateHz);
	}
}

void FZombieReplicators::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	// Backwards, because one that finds its net driver gone takes itself off the list.
	for (int32 Index = All.Num() - 1; Index >= 0; --Index)
	{
		All[Index]->TakeZombieMoves(ZombieMoves);
	}
}
