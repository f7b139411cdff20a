#pragma once

#include "Events/ZombieHitSender.h"

class UZombieMontageComponent;

/** Sends a server world's montage events and hits at the end of each frame, as the core says. */
class FZombieEvents
{
public:
	explicit FZombieEvents(FZombieWorld& InWorld);

	/** Notes a component that has events to send. */
	void AddSender(UZombieMontageComponent& Component);
	void Update(float DeltaSeconds, const TArray<ZoptLocation>& Players);

private:
	void Flush(UZombieMontageComponent& Component);
	static bool IsAnyChannelBackedUp(AActor& Zombie);

	FZombieWorld& World;
	TZombieCoreObject<zopt::Events> Core;
	TArray<TWeakObjectPtr<UZombieMontageComponent>> Senders;

public:
	FZombieHitSender Hits;
};
