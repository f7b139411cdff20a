#include "StandInNavMesh.h"

#include "Engine/World.h"
#include "Gameplay/StandInNavBuilder.h"
#include "NavMesh/RecastNavMesh.h"
#include "NavigationSystem.h"

static ARecastNavMesh& NavMeshOf(UWorld* World)
{
	return *CastChecked<ARecastNavMesh>(UNavigationSystemV1::GetCurrent(World)->MainNavData.Get());
}

ARecastNavMesh* StandInNavMesh::LayOut(UWorld* World, const FStandInNavLevel& Level)
{
	UNavigationSystemV1& Navigation = *UNavigationSystemV1::GetCurrent(World);
	if (Navigation.MainNavData)
	{
		Navigation.MainNavData->Destroy();
	}
	ARecastNavMesh* Mesh = World->SpawnActor<ARecastNavMesh>(ARecastNavMesh::StaticClass(), FTransform::Identity);
	Navigation.MainNavData = Mesh;
	Replace(World, Level);
	return Mesh;
}

void StandInNavMesh::Replace(UWorld* World, const FStandInNavLevel& Level)
{
	UNavigationSystemV1::GetCurrent(World)->bGenerateNavigationOnlyAroundNavigationInvokers = Level.bUsesInvokers;
	ARecastNavMesh& Mesh = NavMeshOf(World);
	Mesh.StandInPool = MakeShared<dtNavMesh>(Level.PoolSize);
	Mesh.OnNavMeshUpdate.Broadcast();
	for (int32 Index = 0; Index < Level.Areas.Num(); ++Index)
	{
		Mesh.DefaultQueryFilter->SetAreaCost(FStandInNavBuilder::AreaIdOf(Index), Level.Areas[Index].Cost);
	}
	Mesh.StandInBuilder = MakeShared<FStandInNavBuilder>(Level, *Mesh.StandInPool);
}

void StandInNavMesh::BuildWall(UWorld* World, const FBox& Wall)
{
	FStandInNavBuilder& Builder = *NavMeshOf(World).StandInBuilder;
	Builder.Level.Walls.Add(Wall);
	Builder.RebuildAround(Wall, World->GetTimeSeconds());
}

void StandInNavMesh::RemoveWall(UWorld* World, const FBox& Wall)
{
	FStandInNavBuilder& Builder = *NavMeshOf(World).StandInBuilder;
	Builder.Level.Walls.RemoveAll([&Wall](const FBox& Other) { return Other.Min == Wall.Min && Other.Max == Wall.Max; });
	Builder.RebuildAround(Wall, World->GetTimeSeconds());
}

bool StandInNavMesh::IsBuilding(UWorld* World)
{
	return !NavMeshOf(World).StandInBuilder->Rebuilds.IsEmpty();
}

void StandInNavMesh::SetStreamedIn(UWorld* World, const FBox& Box, bool bIsIn)
{
	for (const FIntPoint& Square : FStandInNavBuilder::SquaresOf(Box))
	{
		NavMeshOf(World).StandInBuilder->SetPresent(Square, bIsIn);
	}
}

void StandInNavMesh::CloseInPlace(UWorld* World, const FBox& Box)
{
	for (dtMeshTile& Tile : NavMeshOf(World).StandInPool->StandInSlots)
	{
		for (int32 Index = 0; Tile.header && Index < Tile.StandInLayer->Polys.Num() - Tile.header->offMeshConCount; ++Index)
		{
			FStandInNavPoly& Poly = Tile.StandInLayer->Polys[Index];
			Poly.Flags = FStandInNavBuilder::Holds(Box, (Poly.Corners[0] + Poly.Corners[2]) / 2) ? 0 : Poly.Flags;
		}
	}
}

bool StandInNavMesh::IsOnMesh(UWorld* World, const FVector& Point)
{
	return NavMeshOf(World).StandInFindGround(Point) != 0;
}

int32 StandInNavMesh::CountTilesRead(UWorld* World)
{
	return NavMeshOf(World).StandInTilesRead;
}
