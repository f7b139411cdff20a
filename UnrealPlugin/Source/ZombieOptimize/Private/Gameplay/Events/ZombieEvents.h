#pragma once

#include "Gameplay/Events/ZombieHitSender.h"

class FZombieReplicators;
class FZombieSupervisor;
class UWorld;
class UZombieMontageComponent;

/** Follows a world's running montages. On a server, sends its montage events and hits at the end of each frame, as the core says. */
class FZombieEvents
{
public:
	FZombieEvents(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieReplicators& InReplicators);

	/** Notes a component that has events to send. */
	void AddSender(UZombieMontageComponent& Component);
	/** Notes a component whose montages are running. */
	void AddFollowed(UZombieMontageComponent& Component);
	void FollowMontages(float DeltaSeconds);
	void Update(float DeltaSeconds, const TArray<ZoptLocation>& Players);

private:
	void Flush(UZombieMontageComponent& Component);
	bool IsAnyChannelBackedUp(AActor& Zombie);

	UWorld& World;
	FZombieReplicators& Replicators;
	TZombieCoreObject<zopt::Events> Core;
	TArray<TWeakObjectPtr<UZombieMontageComponent>> Senders;
	TArray<TWeakObjectPtr<UZombieMontageComponent>> Followed;

public:
	FZombieHitSender Hits;
};
