#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "CoreMinimal.h"
#include "Horde/ZombieRecords.h"

/** Keeps one core graph in step with a world's records. */
class FZombieRecordFeed
{
public:
	/** The graph has kinds and actors' classes under one set of numbers. Kinds have those below this. */
	static constexpr uint32 FirstClassId = 1 << 16;

	FZombieRecordFeed(TZombieCoreObject<zopt::Graph>& InGraph, const FZombieRecords& InRecords)
		: Graph(InGraph)
		, Records(InRecords)
	{
	}

	/** Adds the record to the graph if it is new there. Returns null if it cannot be. */
	const FZombieRecord* FindOrAdd(const ZoptActorState& State);
	const FZombieRecord* Find(ZoptHandle Handle) const { return Added.Find(Handle); }
	/** Hands over this frame's states. */
	void Move();
	/** Undoes whatever placement, tuning and sleep a record had from its actor. */
	void MakeActorless(ZoptHandle Handle);
	void Kill(const ZoptActorState& State);
	void Remove(ZoptHandle Handle);

private:
	static ZoptPlacement MakePlacement(const FZombieRecord& Record);

	TZombieCoreObject<zopt::Graph>& Graph;
	const FZombieRecords& Records;
	FZombieRecordSet Added;
	int32 KnownKinds = 0;
};
