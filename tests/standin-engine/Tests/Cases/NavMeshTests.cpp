#include "Detour/DetourNavMesh.h"
#include "NavMesh/RecastNavMesh.h"
#include "NavigationSystem.h"
#include "StandInNavMesh.h"
#include "StandInSession.h"
#include "StandInTest.h"

static const FStandInFloor TwoSquares{{-2000, -1000, 0}, {0, 0, 0}};

static TArray<FNavTileRef> TilesAt(const ARecastNavMesh& Mesh, int32 X)
{
	TArray<FNavTileRef> Tiles;
	Mesh.GetNavMeshTilesAt(X, 0, Tiles);
	return Tiles;
}

TEST(NavMeshAWallGivesItsTileANewReferenceAndTJunctionsWithTheNext)
{
	FStandInSession Session;
	const ARecastNavMesh& Mesh = *StandInNavMesh::LayOut(Session.GetWorld(), {.Floors = {TwoSquares}});
	const TArray<FNavTileRef> Near = TilesAt(Mesh, 0), Far = TilesAt(Mesh, 1);
	StandInNavMesh::BuildWall(Session.GetWorld(), FBox({-600, -600, 0}, {-400, -400, 200}));
	Session.Tick(5);
	EXPECT(TilesAt(Mesh, 0) == Near);
	Session.Tick(10);

	TArray<FNavPoly> Polys;
	EXPECT(!Mesh.GetPolysInTile(Near[0], Polys));
	EXPECT(Mesh.GetPolysInTile(Far[0], Polys) && Polys.Num() == 1);
	EXPECT(Mesh.GetPolysInTile(TilesAt(Mesh, 0)[0], Polys) && Polys.Num() == 1 + 8);
	EXPECT(!StandInNavMesh::IsOnMesh(Session.GetWorld(), {-370, -500, 0}) && StandInNavMesh::IsOnMesh(Session.GetWorld(), {-360, -500, 0}));
}

TEST(NavMeshAnEmptySlotHasAReferenceAndANewPoolRepeatsTheOldOnes)
{
	FStandInSession Session;
	ARecastNavMesh& Mesh = *StandInNavMesh::LayOut(Session.GetWorld(), {.Floors = {TwoSquares}});
	const dtMeshTile* Empty = Mesh.GetRecastMesh()->getTile(5);
	EXPECT(!Empty->header && Mesh.GetRecastMesh()->getTileRef(Empty) != 0);

	int32 Announcements = 0;
	Mesh.OnNavMeshUpdate.AddLambda([&Announcements] { ++Announcements; });
	const TArray<FNavTileRef> Before = TilesAt(Mesh, 0);
	StandInNavMesh::SetStreamedIn(Session.GetWorld(), FBox(TwoSquares.Min, TwoSquares.Max), false);
	EXPECT(TilesAt(Mesh, 0).IsEmpty() && Announcements == 0);
	StandInNavMesh::Replace(Session.GetWorld(), {.Floors = {TwoSquares}});
	EXPECT(TilesAt(Mesh, 0) == Before && Announcements == 1);
}

TEST(NavMeshALinkFromAnUpperLayerIsJoinedOnlyWhileItsEndHasGround)
{
	FStandInSession Session;
	const FStandInFloor Balcony{{-1000, -1000, 300}, {0, 0, 300}};
	const ARecastNavMesh& Mesh =
		*StandInNavMesh::LayOut(Session.GetWorld(), {.Floors = {TwoSquares, Balcony}, .Links = {{{-950, -500, 300}, {-1100, -500, 0}}}});
	REQUIRE(TilesAt(Mesh, 0).Num() == 2);
	const dtMeshTile& Upper = *Mesh.GetRecastMesh()->getTileByRef(uint64(TilesAt(Mesh, 0)[1]));
	REQUIRE(Upper.header->layer == 1 && Upper.header->offMeshConCount == 1);
	const NavNodeRef Link = Mesh.GetRecastMesh()->getPolyRefBase(&Upper) | Upper.offMeshCons[0].poly;

	TArray<NavNodeRef> Ends;
	EXPECT(Mesh.GetPolyNeighbors(Link, Ends) && Ends.Num() == 2 && !Upper.offMeshCons[0].getBiDirectional());
	StandInNavMesh::SetStreamedIn(Session.GetWorld(), FBox({-1500, -600, 0}, {-1400, -500, 0}), false);
	EXPECT(Mesh.GetPolyNeighbors(Link, Ends) && Ends.Num() == 2 + 1);
}

TEST(NavMeshTilesComeAndGoWithAnInvoker)
{
	FStandInSession Session;
	const ARecastNavMesh& Mesh = *StandInNavMesh::LayOut(Session.GetWorld(), {.Floors = {TwoSquares}, .bUsesInvokers = true});
	AActor& Invoker = *Session.Spawn<AActor>();
	Session.Tick(45);
	EXPECT(TilesAt(Mesh, 0).IsEmpty());
	UNavigationSystemV1::RegisterNavigationInvoker(Invoker, 3000, 5000);
	Session.Tick(45);
	EXPECT_EQ(TilesAt(Mesh, 0).Num(), 1);
	UNavigationSystemV1::UnregisterNavigationInvoker(Invoker);
	Session.Tick(45);
	EXPECT(TilesAt(Mesh, 0).IsEmpty());
}
