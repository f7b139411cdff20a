#pragma once

#include "RepGraph/ZombieGraphActor.h"
#include "Replication/ZombieScheduler.h"

/** Remembers where the engine keeps its infos on each actor for one connection, which spares a send the misses of two hash lookups. */
class FZombieInfoCache
{
public:
	struct FLine
	{
		uint64 Serial;
		FConnectionReplicationActorInfo* Info;
		FGlobalActorReplicationInfo* GlobalInfo;
	};

	/** Makes room for so many actors, whose indices are below IndexLimit. */
	void Reserve(int32 ActorCount, int32 IndexLimit)
	{
		// An actor has one line, chosen by its index. With this many to spare, few share theirs.
		constexpr int32 LinesPerActor = 8;
		int32 Size = FMath::Max(Lines.Num(), 1);
		while (Size < FMath::Min(ActorCount * LinesPerActor, IndexLimit))
		{
			Size *= 2;
		}
		if (Size != Lines.Num())
		{
			Lines.Reset();
			Lines.SetNumZeroed(Size);
		}
	}

	void Reset() { Lines.Reset(); }

	const void* GetLineAddress(ZoptHandle Handle) const { return &Lines[ZombieBridge::IndexOf(Handle) & (Lines.Num() - 1)]; }

	/** The engine frees both infos when their actor is removed, so a line is good for one serial number only. */
	FLine FindOrAdd(FPerConnectionActorInfoMap& Infos, const FZombieSendSlot& Slot)
	{
		FLine& Line = Lines[ZombieBridge::IndexOf(Slot.Handle) & (Lines.Num() - 1)];
		if (Line.Serial != Slot.Serial)
		{
			Line = {Slot.Serial, &Infos.FindOrAdd(Slot.Actor), &FZombieGraphActor::Of(*Slot.Entry).GlobalInfo};
		}
		return Line;
	}

private:
	TArray<FLine> Lines;
};
