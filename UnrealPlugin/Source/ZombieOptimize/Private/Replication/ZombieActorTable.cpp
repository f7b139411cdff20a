#include "Replication/ZombieActorTable.h"

template <typename Value>
static void RemoveDestroyedZombieKeys(TMap<TObjectKey<AActor>, Value>& Map)
{
	for (auto It = Map.CreateIterator(); It; ++It)
	{
		if (!It.Key().ResolveObjectPtr())
		{
			It.RemoveCurrent();
		}
	}
}

FZombieActorTable::FZombieActorTable(FZombieNetConnections& InConnections, const IZombieTableHost& InHost)
	: Connections(InConnections)
	, Host(InHost)
	, Relevancy([this](const AActor* Actor) { return Find(Actor); },
		  [this](FZombieNetConnection& Connection, const FZombieNetActor& Entry) { Backend->SetRelation(Connection, Entry); })
{
}

void FZombieActorTable::SetBackend(IZombieNetBackend* NewBackend)
{
	Backend = NewBackend;
	for (const auto& Pair : Actors)
	{
		if (Pair.Value->bIsPlaced)
		{
			Backend->Place(*Pair.Value);
		}
	}
}

void FZombieActorTable::Reset()
{
	Backend = nullptr;
	Actors.Reset();
	Stale.Reset();
	Polled.Reset();
	Asked.Reset();
	Sweep.Reset();
	Relevancy.Reset();
	for (const auto& Pair : Connections.GetAll())
	{
		Pair.Value->Relevancy = {};
	}
}

const FZombieNetClass& FZombieActorTable::FindOrAddClass(const UClass* Class, TFunctionRef<void(FZombieClassRule&)> Configure)
{
	return Router.FindOrAddClass(Class, Configure);
}

FZombieNetActor* FZombieActorTable::Find(const AActor* Actor) const
{
	const TUniquePtr<FZombieNetActor>* Entry = Actor ? Actors.Find(Actor) : nullptr;
	return Entry ? Entry->Get() : nullptr;
}

void FZombieActorTable::Add(TUniquePtr<FZombieNetActor> Added)
{
	FZombieNetActor& Entry = *Added;
	Actors.Add(&Entry.Actor, MoveTemp(Added));
	Sweep.Add(Entry);
	// It is placed later in the frame, when it has its components, owner and position.
	Stale.Add(&Entry);
}

TUniquePtr<FZombieNetActor> FZombieActorTable::Remove(FZombieNetActor& Entry)
{
	const AActor& Actor = Entry.Actor;
	TUniquePtr<FZombieNetActor> Removed = MoveTemp(Actors.FindChecked(&Actor));
	Actors.Remove(&Actor);
	for (FZombieNetActor* Follower : TArray<FZombieNetActor*>(Entry.Followers))
	{
		SetPlacement(*Follower, FindPlacement(*Follower));
	}
	if (Entry.Placement.Parent)
	{
		Entry.Placement.Parent->Followers.RemoveSingleSwap(&Entry);
	}
	Stale.Remove(&Entry);
	Polled.Remove(&Entry);
	Asked.Remove(&Entry);
	Sweep.Remove(Entry);
	Relevancy.Forget(Entry);
	Backend->Remove(Entry);

	// An actor that lives on may come back, after seamless travel or from another node.
	const bool bIsGone = Actor.IsActorBeingDestroyed();
	for (const auto& Pair : Connections.GetAll())
	{
		Pair.Value->Relevancy.RecheckSeconds.Remove(&Entry);
		if (bIsGone)
		{
			Pair.Value->Pairings.Remove(&Actor);
		}
	}
	if (bIsGone)
	{
		Router.Choices.Remove(&Actor);
	}
	return Removed;
}

void FZombieActorTable::MoveToLevel(FZombieNetActor& Entry, FName LevelName)
{
	Entry.LevelName = LevelName;
	if (Entry.bIsPlaced)
	{
		Backend->Place(Entry);
	}
}

void FZombieActorTable::MarkStale(const AActor* Actor)
{
	if (FZombieNetActor* Entry = Find(Actor))
	{
		Stale.Add(Entry);
	}
}

void FZombieActorTable::SetRate(const AActor* Actor, float RateHz)
{
	if (FZombieNetActor* Entry = Find(Actor); Entry && Entry->bIsPlaced)
	{
		Entry->OwnTuning.fields |= ZoptTuningFields_RATE;
		Entry->OwnTuning.rate_hz = RateHz;
		Backend->Rerate(*Entry);
	}
}

void FZombieActorTable::Signal(const AActor* Actor, ZoptSignal What)
{
	if (FZombieNetActor* Entry = Find(Actor))
	{
		// A forced update is also how a game hurries a change of attachment or flags.
		if (What == ZoptSignal_FORCE)
		{
			Stale.Add(Entry);
		}
		Backend->Signal(*Entry, What);
	}
}

void FZombieActorTable::NotifyDormancyChanged(const AActor* Actor)
{
	if (const FZombieNetActor* Entry = Find(Actor))
	{
		Backend->SetDormancy(*Entry);
	}
}

void FZombieActorTable::ChooseRoute(AActor* Actor, const FZombieRouteChoice& Choice)
{
	if (IsValid(Actor))
	{
		Router.Choices.FindOrAdd(Actor).Route = Choice;
		MarkStale(Actor);
	}
}

void FZombieActorTable::ChooseTuning(AActor* Actor, const ZoptTuning& Tuning)
{
	if (!IsValid(Actor))
	{
		return;
	}
	Router.Choices.FindOrAdd(Actor).Tuning = Tuning;
	if (FZombieNetActor* Entry = Find(Actor); Entry && Entry->bIsPlaced)
	{
		Entry->ChosenTuning = Tuning;
		Stale.Add(Entry);
		Backend->Retune(*Entry);
	}
}

void FZombieActorTable::ChangePairing(AActor* Actor, FZombieNetConnection& Connection, TFunctionRef<void(FZombiePairing&)> Change)
{
	if (!IsValid(Actor))
	{
		return;
	}
	Change(Connection.Pairings.FindOrAdd(Actor));
	if (FZombieNetActor* Entry = Find(Actor))
	{
		Stale.Add(Entry);
		Backend->SetPairing(Connection, *Entry);
	}
}

void FZombieActorTable::BeginFrame(double DeltaSeconds)
{
	Sweep.Advance(DeltaSeconds, [this](FZombieNetActor& Entry) { Stale.Add(&Entry); });
	RefreshStale();
	RefreshAll(Polled);
	PurgeChoices();
	Relevancy.BeginFrame();
}

void FZombieActorTable::PurgeChoices()
{
	// Choices can be made for an actor that never reaches this table.
	constexpr uint32 FramesPerPurge = 1024;
	if (++Frame % FramesPerPurge == 0)
	{
		RemoveDestroyedZombieKeys(Router.Choices);
		for (const auto& Pair : Connections.GetAll())
		{
			RemoveDestroyedZombieKeys(Pair.Value->Pairings);
		}
	}
}

void FZombieActorTable::RefreshLineage(FZombieNetActor& Entry)
{
	for (FZombieNetActor* Ancestor = &Entry; Ancestor; Ancestor = Ancestor->Placement.Parent)
	{
		Refresh(*Ancestor);
	}
}

void FZombieActorTable::RefreshAll(const TSet<FZombieNetActor*>& Entries)
{
	Scratch.Reset();
	for (FZombieNetActor* Entry : Entries)
	{
		Scratch.Add(Entry);
	}
	for (FZombieNetActor* Entry : Scratch)
	{
		Refresh(*Entry);
	}
}

void FZombieActorTable::RefreshStale()
{
	RefreshAll(Stale);
	for (const FZombieNetActor* Entry : Scratch)
	{
		Relevancy.Queue(*Entry);
	}
}

void FZombieActorTable::RefreshTuning(FZombieNetActor& Entry)
{
	// A change of rate is announced, and is kept as it was then.
	const AActor& Actor = Entry.GetActor();
	ZoptTuning Tuning = ZombieNet::FindDifferences(Actor, *Actor.GetClass()->GetDefaultObject<AActor>());
	const ZoptTuning& Old = Entry.OwnTuning;
	Tuning.fields = (Tuning.fields & ~ZoptTuningFields_RATE) | (Old.fields & ZoptTuningFields_RATE);
	Tuning.rate_hz = Old.rate_hz;
	if (Tuning.fields != Old.fields || Tuning.cull_distance_cm != Old.cull_distance_cm || Tuning.priority != Old.priority)
	{
		Entry.OwnTuning = Tuning;
		Backend->Retune(Entry);
	}
}

void FZombieActorTable::Refresh(FZombieNetActor& Entry)
{
	const AActor& Actor = Entry.GetActor();
	if (!Entry.bIsPlaced && !Actor.IsActorInitialized())
	{
		return;
	}
	const FZombiePlacement Placement = FindPlacement(Entry);
	Stale.Remove(&Entry);
	if (!Entry.bIsPlaced || !(Placement == Entry.Placement) || Backend->HasLostTrackOf(Entry))
	{
		SetPlacement(Entry, Placement);
	}
	RefreshTuning(Entry);
	if (Placement.IsZombie() && !Placement.bIsParked)
	{
		Host.SetZombieCullDistance(Actor, FindCullDistanceCm(Entry));
	}
}

float FZombieActorTable::FindCullDistanceCm(const FZombieNetActor& Entry) const
{
	if (Entry.Placement.Route != ZoptRoute_SPATIAL)
	{
		return ZombieNet::FarthestCm;
	}
	for (const auto& Pair : Connections.GetAll())
	{
		// These are few, so they are not measured.
		const FZombiePairing* Pairing = Pair.Value->Pairings.Find(&Entry.Actor);
		if (Pairing &&
			(Pairing->GetVisibility() == EZombieNetVisibility::Shown || (Pairing->Tuning.fields & ZoptTuningFields_CULL_DISTANCE)))
		{
			return ZombieNet::FarthestCm;
		}
	}
	const ZoptTuning Tuning = ZombieNet::Layer(Entry.ChosenTuning, ZombieNet::Layer(Entry.OwnTuning, Entry.Class.Tuning));
	const float SetCm = Tuning.cull_distance_cm > 0.0f ? Tuning.cull_distance_cm : ZombieNet::FarthestCm;
	return (Tuning.fields & ZoptTuningFields_CULL_DISTANCE) ? SetCm : 0.0f;
}

FZombiePlacement FZombieActorTable::FindPlacement(FZombieNetActor& Entry)
{
	if (Host.IsParkedZombie(Entry.Actor))
	{
		// An owner's route with no owner.
		FZombiePlacement Parked;
		Parked.Route = ZoptRoute_OWNED;
		Parked.Traits = Host.FindZombieTraits(Entry.Actor);
		Parked.bIsParked = true;
		return Parked;
	}
	const TGuardValue<bool> Guard(Entry.bIsBeingPlaced, true);
	FZombiePlacement Placement = Router.Place(Entry,
		[&](const AActor* Wanted) -> FZombieNetActor*
		{
			FZombieNetActor* Parent = Find(Wanted);
			if (Parent && !Parent->bIsPlaced && !Parent->bIsBeingPlaced)
			{
				Refresh(*Parent);
			}
			// An actor that would become its own ancestor follows nobody.
			const FZombieNetActor* Ancestor = Parent;
			while (Ancestor && Ancestor != &Entry)
			{
				Ancestor = Ancestor->Placement.Parent;
			}
			return Parent && Parent->bIsPlaced && !Ancestor ? Parent : nullptr;
		});
	Placement.Traits |= Host.FindZombieTraits(Entry.Actor);
	return Placement;
}

void FZombieActorTable::SetPlacement(FZombieNetActor& Entry, const FZombiePlacement& Placement)
{
	const AActor& Actor = Entry.GetActor();
	const FZombiePlacement Old = Entry.Placement;
	if (!Entry.bIsPlaced)
	{
		Entry.OwnTuning = ZombieNet::FindDifferences(Actor, *Actor.GetClass()->GetDefaultObject<AActor>());
		Entry.ChosenTuning = Router.Choices.FindRef(&Actor).Tuning;
	}
	Asked.Remove(&Entry);
	if (Placement.bIsParked)
	{
		Sweep.Remove(Entry);
		Relevancy.Forget(Entry);
	}
	else
	{
		Sweep.Add(Entry);
		if (Entry.Class.Rule.bAskIsNetRelevantFor || Entry.Class.Rule.bAskGetNetDormancy)
		{
			Asked.Add(&Entry);
		}
	}

	if (Old.Parent)
	{
		Old.Parent->Followers.RemoveSingleSwap(&Entry);
	}
	if (Placement.Parent)
	{
		Placement.Parent->Followers.Add(&Entry);
	}
	Polled.Remove(&Entry);
	if (Placement.bNeedsPolling)
	{
		Polled.Add(&Entry);
	}
	Entry.Placement = Placement;
	Entry.bIsPlaced = true;
	Relevancy.Queue(Entry);
	Backend->Place(Entry);
	if (Old.bIsParked != Placement.bIsParked)
	{
		for (const auto& Pair : Connections.GetAll())
		{
			Pair.Value->Pairings.Contains(&Actor) ? Backend->SetRelation(*Pair.Value, Entry) : void();
		}
	}
	if (Old.IsZombie() && !Placement.IsZombie())
	{
		SetRate(&Actor, ZombieNet::GetRateHz(Actor));
	}
}
