#include "Replication/ZombieRecordFeed.h"

#include "Replication/ZombieTuning.h"

ZoptPlacement FZombieRecordFeed::MakePlacement(const FZombieRecord& Record)
{
	return {ZoptRoute_SPATIAL, 0, ZoptHandle_NULL, Record.Kind, 0, ZoptTraits_ZOMBIE | ZoptTraits_STREAMED | ZoptTraits_ACTORLESS};
}

const FZombieRecord* FZombieRecordFeed::FindOrAdd(const ZoptActorState& State)
{
	if (const FZombieRecord* Known = Added.Find(State.actor))
	{
		return Known;
	}
	for (; KnownKinds < Records.Kinds.Num(); ++KnownKinds)
	{
		if (const float CullDistanceCm = Records.Kinds[KnownKinds].CullDistanceCm; CullDistanceCm > 0.0f)
		{
			const FZombieNetSettings Settings = FZombieNetSettings().WithCullDistanceCm(FMath::Min(CullDistanceCm, ZombieNet::FarthestCm));
			Graph.Call(&zopt::Graph::set_class, static_cast<uint32>(KnownKinds), ZombieNet::ToTuning(Settings));
		}
	}
	const FZombieRecord* Record = Records.All.Find(State.actor);
	if (!Record || !Graph.Call(&zopt::Graph::add_actor, State, MakePlacement(*Record)))
	{
		return nullptr;
	}
	Added.Add(*Record);
	if (Record->bIsDead)
	{
		Kill(State);
	}
	return Added.Find(State.actor);
}

void FZombieRecordFeed::Move()
{
	for (int32 Index = 0; Index < Records.States.Num() && Added.Num() < Records.All.Num(); ++Index)
	{
		FindOrAdd(Records.States[Index]);
	}
	if (!Records.States.IsEmpty())
	{
		Graph.Call(&zopt::Graph::move_actors, ZombieBridge::In(Records.States));
	}
}

void FZombieRecordFeed::MakeActorless(ZoptHandle Handle)
{
	Graph.Call(&zopt::Graph::set_placement, Handle, MakePlacement(*Added.Find(Handle)));
	Graph.Call(&zopt::Graph::set_tuning, Handle, ZoptTuning{});
	Graph.Call(&zopt::Graph::set_dormancy, Handle, ZoptDormancy{ZoptDormancy_AWAKE});
}

void FZombieRecordFeed::Kill(const ZoptActorState& State)
{
	if (Added.Find(State.actor))
	{
		Graph.Call(&zopt::Graph::move_actors, rust::Slice<const ZoptActorState>(&State, 1));
		Graph.Call(&zopt::Graph::signal, State.actor, ZoptSignal{ZoptSignal_DIED});
	}
}

void FZombieRecordFeed::Remove(ZoptHandle Handle)
{
	if (Added.Find(Handle))
	{
		Added.Remove(Handle);
		Graph.Call(&zopt::Graph::remove_actor, Handle);
	}
}
