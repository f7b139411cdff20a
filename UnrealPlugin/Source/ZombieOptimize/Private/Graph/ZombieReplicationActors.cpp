#include "Engine/ActorChannel.h"
#include "Graph/ZombieReplication.h"
#include "ZombieLODComponent.h"

#if !REPGRAPH_ENABLE_FORCENETUPDATE_DELEGATE
#error "Zombie Optimize learns of ForceNetUpdate through the delegate that REPGRAPH_ENABLE_FORCENETUPDATE_DELEGATE=0 removes."
#endif

FZombieNetActor* FZombieReplication::Find(const AActor* Actor) const
{
	const TUniquePtr<FZombieNetActor>* Entry = Actor ? Actors.Find(Actor) : nullptr;
	return Entry ? Entry->Get() : nullptr;
}

void FZombieReplication::Add(const FNewReplicatedActorInfo& Info)
{
	EnterWorld();
	AActor* Actor = Info.GetActor();
	if (Find(Actor))
	{
		return;
	}
	const FZombieNetClass& Class = Router.FindOrAddClass(Actor->GetClass(), Node.ConfigureClass);
	FZombieNetActor& Entry =
		*Actors.Add(Actor, MakeUnique<FZombieNetActor>(Info, Globals.GlobalActorReplicationInfoMap->Get(Actor), Class));
	Sweep.Add(Entry);
	BindEvents(Entry);
	// It is placed later in the frame, when it has its components, owner and position.
	Stale.Add(&Entry);
	if (!SendLoop)
	{
		return;
	}
	Entry.TakeFromEngine(Graph);
	for (UNetReplicationGraphConnection* Manager : Graph.Connections)
	{
		// It has come through seamless travel, or from another node.
		const FConnectionReplicationActorInfo* ConnectionInfo = Manager->ActorInfoMap.Find(Actor);
		if (ConnectionInfo && (ConnectionInfo->Channel || ConnectionInfo->bDormantOnConnection))
		{
			if (FZombieNetConnection* Connection = Connections.FindOrAdd(Manager->NetConnection))
			{
				FZombieDepartures::Begin(*Connection, *Actor);
			}
		}
	}
}

void FZombieReplication::BindEvents(FZombieNetActor& Entry)
{
	FGlobalActorReplicationEvents& Events = Entry.GlobalInfo.Events;
	Events.ForceNetUpdate.AddWeakLambda(
		&Node, [this](FActorRepListType Actor, FGlobalActorReplicationInfo&) { Signal(Actor, ZoptSignal_FORCE); });
	Events.DormancyFlush.AddWeakLambda(
		&Node, [this](FActorRepListType Actor, FGlobalActorReplicationInfo&) { Signal(Actor, ZoptSignal_FLUSH); });
	Events.DormancyChange.AddWeakLambda(&Node,
		[this](FActorRepListType Actor, FGlobalActorReplicationInfo&, ENetDormancy, ENetDormancy)
		{
			if (const FZombieNetActor* Changed = Core ? Find(Actor) : nullptr)
			{
				Core->SendDormancy(*Changed);
			}
		});
}

bool FZombieReplication::Remove(AActor& Actor)
{
	FZombieNetActor* Entry = Find(&Actor);
	if (!Entry)
	{
		return false;
	}
	const TUniquePtr<FZombieNetActor> Removed = MoveTemp(Actors.FindChecked(&Actor));
	Actors.Remove(&Actor);
	for (FZombieNetActor* Follower : TArray<FZombieNetActor*>(Entry->Followers))
	{
		SetPlacement(*Follower, FindPlacement(*Follower));
	}
	if (Entry->Placement.Parent)
	{
		Entry->Placement.Parent->Followers.RemoveSingleSwap(Entry);
	}
	Stale.Remove(Entry);
	Polled.Remove(Entry);
	Asked.Remove(Entry);
	Sweep.Remove(*Entry);
	Relevancy.Forget(*Entry);
	for (const auto& Pair : Connections.All)
	{
		Pair.Value->RecheckSeconds.Remove(Entry);
	}

	if (Core)
	{
		Stream->Release(Actor);
		NoteDormantTearOff(*Entry);
		Core->Remove(*Entry);
	}
	else if (bHasFallenBack && Entry->bIsPlaced)
	{
		Fallback->Remove(*Entry);
	}

	if (Actor.IsActorBeingDestroyed())
	{
		// The engine would hold this news back until a player came near, though a kept copy can be seen from afar.
		// An awake actor may have kept copies too, since games wake what they are about to destroy.
		Graph.SetActorDestructionInfoToIgnoreDistanceCulling(&Actor);
		Router.Choices.Remove(&Actor);
		for (const auto& Pair : Connections.All)
		{
			Pair.Value->Pairings.Remove(&Actor);
		}
		return true;
	}
	Entry->GlobalInfo.Events.ForceNetUpdate.RemoveAll(&Node);
	Entry->GlobalInfo.Events.DormancyFlush.RemoveAll(&Node);
	Entry->GlobalInfo.Events.DormancyChange.RemoveAll(&Node);
	// A torn-off actor stays unculled for its last send. Any other may be on its way to another node.
	if (!Actor.GetTearOff())
	{
		Entry->ReturnToEngine(Graph, Entry->ClassPeriodFrames, Entry->ClassCullDistanceSquared);
	}
	return true;
}

void FZombieReplication::NoteDormantTearOff(FZombieNetActor& Entry)
{
	AActor& Actor = Entry.GetActor();
	if (!Actor.GetTearOff())
	{
		return;
	}
	for (const auto& Pair : Connections.All)
	{
		FZombieNetConnection& Connection = *Pair.Value;
		const FConnectionReplicationActorInfo* Info =
			Connection.Manager.IsValid() ? Connection.Manager->ActorInfoMap.Find(&Actor) : nullptr;
		if (Info && (!Info->Channel || Info->Channel->Closing) && (Info->bDormantOnConnection || Core->Holds(Connection, Entry.Handle)))
		{
			Connection.DormantTearOffs.Add(&Actor);
		}
	}
}

bool FZombieReplication::Rename(const FNewReplicatedActorInfo& NewInfo)
{
	FZombieNetActor* Entry = Find(NewInfo.GetActor());
	if (!Entry)
	{
		return false;
	}
	if (bHasFallenBack && Entry->bIsPlaced)
	{
		Fallback->Remove(*Entry);
	}
	Entry->Info = NewInfo;
	if (Entry->bIsPlaced)
	{
		Core ? Core->Place(*Entry, Entry->Placement) : Fallback->Add(*Entry);
	}
	return true;
}

void FZombieReplication::RefreshAll(const TSet<FZombieNetActor*>& Entries)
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

void FZombieReplication::RefreshStale()
{
	RefreshAll(Stale);
	for (const FZombieNetActor* Entry : Scratch)
	{
		Relevancy.Queue(*Entry);
	}
}

void FZombieReplication::RefreshTuning(FZombieNetActor& Entry)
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
		// The grid files an actor by its cull distance, so the fallback must add it anew.
		Core ? Core->SendTuning(Entry) : SetPlacement(Entry, FZombiePlacement(Entry.Placement));
	}
}

void FZombieReplication::Refresh(FZombieNetActor& Entry)
{
	const AActor& Actor = Entry.GetActor();
	if (!Entry.bIsPlaced && !Actor.IsActorInitialized())
	{
		return;
	}
	if (FZombieHordeMember* Zombie = Stream ? World->Horde.Find(World->Handles.Find(&Actor)) : nullptr)
	{
		Stream->Update(*Zombie);
	}
	Stale.Remove(&Entry);
	const FZombiePlacement Placement = FindPlacement(Entry);
	const bool bHasNewRoot =
		Core && Placement.IsByDistance() && !Placement.IsZombie() && Entry.TrackedRoot.Get() != Actor.GetRootComponent();
	if (!Entry.bIsPlaced || bHasNewRoot || !(Placement == Entry.Placement))
	{
		SetPlacement(Entry, Placement);
	}
	RefreshTuning(Entry);
}

FZombiePlacement FZombieReplication::FindPlacement(FZombieNetActor& Entry)
{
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
	if (const FZombieHordeMember* Zombie = World ? World->Horde.Find(World->Handles.Find(&Entry.GetActor())) : nullptr)
	{
		Placement.Traits |= ZoptTraits_ZOMBIE | (Zombie->Component->MarksChanges() ? ZoptTraits_MARKS_CHANGES : 0);
		Placement.Traits |= Zombie->bIsStreamed ? ZoptTraits_STREAMED : 0;
	}
	return Placement;
}

void FZombieReplication::SetPlacement(FZombieNetActor& Entry, const FZombiePlacement& Placement)
{
	const AActor& Actor = Entry.GetActor();
	const FZombiePlacement Old = Entry.Placement;
	if (!Entry.bIsPlaced)
	{
		Entry.OwnTuning = ZombieNet::FindDifferences(Actor, *Actor.GetClass()->GetDefaultObject<AActor>());
		Entry.ChosenTuning = Router.Choices.FindRef(&Actor).Tuning;
		if (Entry.Class.Rule.bAskIsNetRelevantFor || Entry.Class.Rule.bAskGetNetDormancy)
		{
			Asked.Add(&Entry);
		}
	}
	else if (bHasFallenBack)
	{
		Fallback->Remove(Entry);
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
	Core ? Core->Place(Entry, Old) : Fallback->Add(Entry);
	if (Old.IsZombie() && !Placement.IsZombie())
	{
		OnFrequencyChanged(&Actor);
	}
}

void FZombieReplication::OnFrequencyChanged(const AActor* Actor)
{
	FZombieNetActor* Entry = Find(Actor);
	if (!Entry || !Entry->bIsPlaced)
	{
		return;
	}
	// A corpse or a pooled zombie gets its designer's frequency back, but has no need of more sends than it had.
	const FZombieHordeMember* Zombie = Core ? World->Horde.Find(Entry->Handle) : nullptr;
	if (Zombie && !Zombie->bIsManaged)
	{
		return;
	}
	Entry->OwnTuning.fields |= ZoptTuningFields_RATE;
	Entry->OwnTuning.rate_hz = ZombieNet::GetRateHz(*Actor);
	Core ? Core->SendRate(*Entry) : Fallback->Retune(*Entry);
}

void FZombieReplication::Signal(const AActor* Actor, ZoptSignal What)
{
	if (FZombieNetActor* Entry = Find(Actor))
	{
		// A forced update is also how a game hurries a change of attachment or flags.
		if (What == ZoptSignal_FORCE)
		{
			Stale.Add(Entry);
		}
		if (Core)
		{
			Core->Signal(*Entry, What);
		}
	}
}

bool FZombieReplication::Schedules(const AActor& Actor) const
{
	return Core && Find(&Actor);
}

void FZombieReplication::MarkChanged(const AActor& Actor)
{
	Signal(&Actor, ZoptSignal_CHANGED);
}

void FZombieReplication::NotifyZombieChanged(const AActor& Actor)
{
	if (FZombieNetActor* Entry = Find(&Actor))
	{
		Stale.Add(Entry);
	}
}

void FZombieReplication::ChooseRoute(AActor* Actor, const FZombieRouteChoice& Choice)
{
	if (IsValid(Actor))
	{
		Router.Choices.FindOrAdd(Actor).Route = Choice;
		NotifyZombieChanged(*Actor);
	}
}

void FZombieReplication::ChooseTuning(AActor* Actor, const ZoptTuning& Tuning)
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
		// The grid files an actor by its cull distance, so the fallback must add it anew.
		Core ? Core->SendTuning(*Entry) : SetPlacement(*Entry, FZombiePlacement(Entry->Placement));
	}
}

void FZombieReplication::ChangePairing(AActor* Actor, const APlayerController* Player, TFunctionRef<void(FZombiePairing&)> Change)
{
	if (FZombieNetConnection* Connection = IsValid(Actor) ? FindConnectionOf(Player) : nullptr)
	{
		FZombiePairing& Pairing = Connection->Pairings.FindOrAdd(Actor);
		Change(Pairing);
		if (const FZombieNetActor* Entry = Core ? Find(Actor) : nullptr)
		{
			Core->SendPairing(*Connection, *Entry, Pairing);
		}
	}
}

void FZombieReplication::ListActors(TArray<FActorRepListType>& OutActors) const
{
	for (const auto& Pair : Actors)
	{
		OutActors.Add(Pair.Value->Info.Actor);
	}
}

void FZombieReplication::LogRoutes(FReplicationGraphDebugInfo& DebugInfo) const
{
	static_assert(ZoptRoute_SPATIAL == 0 && ZoptRoute_ATTACHED == 6);
	const TCHAR* const RouteNames[] = {
		TEXT("Spatial"), TEXT("Always"), TEXT("Owner"), TEXT("Team"), TEXT("Team or nearby"), TEXT("Dependent"), TEXT("Attached")};
	if (Diagnostics)
	{
		Diagnostics->Log(DebugInfo);
	}
	FActorRepListRefView List;
	for (ZoptRoute Route = 0; Route < UE_ARRAY_COUNT(RouteNames); ++Route)
	{
		List.Reset();
		for (const auto& Pair : Actors)
		{
			if (Pair.Value->bIsPlaced && Pair.Value->Placement.Route == Route)
			{
				List.Add(Pair.Value->Info.Actor);
			}
		}
		LogActorRepList(DebugInfo, RouteNames[Route], List);
	}
}
