#include "Detour/DetourNavMesh.h"
#include "Gameplay/StandInNavBuilder.h"
#include "NavMesh/RecastNavMesh.h"

static constexpr uint32 NavPolyBits = 16;
static constexpr uint32 NavSaltShift = 40;

static int32 NavPolyIndex(dtPolyRef Ref)
{
	return int32(Ref % (1u << NavPolyBits));
}

void FNavigationQueryFilter::GetAllAreaCosts(float* CostArray, float* FixedCostArray, const int32 Count) const
{
	for (int32 Area = 0; Area < FMath::Min(Count, RECAST_MAX_AREAS); ++Area)
	{
		CostArray[Area] = StandInCosts.Contains(Area) ? StandInCosts[Area] : 1;
		FixedCostArray[Area] = 0;
	}
}

dtNavMesh::dtNavMesh(int32 StandInPoolSize)
{
	StandInSlots.SetNum(StandInPoolSize);
	for (int32 Slot = StandInPoolSize - 1; Slot >= 0; --Slot)
	{
		StandInFreeSlots.Add(Slot);
	}
}

dtTileRef dtNavMesh::getTileRef(const dtMeshTile* tile) const
{
	return tile ? uint64(tile->salt) << NavSaltShift | uint64(tile - StandInSlots.GetData()) << NavPolyBits : 0;
}

const dtMeshTile* dtNavMesh::getTileByRef(dtTileRef ref) const
{
	const int32 Slot = int32(ref % (uint64(1) << NavSaltShift) >> NavPolyBits);
	return StandInSlots.IsValidIndex(Slot) && StandInSlots[Slot].salt == ref >> NavSaltShift ? &StandInSlots[Slot] : nullptr;
}

int dtNavMesh::getTilesAt(const int x, const int y, dtMeshTile const** tiles, const int maxTiles) const
{
	const TArray<dtTileRef> Refs = StandInTilesAt(x, y);
	const int32 Count = FMath::Min(Refs.Num(), maxTiles);
	for (int32 Index = 0; Index < Count; ++Index)
	{
		tiles[Index] = getTileByRef(Refs[Index]);
	}
	return Count;
}

void dtNavMesh::StandInAdd(FStandInNavLayer Layer)
{
	const int32 Slot = StandInFreeSlots.Pop();
	StandInSquares.FindOrAdd({Layer.Header.x, Layer.Header.y}).Add(Slot);
	dtMeshTile& Tile = StandInSlots[Slot];
	Tile.StandInLayer = MakeUnique<FStandInNavLayer>(MoveTemp(Layer));
	Tile.header = &Tile.StandInLayer->Header;
	Tile.offMeshCons = Tile.StandInLayer->Links.GetData();
}

void dtNavMesh::StandInRemove(int32 X, int32 Y)
{
	TArray<int32> Slots;
	StandInSquares.RemoveAndCopyValue({X, Y}, Slots);
	for (const int32 Slot : Slots)
	{
		StandInSlots[Slot] = {StandInSlots[Slot].salt + 1, nullptr, nullptr, nullptr};
		StandInFreeSlots.Add(Slot);
	}
}

TArray<dtTileRef> dtNavMesh::StandInTilesAt(int32 X, int32 Y) const
{
	TArray<dtTileRef> Refs;
	for (const int32 Slot : StandInSquares.FindRef({X, Y}))
	{
		Refs.Add(getTileRef(&StandInSlots[Slot]));
	}
	return Refs;
}

FStandInNavPoly* dtNavMesh::StandInFindPoly(dtPolyRef Ref) const
{
	const dtMeshTile* Tile = getTileByRef(Ref);
	const bool bExists = Tile && Tile->header && Tile->StandInLayer->Polys.IsValidIndex(NavPolyIndex(Ref));
	return bExists ? &Tile->StandInLayer->Polys[NavPolyIndex(Ref)] : nullptr;
}

void ARecastNavMesh::GetNavMeshTilesAt(int32 TileX, int32 TileY, TArray<FNavTileRef>& OutRefs) const
{
	for (const dtTileRef Ref : StandInPool->StandInTilesAt(TileX, TileY))
	{
		OutRefs.Add(FNavTileRef(Ref));
	}
}

FBox ARecastNavMesh::GetNavMeshTileBounds(FNavTileRef TileRef) const
{
	const dtMeshTile* Tile = StandInPool->getTileByRef(uint64(TileRef));
	if (!Tile || !Tile->header)
	{
		return FBox(FVector::ZeroVector, FVector::ZeroVector);
	}
	FBox Bounds = FStandInNavBuilder::BoundsOf({Tile->header->x, Tile->header->y});
	Bounds.Min.Z = Bounds.Max.Z = Tile->StandInLayer->Polys[0].Corners[0].Z;
	return Bounds;
}

bool ARecastNavMesh::GetPolysInTile(FNavTileRef TileRef, TArray<FNavPoly>& Polys) const
{
	const dtMeshTile* Tile = StandInPool->getTileByRef(uint64(TileRef));
	if (!Tile || !Tile->header)
	{
		return false;
	}
	++StandInTilesRead;
	const FStandInNavLayer& Layer = *Tile->StandInLayer;
	for (int32 Index = 0; Index < Layer.Polys.Num() - Layer.Links.Num(); ++Index)
	{
		const TArray<FVector>& Corners = Layer.Polys[Index].Corners;
		Polys.Add({uint64(TileRef) + Index, (Corners[0] + Corners[2]) / 2});
	}
	return true;
}

bool ARecastNavMesh::GetPolyVerts(NavNodeRef PolyID, TArray<FVector>& OutVerts) const
{
	const FStandInNavPoly* Poly = StandInPool->StandInFindPoly(PolyID);
	if (Poly)
	{
		OutVerts = Poly->Corners;
	}
	return Poly != nullptr;
}

uint32 ARecastNavMesh::GetPolyAreaID(NavNodeRef PolyID) const
{
	const FStandInNavPoly* Poly = StandInPool->StandInFindPoly(PolyID);
	return Poly ? Poly->Area : RECAST_NULL_AREA;
}

bool ARecastNavMesh::GetPolyFlags(NavNodeRef PolyID, uint16& PolyFlags, uint16& AreaFlags) const
{
	const FStandInNavPoly* Poly = StandInPool->StandInFindPoly(PolyID);
	if (Poly)
	{
		PolyFlags = Poly->Flags;
		AreaFlags = Poly->Flags & ~FStandInNavBuilder::LinkFlag;
	}
	return Poly != nullptr;
}

bool ARecastNavMesh::GetPolyNeighbors(NavNodeRef PolyID, TArray<NavNodeRef>& Neighbors) const
{
	const FStandInNavPoly* Link = StandInPool->StandInFindPoly(PolyID);
	if (!Link)
	{
		return false;
	}
	checkf(Link->Corners.Num() == 2, TEXT("The neighbours of the ground are not modelled"));
	const FIntPoint From = FStandInNavBuilder::SquareOf(Link->Corners[0]);
	const FIntPoint To = FStandInNavBuilder::SquareOf(Link->Corners[1]);
	const NavNodeRef Start = StandInFindGround(Link->Corners[0]);
	const NavNodeRef End = StandInFindGround(Link->Corners[1]);
	// The engine looks for the end only in the squares next to the start's.
	if (Start && End && End != Start && FMath::Abs(From.X - To.X) <= 1 && FMath::Abs(From.Y - To.Y) <= 1)
	{
		Neighbors.Add(End);
	}
	if (Start)
	{
		Neighbors.Add(Start);
	}
	return true;
}

bool ARecastNavMesh::IsCustomLink(NavNodeRef PolyRef) const
{
	const dtMeshTile* Tile = StandInPool->getTileByRef(PolyRef);
	const auto IsSmart = [&](const dtOffMeshConnection& Link) { return Link.poly == NavPolyIndex(PolyRef) && Link.bStandInIsSmart; };
	return Tile && Tile->header && Tile->StandInLayer->Links.ContainsByPredicate(IsSmart);
}

NavNodeRef ARecastNavMesh::StandInFindGround(const FVector& Point) const
{
	const FIntPoint Square = FStandInNavBuilder::SquareOf(Point);
	for (const dtTileRef Ref : StandInPool->StandInTilesAt(Square.X, Square.Y))
	{
		const int32 Index = FStandInNavBuilder::FindGround(*StandInPool->getTileByRef(Ref)->StandInLayer, Point);
		if (Index != INDEX_NONE)
		{
			return Ref + Index;
		}
	}
	return 0;
}
