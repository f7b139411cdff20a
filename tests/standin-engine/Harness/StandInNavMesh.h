#pragma once

#include "CoreMinimal.h"

class ARecastNavMesh;
class UWorld;

/** A rectangle that can be walked to its very edge. It slopes along X, from the height of Min to that of Max. */
struct FStandInFloor
{
	FVector Min;
	FVector Max;
};

struct FStandInNavLink
{
	FVector Start;
	FVector End;
	bool bIsTwoWay = false;
	/** Game code takes a pawn across it. */
	bool bIsSmart = false;
	uint16 AreaFlags = 1;
};

/** What a nav modifier marks. The engine's obstacle area costs a million, and its area for low ceilings has no flags. */
struct FStandInNavArea
{
	FBox Box;
	uint16 Flags = 1;
	float Cost = 1;
};

struct FStandInNavLevel
{
	TArray<FStandInFloor> Floors;
	/** The navmesh keeps an agent's radius, 35 cm, away from them. */
	TArray<FBox> Walls;
	TArray<FStandInNavLink> Links;
	TArray<FStandInNavArea> Areas;
	/** Builds tiles around invokers only. Otherwise all are there at once. */
	bool bUsesInvokers = false;
	int32 PoolSize = 1024;
};

/** Gives a server's world a navmesh of 10 m tiles, and changes it as a game would. */
namespace StandInNavMesh
{
/** Destroys the world's navmesh actor, if it has one, and makes another. */
ARecastNavMesh* LayOut(UWorld* World, const FStandInNavLevel& Level);
/** As a full rebuild does: the actor stays, and announces a new pool, which then fills. */
void Replace(UWorld* World, const FStandInNavLevel& Level);
/** After 0.3 s the tiles that it touches start to arrive, one square in each frame. */
void BuildWall(UWorld* World, const FBox& Wall);
void RemoveWall(UWorld* World, const FBox& Wall);
bool IsBuilding(UWorld* World);
/** Takes away or gives back, at once, every tile that the box touches. */
void SetStreamedIn(UWorld* World, const FBox& Box, bool bIsIn);
/** Clears the flags of the polygons whose centres are in the box. As with SetPolyArea, no reference changes. */
void CloseInPlace(UWorld* World, const FBox& Box);
/** Whether there is a polygon, open or closed, within a step's height of the point. */
bool IsOnMesh(UWorld* World, const FVector& Point);
/** How often a tile's polygons have been asked for. */
int32 CountTilesRead(UWorld* World);
}
