#pragma once

#include "Events/ZombieHitSender.h"

class UZombieMontageComponent;

/** Follows a world's running montages. On a server, sends its montage events and hits at the end of each frame, as the core says. */
class FZombieEvents
{
public:
	explicit FZombieEvents(FZombieWorld& InWorld);

	/** Notes a component that has events to send. */
	void AddSender(UZombieMontageComponent& Component);
	/** Notes a component whose montages are running. */
	void AddFollowed(UZombieMontageComponent& Component);
	void FollowMontages(float DeltaSeconds);
	void Update(float DeltaSeconds, const TArray<ZoptLocation>& Players);

private:
	void Flush(UZombieMontageComponent& Component);
	bool IsAnyChannelBackedUp(AActor& Zombie);

	FZombieWorld& World;
	TZombieCoreObject<zopt::Events> Core;
	TArray<TWeakObjectPtr<UZombieMontageComponent>> Senders;
	TArray<TWeakObjectPtr<UZombieMontageComponent>> Followed;

public:
	FZombieHitSender Hits;
};
