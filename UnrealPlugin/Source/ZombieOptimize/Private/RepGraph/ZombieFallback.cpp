#include "RepGraph/ZombieFallback.h"

#include "Engine/ActorChannel.h"

FZombieFallback::FZombieFallback(UReplicationGraphNode& Parent, const FReplicationGraphGlobalData& InGlobals)
	: Globals(InGlobals)
	, Grid(Parent.CreateChildNode<UReplicationGraphNode_GridSpatialization2D>())
	, AlwaysRelevant(Parent.CreateChildNode<UReplicationGraphNode_ActorList>())
{
	constexpr double WorldCornerCm = -2097152.0;
	Grid->CellSize = 10000.0f;
	Grid->SpatialBias = FVector2D(WorldCornerCm, WorldCornerCm);
	Grid->AddToClassRebuildDenyList(AActor::StaticClass());
}

void FZombieFallback::Place(FZombieNetActor& Entry)
{
	Remove(Entry);
	const FZombiePlacement& Placement = Entry.Placement;
	FGlobalActorReplicationInfo& GlobalInfo = FZombieGraphActor::Of(Entry).GlobalInfo;
	FNewReplicatedActorInfo Info(&Entry.Actor);
	Info.StreamingLevelName = Entry.LevelName;
	Actors.Add(&Entry.Actor, FFiling{Info, Placement.Parent ? &Placement.Parent->Actor : nullptr, Placement.bIsParked});
	Rerate(Entry);
	if (Placement.Parent)
	{
		Globals.GlobalActorReplicationInfoMap->AddDependentActor(&Placement.Parent->GetActor(), &Entry.GetActor());
	}
	if (Placement.Route != ZoptRoute_SPATIAL && Placement.Route != ZoptRoute_ALWAYS && !Placement.bIsParked)
	{
		Restricted.Add(&Entry);
	}
	// The grid makes a cell for every square that an actor reaches, without limit, and only one if it has no cull distance.
	constexpr float FarthestOnGridCm = 50000.0f;
	const float CullDistanceCm = GlobalInfo.Settings.GetCullDistance();
	const bool bFitsGrid = CullDistanceCm > 0.0f && CullDistanceCm <= FarthestOnGridCm;
	// It turns away an actor that is flagged as always relevant.
	if (Placement.IsByDistance() && bFitsGrid && !Entry.GetActor().bAlwaysRelevant)
	{
		OnGrid.Add(&Entry);
		Grid->AddActor_Dormancy(Info, GlobalInfo);
	}
	else if (Placement.IsByDistance() || Placement.Route == ZoptRoute_ALWAYS)
	{
		Everywhere.Add(&Entry);
		AlwaysRelevant->NotifyAddNetworkActor(Info);
	}
}

void FZombieFallback::Remove(FZombieNetActor& Entry)
{
	if (!Actors.Contains(&Entry.Actor))
	{
		return;
	}
	const FFiling Filing = Actors.FindChecked(&Entry.Actor);
	Actors.Remove(&Entry.Actor);
	Restricted.Remove(&Entry);
	if (Filing.Parent)
	{
		Globals.GlobalActorReplicationInfoMap->RemoveDependentActor(Filing.Parent, &Entry.Actor);
	}
	if (OnGrid.Remove(&Entry) > 0)
	{
		Grid->RemoveActor_Dormancy(Filing.Info);
	}
	if (Everywhere.Remove(&Entry) > 0)
	{
		AlwaysRelevant->NotifyRemoveNetworkActor(Filing.Info);
	}
}

void FZombieFallback::Rerate(const FZombieNetActor& Rerated)
{
	const FZombieGraphActor& Entry = FZombieGraphActor::Of(Rerated);
	const AActor& Actor = Entry.GetActor();
	const ZoptTuning Tuning = ZombieNet::Layer(Entry.ChosenTuning, ZombieNet::Layer(Entry.OwnTuning, Entry.Class.Tuning));
	const float RateHz = (Tuning.fields & ZoptTuningFields_RATE) ? Tuning.rate_hz : ZombieNet::GetRateHz(Actor);
	const uint16 PeriodFrames = RateHz > 0.0f ? Globals.ReplicationGraph->GetReplicationPeriodFrameForFrequency(RateHz) : 1;

	const FZombiePlacement& Placement = Entry.Placement;
	float CullDistanceSquared =
		(Tuning.fields & ZoptTuningFields_CULL_DISTANCE) ? FMath::Square(Tuning.cull_distance_cm) : Actor.GetNetCullDistanceSquared();
	if (!Placement.IsByDistance())
	{
		// Here it only says where a multicast may open a channel.
		CullDistanceSquared = Placement.Route == ZoptRoute_ALWAYS ? 0.0f : ZombieNet::NowhereSquared;
	}
	else if (OnGrid.Contains(&Entry))
	{
		// The grid finds an actor's cells by this distance, and with another would leave it in some as it is removed.
		CullDistanceSquared = Entry.GlobalInfo.Settings.GetCullDistanceSquared();
	}
	Entry.ReturnToEngine(*Globals.ReplicationGraph, PeriodFrames, CullDistanceSquared);
	// The engine culls only where this is above 0.
	const float DistanceScale = Entry.ClassDistanceScale > 0.0f ? Entry.ClassDistanceScale : 1.0f;
	Entry.GlobalInfo.Settings.DistancePriorityScale = Placement.IsByDistance() && !Actor.bAlwaysRelevant ? DistanceScale : 0.0f;
}

void FZombieFallback::Reset()
{
	Actors.Reset();
	OnGrid.Reset();
	Everywhere.Reset();
	Restricted.Reset();
}

void FZombieFallback::Prepare(double DeltaSeconds)
{
	// The graph prepares only the nodes that it made itself.
	static_cast<UReplicationGraphNode*>(Grid)->PrepareForReplication();
	// The engine culls by this copy, which only the grid writes.
	for (const FZombieNetActor* Entry : Everywhere)
	{
		FZombieGraphActor::Of(*Entry).GlobalInfo.WorldLocation = Entry->GetActor().GetActorLocation();
	}
}

void FZombieFallback::Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params)
{
	Grid->GatherActorListsForConnection(Params);
	AlwaysRelevant->GatherActorListsForConnection(Params);

	RestoreCullDistances(Connection);
	ForConnection.Reset();
	FZombieGraphConnection::VisitFocus(Params, [&](AActor& Actor) { GatherAtAnyDistance(Connection, Actor, Params); });
	for (const FZombieNetActor* Entry : Restricted)
	{
		if (MustGather(Connection, Entry->Placement))
		{
			GatherAtAnyDistance(Connection, Entry->GetActor(), Params);
		}
	}
	for (const auto& Pair : Connection.Pairings)
	{
		AActor* Actor = Pair.Key.ResolveObjectPtr();
		if (Actor && Pair.Value.GetVisibility() == EZombieNetVisibility::Shown)
		{
			GatherAtAnyDistance(Connection, *Actor, Params);
		}
		else if (Actors.Contains(Actor) && Pair.Value.GetVisibility() == EZombieNetVisibility::Hidden)
		{
			// A stock node cannot leave one actor out, but the engine passes over one that looks just sent, and its channel times out.
			FConnectionReplicationActorInfo& Info = Params.ConnectionManager.ActorInfoMap.FindOrAdd(Actor);
			Info.LastRepFrameNum = Params.ReplicationFrameNum;
			Info.NextReplicationFrameNum = Params.ReplicationFrameNum + 1;
			OverrideCullDistance(Connection, *Actor, ZombieNet::NowhereSquared);
		}
	}
	Params.OutGatheredReplicationLists.AddReplicationActorList(ForConnection);
}

bool FZombieFallback::MustGather(const FZombieGraphConnection& Connection, const FZombiePlacement& Placement)
{
	if (Placement.Parent)
	{
		// The engine sends a dependent only with its parent, so that of a dormant parent would time out.
		const FConnectionReplicationActorInfo* Info = Connection.Manager->ActorInfoMap.Find(&Placement.Parent->GetActor());
		return Info && (Info->bDormantOnConnection || (Placement.Route == ZoptRoute_ATTACHED && Info->Channel && !Info->Channel->Closing));
	}
	if (Placement.Route == ZoptRoute_OWNED)
	{
		return Placement.OwningConnection == TObjectKey<UNetConnection>(Connection.Manager->NetConnection.Get());
	}
	return Connection.Teams.Contains(Placement.Team);
}

void FZombieFallback::GatherAtAnyDistance(
	FZombieGraphConnection& Connection, AActor& Actor, const FConnectionGatherActorListParameters& Params)
{
	const FName LevelName = FNewReplicatedActorInfo(&Actor).StreamingLevelName;
	const FFiling* Filing = Actors.Find(&Actor);
	if (Filing && !Filing->bIsParked && (LevelName.IsNone() || Params.CheckClientVisibilityForLevel(LevelName)) &&
		ForConnection.ConditionalAdd(&Actor))
	{
		OverrideCullDistance(Connection, Actor, 0.0f);
	}
}

void FZombieFallback::OverrideCullDistance(FZombieGraphConnection& Connection, AActor& Actor, float CullDistanceSquared)
{
	Connection.Manager->ActorInfoMap.FindOrAdd(&Actor).SetCullDistanceSquared(CullDistanceSquared);
	Connection.CullOverrides.Add(&Actor);
}

void FZombieFallback::RestoreCullDistances(FZombieGraphConnection& Connection) const
{
	for (const TWeakObjectPtr<AActor>& Overridden : Connection.CullOverrides)
	{
		if (AActor* Actor = Overridden.Get(); Actors.Contains(Actor))
		{
			const float CullDistanceSquared = Globals.GlobalActorReplicationInfoMap->Get(Actor).Settings.GetCullDistanceSquared();
			Connection.Manager->ActorInfoMap.FindOrAdd(Actor).SetCullDistanceSquared(CullDistanceSquared);
		}
	}
	Connection.CullOverrides.Reset();
}
