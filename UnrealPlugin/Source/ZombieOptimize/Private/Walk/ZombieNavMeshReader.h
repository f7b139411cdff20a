#pragma once

#include "Bridge/ZombieBridge.h"

#if WITH_RECAST
#include "NavMesh/RecastNavMesh.h"

struct dtMeshTile;

/** The ground of one square of the navmesh's grid. A rebuild may deal its floors to other layers, so they travel together. */
struct FZombieGroundTile
{
	uint32 GetChecksum() const;

	TArray<ZoptLocation> Corners;
	TArray<uint32> CornerCounts;
	TArray<ZoptGroundLink> Links;
	/** True also if all of its ground is closed. */
	bool bExists = false;
	/** Counts those that lead nowhere yet. */
	bool bStartsLinks = false;
};

/** Reads what a zombie that has no actor may walk on. */
class FZombieNavMeshReader
{
public:
	/** The result lasts until the next call. */
	const FZombieGroundTile& Read(const ARecastNavMesh& Mesh, FIntPoint Square);

private:
	void ReadFilter(const ARecastNavMesh& Mesh);
	bool IsOpen(const ARecastNavMesh& Mesh, NavNodeRef Poly) const;
	void ReadGround(const ARecastNavMesh& Mesh, FNavTileRef Layer);
	void ReadLinks(const ARecastNavMesh& Mesh, const dtMeshTile& Layer);

	FZombieGroundTile Tile;
	uint16 IncludeFlags = 0;
	uint16 ExcludeFlags = 0;
	float Costs[RECAST_MAX_AREAS] = {};
	float EnteringCosts[RECAST_MAX_AREAS] = {};

	// Kept for their memory.
	TArray<const dtMeshTile*> Layers;
	TArray<FNavPoly> Polys;
	TArray<FVector> Points;
	TArray<NavNodeRef> Ends;
};
#endif
