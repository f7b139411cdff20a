#pragma once

#include "CoreMinimal.h"

/** A slot's salt, the slot, and a polygon in it. A tile's reference is that of its first polygon. */
using dtPolyRef = uint64;
using dtTileRef = uint64;

struct dtOffMeshConnection
{
	unsigned short poly = 0;
	bool getBiDirectional() const { return bStandInIsTwoWay; }

	bool bStandInIsTwoWay = false;
	bool bStandInIsSmart = false;
};

/** The engine mirrors both axes, so x and y grow as the world's X and Y fall. */
struct dtMeshHeader
{
	unsigned short layer = 0;
	int x = 0;
	int y = 0;
	unsigned short offMeshConCount = 0;
};

struct FStandInNavPoly
{
	/** A link has two: its start and its end. */
	TArray<FVector> Corners;
	uint8 Area = 0;
	uint16 Flags = 0;
};

/** One layer of one square, with the links that start on it. */
struct FStandInNavLayer
{
	dtMeshHeader Header;
	/** The ground, and then the links. */
	TArray<FStandInNavPoly> Polys;
	TArray<dtOffMeshConnection> Links;
};

struct dtMeshTile
{
	unsigned int salt = 1;
	/** Null in an empty slot. */
	dtMeshHeader* header = nullptr;
	dtOffMeshConnection* offMeshCons = nullptr;

	TUniquePtr<FStandInNavLayer> StandInLayer;
};

/** A pool of tiles. The slot that was emptied last is filled first, under a new salt. */
class dtNavMesh
{
public:
	explicit dtNavMesh(int32 StandInPoolSize);
	int getMaxTiles() const { return StandInSlots.Num(); }
	const dtMeshTile* getTile(int i) const { return &StandInSlots[i]; }
	int getTileCountAt(const int x, const int y) const { return StandInTilesAt(x, y).Num(); }
	int getTilesAt(const int x, const int y, dtMeshTile const** tiles, const int maxTiles) const;
	/** An empty slot has one too. */
	dtTileRef getTileRef(const dtMeshTile* tile) const;
	const dtMeshTile* getTileByRef(dtTileRef ref) const;
	dtPolyRef getPolyRefBase(const dtMeshTile* tile) const { return getTileRef(tile); }

private:
	/** As in the engine, this one hides the public one from a pointer that is not const. */
	dtMeshTile* getTile(int i) { return &StandInSlots[i]; }

	void StandInAdd(FStandInNavLayer Layer);
	void StandInRemove(int32 X, int32 Y);
	TArray<dtTileRef> StandInTilesAt(int32 X, int32 Y) const;
	FStandInNavPoly* StandInFindPoly(dtPolyRef Ref) const;

	TArray<dtMeshTile> StandInSlots;
	TArray<int32> StandInFreeSlots;
	TMap<FIntPoint, TArray<int32>> StandInSquares;
};
