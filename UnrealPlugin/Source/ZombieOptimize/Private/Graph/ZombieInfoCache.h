#pragma once

#include "ReplicationGraphTypes.h"

/** Remembers where the engine keeps one connection's info on each actor, which spares a send the cache misses of a hash lookup. */
class FZombieInfoCache
{
public:
	/** Makes room for so many actors, whose indices are below IndexLimit. */
	void Reserve(int32 ActorCount, int32 IndexLimit)
	{
		// An actor has one place, chosen by its index. With this many to spare, few share theirs.
		constexpr int32 PlacesPerActor = 8;
		int32 Size = FMath::Max(Places.Num(), 1);
		while (Size < FMath::Min(ActorCount * PlacesPerActor, IndexLimit))
		{
			Size *= 2;
		}
		if (Size != Places.Num())
		{
			Places.Reset();
			Places.SetNumZeroed(Size);
		}
	}

	void Reset() { Places.Reset(); }

	const void* GetPlace(int32 Index) const { return &Places[Index & (Places.Num() - 1)]; }

	/** The engine frees an info when its actor is removed, so Serial must be new for each time that an actor is added, and not 0. */
	FConnectionReplicationActorInfo& FindOrAdd(FPerConnectionActorInfoMap& Infos, AActor* Actor, int32 Index, uint64 Serial)
	{
		FPlace& Place = Places[Index & (Places.Num() - 1)];
		if (Place.Serial != Serial)
		{
			Place = {Serial, &Infos.FindOrAdd(Actor)};
		}
		return *Place.Info;
	}

private:
	struct FPlace
	{
		uint64 Serial;
		FConnectionReplicationActorInfo* Info;
	};

	TArray<FPlace> Places;
};
