#pragma once

#include "NavigationData.h"
#include "RecastNavMesh.generated.h"

#define RECAST_MAX_AREAS 64
#define RECAST_DEFAULT_AREA (RECAST_MAX_AREAS - 1)
#define RECAST_NULL_AREA 0

class dtNavMesh;
class FStandInNavBuilder;

struct FNavTileRef
{
	FNavTileRef() = default;
	explicit FNavTileRef(const uint64 InTileRef)
		: TileRef(InTileRef)
	{
	}
	explicit operator uint64() const { return TileRef; }
	bool operator==(const FNavTileRef&) const = default;

private:
	uint64 TileRef = 0;
};

struct FNavPoly
{
	NavNodeRef Ref;
	FVector Center;
};

DECLARE_MULTICAST_DELEGATE(FOnNavMeshUpdate);

/** StandInNavMesh.h lays one out. No call applies a filter, so each lists closed areas too. */
UCLASS()
class ARecastNavMesh : public ANavigationData
{
	GENERATED_BODY()

public:
	/** Announces a new, empty pool, whose references repeat the old one's. Nothing announces a tile. */
	FOnNavMeshUpdate OnNavMeshUpdate;

	const dtNavMesh* GetRecastMesh() const { return StandInPool.Get(); }
	/** Appends the square's layers. */
	void GetNavMeshTilesAt(int32 TileX, int32 TileY, TArray<FNavTileRef>& OutRefs) const;
	FBox GetNavMeshTileBounds(FNavTileRef TileRef) const;
	/** Appends the ground, and no links. */
	bool GetPolysInTile(FNavTileRef TileRef, TArray<FNavPoly>& Polys) const;
	/** Replaces. For a link it gives the start and the end. */
	bool GetPolyVerts(NavNodeRef PolyID, TArray<FVector>& OutVerts) const;
	uint32 GetPolyAreaID(NavNodeRef PolyID) const;
	bool GetPolyFlags(NavNodeRef PolyID, uint16& PolyFlags, uint16& AreaFlags) const;
	/** Appends. Only a link's are modelled: the ground at each end that has some, whichever way the link leads. */
	bool GetPolyNeighbors(NavNodeRef PolyID, TArray<NavNodeRef>& Neighbors) const;
	bool IsCustomLink(NavNodeRef PolyRef) const;

private:
	/** Returns the polygon within a step's height of a point, or 0. */
	NavNodeRef StandInFindGround(const FVector& Point) const;

	TSharedPtr<dtNavMesh> StandInPool;
	TSharedPtr<FStandInNavBuilder> StandInBuilder;
	mutable int32 StandInTilesRead = 0;
};
