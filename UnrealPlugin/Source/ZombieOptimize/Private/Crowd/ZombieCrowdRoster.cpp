#include "Crowd/ZombieCrowdRoster.h"

#include "Crowd/ZombieCrowdConversions.h"
#include "Crowd/ZombieCrowdKinds.h"
#include "Crowd/ZombieCrowdSubsystem.h"

void FZombieCrowdRoster::Hear(const ZoptNotice& Notice)
{
	Notice.event == ZoptRecordEvent_ENTERED ? Living.Add({Notice.actor, Notice.kind}) : Living.Remove(Notice.actor);
	Waiting.Add(Notice);
}

void FZombieCrowdRoster::Clear(ZoptRecordEvent Event)
{
	for (const FZombieRecord& Record : Living.ToArray())
	{
		Hear({Record.Handle, {}, 0.0f, Event, Record.Kind});
	}
}

void FZombieCrowdRoster::Announce(UZombieCrowdSubsystem& Subsystem, const FZombieCrowdKinds& Kinds, bool bAnnouncesDeaths)
{
	// What the handlers cause is announced in the next frame.
	Scratch.Reset();
	Swap(Scratch, Waiting);
	for (const ZoptNotice& Notice : Scratch)
	{
		const FZombieCrowdHandle Zombie = ZombieBridge::ToZombie(Notice.actor);
		const FVector Location = ZombieBridge::ToVector(Notice.position_cm);
		UZombieCrowdKind* Kind = Kinds.Find(Notice.kind);
		if (Notice.event == ZoptRecordEvent_ENTERED)
		{
			if (Kind && !Announced.Contains(Notice.actor))
			{
				Announced.Add(Notice.actor);
				Subsystem.OnEntered.Broadcast(Zombie, Kind, Location);
			}
			else if (!Kind && Living.Find(Notice.actor))
			{
				Waiting.Add(Notice);
			}
		}
		else if (Announced.Remove(Notice.actor) > 0)
		{
			const bool bHasDied = Notice.event == ZoptRecordEvent_DIED;
			if (bHasDied && bAnnouncesDeaths)
			{
				Subsystem.OnDied.Broadcast(Zombie, Kind, Location);
			}
			const bool bIsRemoved = Notice.event == ZoptRecordEvent_REMOVED;
			Subsystem.OnLeft.Broadcast(
				Zombie, bHasDied ? EZombieCrowdLeave::Died : (bIsRemoved ? EZombieCrowdLeave::Removed : EZombieCrowdLeave::OutOfRange));
		}
	}
}
