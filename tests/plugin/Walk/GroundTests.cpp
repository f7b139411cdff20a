#include "StandInGameplay.h"
#include "Walk/WalkScene.h"

/** A lone zombie stops 150 cm from its target. */
static constexpr double WalkArrivedCm = 170;

TEST(TheWalkCrossesTJunctionsInAStraightLine)
{
	// Each pillar cuts the borders of its own tile in other places than its neighbours' do.
	FStandInNavLevel Level{.Floors = {FWalkScene::Yard}};
	for (int32 Tile = 0; Tile < 5; ++Tile)
	{
		const FVector Corner(400 + 1000 * Tile, 550 + 70 * Tile, 0);
		Level.Walls.Add(FBox(Corner, Corner + FVector(100, 50, 200)));
	}
	FWalkScene Scene(Level);
	Scene.Spawn(4800, 480);
	double StrayCm = 0;
	Scene.Run(
		10.5, [&](const FZombieCrowdPose& Pose) { StrayCm = FMath::Max(StrayCm, FMath::Abs(Pose.Location.Y - Pose.Location.X / 10)); });
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, WalkArrivedCm);
	EXPECT_BETWEEN(StrayCm, 0, 50);
	EXPECT_EQ(Scene.StepsOffTheMesh + Scene.StepsTooFast + CountComplaints(), 0);
}

TEST(TheWalkTakesTheRampFromTheFloorOverThePlayer)
{
	const FStandInFloor Hall{{-1000, -1000, 0}, {1500, 1000, 0}}, Loft{{-1000, -1000, 400}, {500, 0, 400}};
	const FStandInFloor Ramp{{500, -1000, 400}, {1500, -600, 0}}, Landing{{1500, -1000, 0}, {2000, 1000, 0}};
	FWalkScene Scene({.Floors = {Hall, Landing, Loft, Ramp}, .Walls = {FBox({1000, -1000, -10}, {1465, -600, 5})}});
	const FZombieCrowdHandle Above = Scene.Crowd().SpawnZombie(Scene.Kind, {0, -100, 400 + FWalkScene::HeightCm});
	const FZombieCrowdHandle Below = Scene.Spawn(-800, -800);
	double FarthestX = 0, HighestBelowCm = 0;
	Scene.Run(9,
		[&](const FZombieCrowdPose& Pose)
		{
			FarthestX = FMath::Max(FarthestX, Scene.FeetOf(Above).X);
			HighestBelowCm = FMath::Max(HighestBelowCm, Scene.FeetOf(Below).Z);
		});
	EXPECT_BETWEEN(FarthestX, 1300, 1700);
	EXPECT_EQ(HighestBelowCm, 0);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, WalkArrivedCm);
	EXPECT_EQ(Scene.StepsTooFast, 0);
}

/** A ledge that only a link joins to the player's floor. The link ends in another tile. */
static FStandInNavLevel LedgeWith(const FStandInNavLink& Link)
{
	return {.Floors = {{{-500, -500, 0}, {980, 500, 0}}, {{1050, -500, 300}, {1900, 500, 300}}}, .Links = {Link}};
}
static constexpr FVector LedgeTop(1100, 300, 300), LedgeFoot(900, 300, 0);

static bool LeavesTheLedge(const FStandInNavLink& Link)
{
	FWalkScene Scene(LedgeWith(Link));
	const FZombieCrowdHandle Zombie = Scene.Crowd().SpawnZombie(Scene.Kind, {1500, 0, 300 + FWalkScene::HeightCm});
	Scene.Run(5);
	const bool bHasLeft = Scene.FarthestCm() < WalkArrivedCm;
	EXPECT(bHasLeft || (Scene.Walk().IsWaiting(Zombie) && Scene.FeetOf(Zombie).Equals({1500, 0, 300})));
	return bHasLeft;
}

TEST(TheWalkTakesALinkOnlyTheWayThatItLeads)
{
	EXPECT(LeavesTheLedge({LedgeTop, LedgeFoot}));
	EXPECT(!LeavesTheLedge({LedgeFoot, LedgeTop}));
	EXPECT(LeavesTheLedge({.Start = LedgeFoot, .End = LedgeTop, .bIsTwoWay = true}));
}

TEST(TheWalkTakesNoLinkThatIsSmartClosedOrUnjoined)
{
	EXPECT(!LeavesTheLedge({.Start = LedgeTop, .End = LedgeFoot, .bIsSmart = true}));
	EXPECT(!LeavesTheLedge({.Start = LedgeTop, .End = LedgeFoot, .AreaFlags = 0}));
	EXPECT(!LeavesTheLedge({LedgeTop, LedgeFoot + FVector(0, 0, 100)}));
}

TEST(TheWalkTakesALinkOnceItsFarTileHasStreamedIn)
{
	// There are many other tiles, so that the check of each in turn does not find it first.
	FStandInNavLevel Level = LedgeWith({LedgeTop, LedgeFoot});
	Level.Floors.Add({{-20000, -8000, 0}, {-4000, 8000, 0}});
	FWalkScene Scene(Level);
	const FBox Landing({100, 100, 0}, {900, 400, 0});
	StandInNavMesh::SetStreamedIn(Scene.World(), Landing, false);
	Scene.Crowd().SpawnZombie(Scene.Kind, {1500, 0, 300 + FWalkScene::HeightCm});
	Scene.Run(1);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 1);
	StandInNavMesh::SetStreamedIn(Scene.World(), Landing, true);
	Scene.Run(1);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 0);
}

TEST(TheWalkKeepsOutOfClosedAreasAndObstaclesButNotOfCostlyOnes)
{
	const FBox Strip = FWalkScene::WallAt(1500);
	for (const FStandInNavArea& Area : {FStandInNavArea{Strip, 0, 1}, {Strip, 1, 1000000}, {Strip, 1, 50}})
	{
		FWalkScene Scene({.Floors = {FWalkScene::Yard}, .Areas = {Area}});
		Scene.Spawn(1800);
		Scene.Run(2);
		EXPECT_EQ(Scene.FarthestCm() < 1400, Area.Cost == 50);
		EXPECT_EQ(Scene.Walk().CountWaiting(), Area.Cost != 50);
	}
}

TEST(TheWalkNoticesAnAreaThatClosesInPlace)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	const FZombieCrowdHandle Zombie = Scene.Spawn(5000);
	Scene.Run(1);
	StandInNavMesh::CloseInPlace(Scene.World(), FBox({1000, -2000, 0}, {2000, 2000, 0}));
	Scene.Run(8);
	EXPECT(Scene.Walk().IsWaiting(Zombie) && Scene.FeetOf(Zombie).X >= 2000);
}

LONG_TEST(TheWalkTurnsWithinASecondOfAWallAndNobodyGoesThroughIt)
{
	// A pool as large as that of a map 500 m across takes several frames to look through.
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .PoolSize = 20000});
	Scene.Crowd().SpawnWave(Scene.Kind, 40, {5000, -500, FWalkScene::HeightCm}, 700);
	Scene.Run(1.5);
	const FBox Wall = FWalkScene::WallAt(2500, 1500);
	StandInNavMesh::BuildWall(Scene.World(), Wall);
	while (StandInNavMesh::IsBuilding(Scene.World()))
	{
		Scene.Run(1.0 / 30);
	}
	Scene.Run(1);

	// Before the wall, the nearest of them headed 15 degrees to that side at most.
	int32 Turned = 0;
	Scene.Run(1.0 / 30, [&](const FZombieCrowdPose& Pose) { Turned += Pose.Velocity.Y > 0.5 * FMath::Abs(Pose.Velocity.X); });
	EXPECT_EQ(Turned, 40);
	Scene.Run(28);
	EXPECT_BETWEEN(Scene.FarthestCm(), 150, 900);
	EXPECT_EQ(Scene.StepsOffTheMesh + Scene.StepsTooFast + CountComplaints(), 0);
}

TEST(TheWalkWaitsBehindAWallUntilItIsPulledDown)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .Walls = {FWalkScene::WallAt(1000)}});
	const FZombieCrowdHandle Zombie = Scene.Spawn(1500);
	Scene.Run(2);
	EXPECT(Scene.Walk().IsWaiting(Zombie) && Scene.FeetOf(Zombie).Equals({1500, 0, 0}));
	StandInNavMesh::RemoveWall(Scene.World(), FWalkScene::WallAt(1000));
	Scene.Run(4.5);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, WalkArrivedCm);
}

TEST(TheWalkLosesNoZombieWhoseTileVanishes)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	const FZombieCrowdHandle Zombie = Scene.Spawn(2900, 700);
	Scene.Run(1);
	const FBox Under(Scene.FeetOf(Zombie), Scene.FeetOf(Zombie) + FVector(1));
	StandInNavMesh::SetStreamedIn(Scene.World(), Under, false);
	Scene.Run(0.2);
	const FVector Stopped = Scene.FeetOf(Zombie);
	Scene.Run(3);
	EXPECT(Scene.Crowd().IsAlive(Zombie) && Scene.Walk().IsWaiting(Zombie) && Scene.FeetOf(Zombie) == Stopped);
	EXPECT_BETWEEN(FVector::Dist(FindPose(Scene.Client.GetWorld(), Zombie).Location, FindPose(Scene.World(), Zombie).Location), 0, 30);

	StandInNavMesh::SetStreamedIn(Scene.World(), Under, true);
	Scene.Run(6);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, WalkArrivedCm);
	EXPECT_EQ(Scene.StepsTooFast, 0);
}

TEST(TheWalkFollowsAMeshThatIsRebuiltWholeOrSwappedForAnother)
{
	for (const bool bKeepsTheActor : {true, false})
	{
		// Every tile has the reference that it had. The second yard keeps the check of each in turn from finding the change.
		FStandInNavLevel Level{.Floors = {FWalkScene::Yard, {{-30000, -8000, 0}, {-4000, 8000, 0}}}};
		FWalkScene Scene(Level);
		const FZombieCrowdHandle Zombie = Scene.Spawn(5500);
		Scene.Run(3);
		EXPECT(!Scene.Walk().IsWaiting(Zombie));
		Level.Walls.Add(FWalkScene::WallAt(1500));
		bKeepsTheActor ? StandInNavMesh::Replace(Scene.World(), Level) : void(StandInNavMesh::LayOut(Scene.World(), Level));
		StandInTest::CollectGarbage();
		Scene.Run(3);
		EXPECT(Scene.Walk().IsWaiting(Zombie));
		StandInNavMesh::RemoveWall(Scene.World(), Level.Walls[0]);
		Scene.Run(1.5);
		EXPECT(!Scene.Walk().IsWaiting(Zombie));
		EXPECT_EQ(Scene.StepsOffTheMesh + Scene.StepsTooFast, 0);
	}
}

LONG_TEST(TheWalkStartsNearThePlayersOnALargeMapAndCopiesAFewTilesInEachFrame)
{
	FWalkScene Scene({.Floors = {{{-50000, -50000, 0}, {50000, 50000, 0}}}, .PoolSize = 80000});
	const FZombieCrowdHandle Zombie = Scene.Spawn(6000, 3000);
	int32 MostInAFrame = 0, Before = 0;
	Scene.Run(2.5,
		[&](const FZombieCrowdPose&)
		{
			const int32 Read = StandInNavMesh::CountTilesRead(Scene.World());
			MostInAFrame = FMath::Max(MostInAFrame, Read - std::exchange(Before, Read));
		});
	EXPECT_BETWEEN(MostInAFrame, 4, 16);
	EXPECT_BETWEEN(Scene.FeetOf(Zombie).X, 4500, 5800);

	// A change comes before the thousands of tiles that are still unread.
	StandInNavMesh::SetStreamedIn(Scene.World(), FBox({4000, 2000, 0}, {6000, 3000, 0}), false);
	Scene.Run(0.4);
	EXPECT(Scene.Walk().IsWaiting(Zombie));
}

LONG_TEST(TheWalkBuildsItsOwnGroundWithInvokersAndTakesThemAway)
{
	FWalkScene Scene({.Floors = {{{-1000, -3000, 0}, {40000, 3000, 0}}}, .bUsesInvokers = true});
	const TArray<FZombieCrowdHandle> Wave = Scene.Crowd().SpawnWave(Scene.Kind, 5, {14000, 0, FWalkScene::HeightCm}, 300);
	Scene.Run(0.2);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 5);
	Scene.Run(3);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 0);
	EXPECT(!StandInGameplay::HasNavmeshAt(Scene.World(), {25000, 0, 0}));
	int32 Waits = 0;
	Scene.Run(29, [&](const FZombieCrowdPose& Pose) { Waits += Scene.Walk().IsWaiting(Pose.Zombie); });
	EXPECT_EQ(Waits, 0);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, 400);
	EXPECT(!StandInGameplay::HasNavmeshAt(Scene.World(), {14000, 0, 0}));

	for (const FZombieCrowdHandle Zombie : Wave)
	{
		Scene.Crowd().KillZombie(Zombie);
	}
	Scene.Run(1.1);
	EXPECT_EQ(StandInGameplay::CountInvokers(Scene.World()) + CountComplaints(), 0);
}
