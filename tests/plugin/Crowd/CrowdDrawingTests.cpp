#include "Crowd/CrowdScene.h"
#include "Engine/DemoNetDriver.h"
#include "Engine/NetConnection.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/PlayerState.h"
#include "GameFramework/WorldSettings.h"

TEST(InstancesHaveTheirOwnPastFramesAndShadows)
{
	FCrowdScene Scene(ECrowdSystem::DefaultDriver, {}, {}, NM_ListenServer);
	Scene.Kind->Walk = {10, 39};
	const FZombieCrowdHandle First = Scene.Spawn(9000);
	Scene.Put(Scene.Spawn(4000), 4000, {150, 0, 0});
	Scene.Put(Scene.Spawn(8000), 8000, {150, 0, 0});
	Scene.Play(20);
	Scene.Crowd().RemoveZombie(First);
	Scene.Play(1);
	for (const UWorld* World : {Scene.Session.GetWorld(), Scene.Client.GetWorld()})
	{
		REQUIRE(FindCrowdComponents(World).Num() == 2);
		for (const UInstancedStaticMeshComponent* Component : FindCrowdComponents(World))
		{
			FTransform Now;
			FTransform Before;
			REQUIRE(Component->GetInstanceCount() == 1 && Component->GetInstanceTransform(0, Now));
			REQUIRE(Component->GetInstancePrevTransform(0, Before));
			EXPECT((Now.GetLocation() - Before.GetLocation()).Equals({5, 0, 0}, 0.5));
			EXPECT_BETWEEN(Now.GetLocation().Z, -8, 8);
			EXPECT_BETWEEN(Now.Rotator().Yaw, -91, -89);
			EXPECT_EQ(Component->CastShadow, Now.GetLocation().X < 5000);
			EXPECT(Component->GetStaticMesh() == Scene.Kind->Mesh && !Component->bAffectDynamicIndirectLighting);
			const TArray<float>& Frames = Component->PerInstanceSMCustomData;
			EXPECT(Frames[0] >= 10 && Frames[0] <= 39 && FMath::Fmod(Frames[0] - Frames[1] + 30, 30.f) <= 2);
		}
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AStandaloneGameDrawsAnyMeshAndItsCorpse)
{
	Configure("CrowdCorpseS=0.5");
	FStandInSession Session({.NetMode = NM_Standalone});
	UZombieCrowdSubsystem& Crowd = CrowdOf(Session.GetWorld());
	// With no clients it need not be an asset.
	UZombieCrowdKind* Cube = NewObject<UZombieCrowdKind>();
	Cube->ActorClass = ATestZombie::StaticClass();
	Cube->Mesh = NewObject<UStaticMesh>();
	Cube->Mesh->StandInBounds = {{0, 0, 0}, {50, 50, 50}, 87};
	Cube->bWalks = false;
	Cube->MeshScale = 2;
	Cube->Death = {100, 114};
	const FZombieCrowdHandle Far = Crowd.SpawnZombie(Cube, {6000, 0, 88});
	const FZombieCrowdHandle Near = Crowd.SpawnZombie(Cube, {600, 0, 88});
	StandInTest::CollectGarbage();
	Session.Tick();
	EXPECT(Crowd.FindActor(Near) && FindInstances(Session.GetWorld()) == TArray<FVector>({{6000, 0, 100}}));
	EXPECT(Crowd.KillZombie(Far));
	Session.Tick(25);
	EXPECT_EQ(FindCrowdComponents(Session.GetWorld())[0]->PerInstanceSMCustomData[0], 114);
	Session.Tick(10);
	EXPECT(FindInstances(Session.GetWorld()).IsEmpty());
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AGameThatDrawsItsOwnGetsPosesKindsAndEvents)
{
	FCrowdScene Scene;
	const ATestCrowdListener& Listener = ATestCrowdListener::In(Scene.Client.GetWorld());
	Scene.Spawn(7000);
	Scene.Play(15);
	UZombieCrowdKind* Own = MakeCrowdKind();
	Own->bDrawsInstances = false;
	Own->Mesh = nullptr;
	Own->CullDistanceCm = 30000;
	FZombieCrowdPose Pose;
	Pose.Zombie = Scene.Crowd().SpawnZombie(Own, {25000, 0, 0});
	Pose.Location = {25000, 0, 0};
	Pose.StreamBits = 9;
	Pose.bIsAttacking = true;
	Scene.Crowd().MoveZombies({Pose});
	Scene.Play(10);
	const FZombieCrowdPose Shown = FindPose(Scene.Client.GetWorld(), Pose.Zombie);
	EXPECT(Shown.Location.Equals(Pose.Location, 30) && Shown.StreamBits == 9 && Shown.bIsAttacking && !Shown.bHasActor);
	EXPECT(CrowdOf(Scene.Client.GetWorld()).FindKind(Pose.Zombie) == Own && Scene.CountShown() == 1);
	for (const double XCm : {40000, 20000})
	{
		Scene.Put(Pose.Zombie, XCm);
		Scene.Play(15);
	}
	Scene.Crowd().KillZombie(Pose.Zombie);
	Scene.Play(3);
	EXPECT(Listener.Stories[Pose.Zombie] == "entered left:range entered died left:died ");
	EXPECT(Listener.LastDeathLocation.Equals({20000, 0, FCrowdScene::HeightCm}, 2));
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(ALateJoinerAndAReplayAreShownTheCrowd)
{
	for (const ECrowdSystem System : {ECrowdSystem::DefaultDriver, ECrowdSystem::OurGraph, ECrowdSystem::OtherGraph})
	{
		FCrowdScene Scene(System);
		const FZombieCrowdHandle Far = Scene.Spawn(6000);
		const FZombieCrowdHandle Near = Scene.Spawn(1000);
		Scene.Put(Far, 6000, {100, 0, 0});
		Scene.Play(30);
		const UWorld* Worlds[] = {Scene.Session.Join().GetWorld(), Scene.Session.JoinAsReplay(true).GetWorld()};
		Scene.Play(45);
		for (const UWorld* World : Worlds)
		{
			REQUIRE(FindInstances(World).Num() == 1);
			EXPECT_BETWEEN(FindInstances(World)[0].X, 6220, 6270);
			EXPECT(CrowdOf(World).FindActor(Near));
		}
		Scene.Crowd().KillZombie(Far);
		Scene.Play(10);
		EXPECT(FindInstances(Worlds[0]).IsEmpty() && FindInstances(Worlds[1]).IsEmpty());
	}
}

TEST(RecordsRestInAPauseAndSlowWithTheGame)
{
	FCrowdScene Scene;
	const FZombieCrowdHandle Zombie = Scene.Spawn(6000);
	Scene.Put(Zombie, 6000, {300, 0, 0});
	Scene.Play(20);
	AWorldSettings* Settings = Scene.Session.GetWorld()->GetWorldSettings();
	Settings->SetPauserPlayerState(Scene.Client.GetController()->PlayerState);
	Scene.Session.Tick(20);
	EXPECT(FindPose(Scene.Client.GetWorld(), Zombie).Velocity.IsZero());
	EXPECT_BETWEEN(FindInstances(Scene.Client.GetWorld())[0].X, 6190, 6210);
	Settings->SetPauserPlayerState(nullptr);
	Settings->TimeDilation = 0.5f;
	for (int32 Frame = 0; Frame < 20; ++Frame)
	{
		MoveCrowd(Scene.Session.GetWorld(), [](FZombieCrowdPose& Pose) { Pose.Location -= Pose.Velocity / 60; });
		Scene.Session.Tick();
	}
	EXPECT_BETWEEN(FindPose(Scene.Client.GetWorld(), Zombie).Velocity.X, 130, 170);
}

TEST(RecordsStillReachClientsWhileADemoDriverRecords)
{
	FCrowdScene Scene(ECrowdSystem::OurGraph);
	UDemoNetDriver* Demo = NewObject<UDemoNetDriver>();
	Demo->ClientConnections.Add(NewObject<UNetConnection>());
	Scene.Session.GetWorld()->SetDemoNetDriver(Demo);
	Scene.Put(Scene.Spawn(3000), 3000, {-300, 0, 0});
	Scene.Play(15);
	for (int32 Frame = 0; Frame < 60; ++Frame)
	{
		Scene.Play(1);
		EXPECT_EQ(Scene.CountShown(), 1);
	}
	EXPECT(FindInstances(Scene.Client.GetWorld()).IsEmpty());
	EXPECT_LOGGED("which holds no crowd", 1);
}

TEST(AnInstanceKeepsItsVariationWhenOthersGo)
{
	FCrowdScene Scene;
	const TArray<FZombieCrowdHandle> Wave = Scene.Crowd().SpawnWave(Scene.Kind, 40, {9000, 0, FCrowdScene::HeightCm}, 1000);
	Scene.Play(15);
	EXPECT_BETWEEN(FindVariations(Scene.Client.GetWorld()).FilterByPredicate([](float Each) { return Each < 0.5f; }).Num(), 15, 25);
	for (int32 Index = 1; Index < Wave.Num(); ++Index)
	{
		Scene.Crowd().RemoveZombie(Wave[Index - 1]);
	}
	Scene.Play(5);
	EXPECT(FindVariations(Scene.Client.GetWorld()) == TArray<float>({UZombieCrowdSubsystem::GetVariation(Wave.Last())}));
}
