#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "StandInGameplay.h"
#include "StandInMachine.h"
#include "Walk/WalkScene.h"
#include "ZombieLODComponent.h"
#include "ZombieWaveSubsystem.h"

TEST(TheWalkGoesForTheNearestPlayerFollowerOrGoal)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	const FVector Post(3000, 1500, 0), Goal(5000, -1500, 0);
	UZombieWaveSubsystem& Waves = *Scene.World()->GetSubsystem<UZombieWaveSubsystem>();
	AActor* Follower = Scene.Session.Spawn<ACharacter>(Post);
	Waves.AddFollower(Follower);
	Scene.Walk().SetGoals({Goal});
	const FZombieCrowdHandle First = Scene.Spawn(900), Second = Scene.Spawn(3000, 600), Third = Scene.Spawn(5000, -600);
	Scene.Run(3);
	EXPECT_BETWEEN(Scene.FeetOf(First).Size(), 100, 170);
	EXPECT_BETWEEN(FVector::Dist(Scene.FeetOf(Second), Post), 100, 170);
	EXPECT_BETWEEN(FVector::Dist(Scene.FeetOf(Third), Goal), 100, 170);

	Waves.SetAttackable(Scene.Client.GetPawn(), false);
	Scene.Walk().SetGoals({});
	Scene.Run(9);
	EXPECT_BETWEEN(Scene.FarthestCm(Post), 100, 250);
	Follower->Destroy();
	Scene.Run(1.5);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 3);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheWalkRefusesBadGoalsAndKeepsTheOldOnes)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	Scene.Walk().SetGoals({{5000, 0, 0}});
	TArray<FVector> TooMany;
	TooMany.Init({3000, 0, 0}, 257);
	Scene.Walk().SetGoals(TooMany);
	Scene.Walk().SetGoals({{3000, 0, 0}, {FMath::Sqrt(-1.0), 0, 0}});
	Scene.Client.GetWorld()->GetSubsystem<UZombieWalkSubsystem>()->SetGoals({});
	EXPECT_LOGGED("Set Goals is refused", 3);
	Scene.Spawn(3800);
	Scene.Run(3.5);
	EXPECT_BETWEEN(Scene.FarthestCm({5000, 0, 0}), 100, 170);
}

TEST(TheWalkGoesRoundAZombieThatIsAnActor)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	const AActor* InTheWay = Scene.Session.Spawn<ATestZombie>({1000, 5, FWalkScene::HeightCm});
	Scene.Spawn(2000);
	double NearestCm = MAX_flt;
	Scene.Run(9, [&](const FZombieCrowdPose& Pose)
		{ NearestCm = FMath::Min(NearestCm, FVector::Dist2D(Pose.Location, InTheWay->GetActorLocation())); });
	// Its straight way passes 5 cm from the other's middle.
	EXPECT_BETWEEN(NearestCm, 40, 200);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, 170);
}

TEST(TheWalkLeavesAZombieAloneWhileItHasAnActorAndGoesOnFromThere)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}}, {});
	const FZombieCrowdHandle Zombie = Scene.Spawn(3000);
	Scene.Run(2);
	AActor* Actor = Scene.Crowd().FindActor(Zombie);
	REQUIRE(Actor);
	UZombieLODComponent& LOD = *Actor->FindComponentByClass<UZombieLODComponent>();
	LOD.SetGameBits(5);
	CastChecked<ACharacter>(Actor)->GetCharacterMovement()->StopMovementImmediately();
	LOD.Teleport({5500, 1500, FWalkScene::HeightCm}, FRotator::ZeroRotator);
	Scene.Run(0.5);
	EXPECT_BETWEEN(FVector::Dist2D(Scene.FeetOf(Zombie), {5500, 1500, 0}), 0, 100);
	EXPECT(!Scene.Walk().IsWaiting(Zombie));

	Scene.Run(4);
	EXPECT(!Scene.Crowd().FindActor(Zombie));
	EXPECT_BETWEEN(Scene.FeetOf(Zombie).X, 3500, 5000);
	EXPECT_BETWEEN(Scene.FeetOf(Zombie).Y / Scene.FeetOf(Zombie).X, 0.25, 0.3);
	EXPECT_EQ(FindPose(Scene.World(), Zombie).StreamBits, 5);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheWalkGivesUpAZombieThatTheGameMovesButNotOneThatItTeleports)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}});
	const FZombieCrowdHandle Moved = Scene.Spawn(2000, 500), Teleported = Scene.Spawn(2000, -500);
	Scene.Run(1);
	TArray<FZombieCrowdPose> Poses{FindPose(Scene.World(), Moved), FindPose(Scene.World(), Teleported)};
	Poses[0].Location = {5000, 500, 300};
	Poses[1].Location = {5000, -500, FWalkScene::HeightCm};
	Poses[1].bHasTeleported = true;
	Scene.Crowd().MoveZombies(Poses);
	Scene.Session.Tick();
	EXPECT(FindPose(Scene.World(), Moved).Location == Poses[0].Location);
	Scene.Run(2);
	EXPECT(!FindPose(Scene.World(), Teleported).bHasTeleported);
	EXPECT(FindPose(Scene.World(), Moved).Location == Poses[0].Location);
	EXPECT_BETWEEN(Scene.FeetOf(Teleported).X, 3900, 4500);
}

TEST(TheWalkLetsClientsKnowOfAShortTeleport)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .Walls = {FWalkScene::WallAt(1000)}});
	const FZombieCrowdHandle Zombie = Scene.Spawn(2000);
	Scene.Run(3);
	FZombieCrowdPose Pose = FindPose(Scene.World(), Zombie);
	Pose.Location.Y += 100;
	Pose.bHasTeleported = true;
	Scene.Crowd().MoveZombies({Pose});
	int32 FramesOnTheWay = 0;
	const auto ShownYCm = [&] { return FindPose(Scene.Client.GetWorld(), Zombie).Location.Y; };
	Scene.Run(1, [&](const FZombieCrowdPose&) { FramesOnTheWay += ShownYCm() > 15 && ShownYCm() < 85; });
	EXPECT_EQ(FramesOnTheWay, 0);
	EXPECT_BETWEEN(ShownYCm(), 85, 115);
}

TEST(TheWalkCostsNothingForAGameThatMovesItsOwnCrowd)
{
	for (const bool bTurnsItOff : {true, false})
	{
		FWalkScene Scene({.Floors = {FWalkScene::Yard}, .bUsesInvokers = bTurnsItOff});
		Scene.Kind->bWalks = !bTurnsItOff;
		Scene.Spawn(3000);
		StandInMachine::TraceCpu(true);
		bTurnsItOff ? void() : MoveCrowd(Scene.World());
		Scene.Session.Tick(30);
		EXPECT_EQ(StandInMachine::TakeStat(TEXT("ZombieOptimize_Walk")), 0);
		EXPECT_EQ(StandInNavMesh::CountTilesRead(Scene.World()) + StandInGameplay::CountInvokers(Scene.World()), 0);
	}
}

TEST(TheWalkSnapsAWaveToAHillAndOutOfABuilding)
{
	FWalkScene Scene({.Floors = {{{-1000, -2000, 0}, {1000, 2000, 0}}, {{1000, -2000, 0}, {6000, 2000, 2000}}},
		.Walls = {FBox({3000, -700, 0}, {4400, 700, 3000})}});
	Scene.Crowd().SpawnWave(Scene.Kind, 30, {3700, 0, 1100}, 1900);
	Scene.Session.Tick(75);
	Scene.Run(0.5);
	EXPECT_EQ(Scene.Walk().CountWaiting() + Scene.StepsOffTheMesh, 0);
}

TEST(TheWalkLeavesNoneOfAWaveOnARoofOrInsideASolid)
{
	// The engine sees only a solid's faces, so it builds navmesh on its top and inside it.
	const FVector Min(3200, -400, 0), Max(4000, 400, 500);
	FWalkScene Scene({.Floors = {FWalkScene::Yard, {{Min.X, Min.Y, Max.Z + 10}, {Max.X, Max.Y, Max.Z + 10}}},
		.Walls = {FBox(Min, {Min.X, Max.Y, Max.Z}), FBox(Min, {Max.X, Min.Y, Max.Z}), FBox({Max.X, Min.Y, 0}, Max),
			FBox({Min.X, Max.Y, 0}, Max)}});
	Scene.Crowd().SpawnWave(Scene.Kind, 10, {3600, 0, FWalkScene::HeightCm}, 600);
	Scene.Crowd().SpawnWave(Scene.Kind, 10, {3600, 0, Max.Z + FWalkScene::HeightCm}, 600);
	Scene.Run(1.5);
	EXPECT_BETWEEN(Scene.Walk().CountWaiting(), 5, 20);
	Scene.Run(2);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 0);
}

TEST(TheWalkSaysOnceThatThereIsNoNavmeshAndStartsWhenThereIs)
{
	FCrowdScene Scene;
	Scene.Kind->bWalks = true;
	const FZombieCrowdHandle Zombie = Scene.Spawn(5000);
	Scene.Session.Tick(120);
	EXPECT_EQ(CountComplaints(), 0);
	Scene.Session.Tick(240);
	EXPECT_LOGGED("this world has no navmesh", 1);
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 1);
	StandInNavMesh::LayOut(Scene.Session.GetWorld(), {.Floors = {FWalkScene::Yard}});
	Scene.Session.Tick(60);
	EXPECT_BETWEEN(FindPose(Scene.Session.GetWorld(), Zombie).Location.X, 4500, 4900);
}

TEST(TheWalkCountsThoseThatWait)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .Walls = {FWalkScene::WallAt(4000)}});
	for (const double XCm : {3000, 4500, 5000, 30000})
	{
		Scene.Spawn(XCm);
	}
	Scene.Run(1.5);
	EXPECT_EQ(Scene.Walk().CountWaiting(), 3);
#if STATS
	StandInMachine::CollectStats(true);
	Scene.Session.Tick();
	EXPECT_EQ(StandInMachine::TakeStat(TEXT("STAT_ZombieOptimize_Walkers")), 4);
	EXPECT_EQ(StandInMachine::TakeStat(TEXT("STAT_ZombieOptimize_WithoutWay")), 2);
	EXPECT_EQ(StandInMachine::TakeStat(TEXT("STAT_ZombieOptimize_WithoutGround")), 1);
#endif
}

#if !UE_BUILD_SHIPPING
TEST(TheWalkSaysOnceThatItsCoreHasFailedAndTakesItsInvokersAway)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .bUsesInvokers = true});
	Scene.Spawn(5000);
	Scene.Run(3);
	EXPECT(StandInGameplay::CountInvokers(Scene.World()) > 0);
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	Scene.Run(1);
	EXPECT_LOGGED("Walking failed", 1);
	EXPECT_EQ(StandInGameplay::CountInvokers(Scene.World()) + Scene.Walk().CountWaiting(), 0);
}
#endif

TEST(TheWalkEndsWithItsWorld)
{
	FWalkScene Scene({.Floors = {FWalkScene::Yard}, .bUsesInvokers = true});
	Scene.Spawn(5000);
	Scene.Run(2);
	Scene.Session.TravelSeamlessly();
	StandInTest::CollectGarbage();
	StandInNavMesh::LayOut(Scene.World(), {.Floors = {FWalkScene::Yard}});
	Scene.Session.Tick(30);
	Scene.Spawn(1000);
	Scene.Run(3);
	EXPECT_BETWEEN(Scene.FarthestCm(), 100, 170);
	EXPECT_EQ(CountComplaints(), 0);
}
