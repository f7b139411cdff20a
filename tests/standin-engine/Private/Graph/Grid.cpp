#include "ReplicationGraph.h"

using UStandInGrid = UReplicationGraphNode_GridSpatialization2D;

void UStandInGrid::NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo)
{
	(void)ensureMsgf(false, TEXT("Add to a grid with AddActor_Static, AddActor_Dynamic or AddActor_Dormancy"));
}

bool UStandInGrid::NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	return ensureMsgf(false, TEXT("Remove from a grid by the route that added the actor"));
}

bool UStandInGrid::NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	return ensureMsgf(false, TEXT("Rename in a grid by the route that added the actor"));
}

void UStandInGrid::NotifyResetAllNetworkActors()
{
	DynamicSpatializedActors.Reset();
	StaticSpatializedActors.Reset();
	PendingStaticSpatializedActors.Reset();
	Super::NotifyResetAllNetworkActors();
}

void UStandInGrid::StandInAdd(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo, EStandInRoute Route)
{
	AActor* Actor = ActorInfo.Actor;
	if (!ensureMsgf(!DynamicSpatializedActors.Contains(Actor) && !StaticSpatializedActors.Contains(Actor),
			TEXT("The grid already holds %s"), *Actor->GetName()))
	{
		return;
	}
	if (Route != EStandInRoute::Dynamic)
	{
		GlobalInfo.Events.DormancyChange.AddUObject(this, &ThisClass::StandInOnDormancyChange);
	}
	if (Route == EStandInRoute::Dynamic || (Route == EStandInRoute::Dormancy && !GlobalInfo.bWantsToBeDormant))
	{
		DynamicSpatializedActors.AddNew({Actor, {ActorInfo, &GlobalInfo, Route, EStandInList::Dynamic}});
		return;
	}
	FStandInEntry& Entry =
		StaticSpatializedActors
			.AddNew({Actor, {ActorInfo, &GlobalInfo, Route, GlobalInfo.bWantsToBeDormant ? EStandInList::Dormant : EStandInList::Static}})
			.Value;
	Actor->IsActorInitialized() ? StandInLocate(Entry) : PendingStaticSpatializedActors.Push(Actor);
}

void UStandInGrid::StandInRemove(AActor* Actor, EStandInRoute Route)
{
	auto& Entries = DynamicSpatializedActors.Contains(Actor) ? DynamicSpatializedActors : StaticSpatializedActors;
	FStandInEntry* Entry = Entries.Find(Actor);
	if (!Entry)
	{
		UE_LOG(LogReplicationGraph, Warning, TEXT("The grid does not hold %s"), *Actor->GetName());
		return;
	}
	(void)ensureMsgf(Entry->Route == Route, TEXT("%s was added by another route"), *Actor->GetName());
	StandInMove(*Entry, {});
	Entry->GlobalInfo->Events.DormancyChange.RemoveAll(this);
	Entries.Remove(Actor);
	PendingStaticSpatializedActors.RemoveSingleSwap(Actor);
}

void UStandInGrid::StandInOnDormancyChange(
	FActorRepListType Actor, FGlobalActorReplicationInfo& GlobalInfo, ENetDormancy NewValue, ENetDormancy OldValue)
{
	if ((NewValue > DORM_Awake) != (OldValue > DORM_Awake))
	{
		const FStandInEntry Entry = (DynamicSpatializedActors.Contains(Actor) ? DynamicSpatializedActors : StaticSpatializedActors)[Actor];
		StandInRemove(Actor, Entry.Route);
		StandInAdd(Entry.Info, GlobalInfo, Entry.Route);
	}
}

UStandInGrid::FStandInCellRange UStandInGrid::StandInCellsAround(FVector Location, double RadiusCm) const
{
	checkf(CellSize > 0, TEXT("The grid's CellSize was not set"));
	if (GridBounds)
	{
		Location.X = FMath::Clamp(Location.X, GridBounds->Min.X, GridBounds->Max.X);
		Location.Y = FMath::Clamp(Location.Y, GridBounds->Min.Y, GridBounds->Max.Y);
	}
	const double CellsPerCm = 1.0 / CellSize;
	const auto Cell = [CellsPerCm](double OffsetCm) { return FMath::Max(int32(OffsetCm * CellsPerCm), 0); };
	const double X = Location.X - SpatialBias.X;
	const double Y = Location.Y - SpatialBias.Y;
	return {Cell(X - RadiusCm), Cell(Y - RadiusCm), Cell(X + RadiusCm), Cell(Y + RadiusCm)};
}

UReplicationGraphNode_GridCell& UStandInGrid::StandInCellAt(int32 X, int32 Y)
{
	Grid.SetNum(FMath::Max(Grid.Num(), X + 1));
	Grid[X].SetNum(FMath::Max(Grid[X].Num(), Y + 1));
	UReplicationGraphNode_GridCell*& Cell = Grid[X][Y];
	if (!Cell)
	{
		Cell = CreateChildNode<UReplicationGraphNode_GridCell>();
		Cell->DynamicNode = Cell->CreateChildNode<UReplicationGraphNode_ActorListFrequencyBuckets>();
		Cell->DormancyNode = Cell->CreateChildNode<UReplicationGraphNode_DormancyNode>();
	}
	return *Cell;
}

void UStandInGrid::StandInMove(FStandInEntry& Entry, const FStandInCellRange& NewCells)
{
	const FStandInCellRange OldCells = std::exchange(Entry.Cells, NewCells);
	const auto ForEachCellOnlyIn = [this](const FStandInCellRange& Cells, const FStandInCellRange& Others, const auto& Visit)
	{
		for (int32 X = Cells.MinX; X <= Cells.MaxX; ++X)
		{
			for (int32 Y = Cells.MinY; Y <= Cells.MaxY; ++Y)
			{
				if (!Others.Contains(X, Y))
				{
					Visit(StandInCellAt(X, Y));
				}
			}
		}
	};
	const auto ListIn = [&](UReplicationGraphNode_GridCell& Cell)
	{ return Entry.List == EStandInList::Dynamic ? static_cast<UReplicationGraphNode*>(Cell.DynamicNode) : &Cell; };
	ForEachCellOnlyIn(OldCells, NewCells,
		[&](UReplicationGraphNode_GridCell& Cell)
		{
			Entry.List == EStandInList::Dormant ? Cell.DormancyNode->RemoveDormantActor(Entry.Info, *Entry.GlobalInfo)
												: void(ListIn(Cell)->NotifyRemoveNetworkActor(Entry.Info));
		});
	ForEachCellOnlyIn(NewCells, OldCells,
		[&](UReplicationGraphNode_GridCell& Cell)
		{
			Entry.List == EStandInList::Dormant ? Cell.DormancyNode->AddDormantActor(Entry.Info, *Entry.GlobalInfo)
												: ListIn(Cell)->NotifyAddNetworkActor(Entry.Info);
		});
}

void UStandInGrid::StandInLocate(FStandInEntry& Entry)
{
	const FVector Location = Entry.GlobalInfo->WorldLocation = Entry.Info.Actor->GetActorLocation();
	if ((Location.X < SpatialBias.X || Location.Y < SpatialBias.Y) && !GridBounds && !ClassRebuildDenyList.Get(Entry.Info.Class))
	{
		SpatialBias = {FMath::Min(SpatialBias.X, Location.X - CellSize / 2), FMath::Min(SpatialBias.Y, Location.Y - CellSize / 2)};
		bNeedsRebuild = true;
	}
	if (const FStandInCellRange Cells = StandInCellsAround(Location, Entry.GlobalInfo->Settings.GetCullDistance()); Cells != Entry.Cells)
	{
		StandInMove(Entry, Cells);
	}
}

void UStandInGrid::PrepareForReplication()
{
	for (auto& Pair : DynamicSpatializedActors)
	{
		StandInLocate(Pair.Value);
	}
	PendingStaticSpatializedActors.RemoveAllSwap(
		[this](AActor* Actor)
		{
			if (Actor->IsActorInitialized())
			{
				StandInLocate(StaticSpatializedActors[Actor]);
			}
			return Actor->IsActorInitialized();
		});
	if (std::exchange(bNeedsRebuild, false))
	{
		UE_LOG(LogReplicationGraph, Warning, TEXT("Rebuilding the grid, because an actor is below its bias"));
		for (auto* Entries : {&DynamicSpatializedActors, &StaticSpatializedActors})
		{
			for (auto& Pair : *Entries)
			{
				StandInLocate(Pair.Value);
			}
		}
	}
}

void UStandInGrid::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	TArray<UReplicationGraphNode_GridCell*> Cells;
	for (const FNetViewer& Viewer : Params.Viewers)
	{
		const FStandInCellRange Range = StandInCellsAround(Viewer.ViewLocation, 0);
		Cells.AddUnique(&StandInCellAt(Range.MinX, Range.MinY));
	}
	for (UReplicationGraphNode_GridCell* Cell : Cells)
	{
		Cell->GatherActorListsForConnection(Params);
	}
}
