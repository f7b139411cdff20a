#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "Horde/ZombieRecords.h"

class FZombieCrowdKinds;
class UZombieCrowdSubsystem;

/** The living records that one machine has, and the events that tell the game as they come and go. */
class FZombieCrowdRoster
{
public:
	void Hear(const ZoptNotice& Notice);
	/** Takes every record as having left. */
	void Clear(ZoptRecordEvent Event);
	const FZombieRecordSet& GetLiving() const { return Living; }

	/** Fires the events for what it has heard. Those of a kind wait until this machine has its asset. This runs game code. */
	void Announce(UZombieCrowdSubsystem& Subsystem, const FZombieCrowdKinds& Kinds, bool bAnnouncesDeaths);

private:
	FZombieRecordSet Living;
	/** Those whose entering the game has been told of. News of a leave can come after another record has taken its index. */
	TSet<ZoptHandle> Announced;
	TArray<ZoptNotice> Waiting;
	TArray<ZoptNotice> Scratch;
};
