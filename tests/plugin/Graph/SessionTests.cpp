#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/GameStateBase.h"
#include "Support/GraphScene.h"
#include "ZombieOptimizeManager.h"

static void SpawnRowOfZombies(FStandInSession& Session, int32 Count, double XCm = 2000)
{
	for (int32 Index = 0; Index < Count; ++Index)
	{
		Session.Spawn<ATestZombie>({XCm, 10.0 * Index, 0});
	}
}

TEST(ALateJoinerGetsTheHordeSixteenAFrameWithItsPresentState)
{
	FGraphScene Scene;
	SpawnRowOfZombies(Scene.Session, 100);
	ATestZombie* Wounded = Scene.Zombie();
	Wounded->Wounds = 4;
	Scene.Session.Tick(100);
	const FStandInClient& Late = Scene.Session.Join();
	Scene.Session.Tick();
	EXPECT(Late.Find(Late.GetPawn()) && Late.Find(Late.GetController()));
	for (int32 Frame = 0; Frame < 10; ++Frame)
	{
		const int32 Before = Late.Count<ATestZombie>();
		Scene.Session.Tick();
		EXPECT_BETWEEN(Late.Count<ATestZombie>() - Before, 0, 16);
	}
	EXPECT_EQ(Late.Count<ATestZombie>(), 101);
	EXPECT_EQ(Late.Find(Wounded)->Wounds, 4);
}

LONG_TEST(ReconnectingAThousandTimesKeepsMemoryFlat)
{
	FGraphScene Scene({}, {.bCountsByActor = false});
	SpawnRowOfZombies(Scene.Session, 8);
	const auto Reconnect = [&](int32 Times)
	{
		for (int32 Time = 0; Time < Times; ++Time)
		{
			FStandInClient& Client = Scene.Session.Join();
			Scene.Node().SetConnectionTeams(Client.GetController(), {Time});
			Scene.Node().SetActorTeam(Client.GetPawn(), Time, true);
			Scene.Node().SetActorVisibilityForConnection(Client.GetPawn(), Scene.Far.GetController(), EZombieNetVisibility::Shown);
			Scene.Session.Tick(5);
			EXPECT_EQ(Client.Count<ATestZombie>(), 8);
			Scene.Session.Leave(Client);
			StandInTest::CollectGarbage();
		}
		Scene.Session.Tick(5);
		EXPECT_EQ(CountComplaints(), 0);
		StandInTest::ClearLog();
		return StandInTest::GetLiveHeapBytes();
	};
	const int64 WarmBytes = Reconnect(100);
	// One small allocation left behind by each connection would be 32,000 bytes.
	EXPECT_BETWEEN(Reconnect(1000) - WarmBytes, -16000, 16000);
}

LONG_TEST(AServerWithNoClientsDoesNotGrow)
{
	Configure("bEnableReplicationGraph=True");
	FStandInSession Session;
	ATestProp* Prop = Session.Spawn<ATestProp>();
	const auto Play = [&](int32 Frames)
	{
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			ATestZombie* Zombie = Session.Spawn<ATestZombie>();
			Prop->SetActorLocation({100.0 * (Frame % 50), 0, 0});
			Prop->ForceNetUpdate();
			Session.Tick();
			Zombie->Destroy();
		}
		return StandInTest::GetLiveHeapBytes();
	};
	const int64 WarmBytes = Play(600);
	EXPECT_BETWEEN(Play(3000) - WarmBytes, -16000, 16000);
}

TEST(SplitScreenPlayersShareAConnectionAndBothSee)
{
	FGraphScene Scene;
	const APlayerController* Second = Scene.Near.AddSplitScreenPlayer({-50000, 0, 0});
	ATestProp* Pack = Scene.Prop();
	Pack->bOnlyRelevantToOwner = true;
	Pack->SetOwner(Second->GetPawn());
	const ATestZombie* Zombie = Scene.Zombie(-50500);
	EXPECT(Scene.Holders(Second) == "near" && Scene.Holders(Pack) == "near" && Scene.Holders(Zombie) == "near");
	EXPECT(Scene.Holders(Scene.Zombie()) == "near");
	EXPECT(Zombie->LOD->GetLOD() == EZombieOptimizeLOD::LOD0);
}

TEST(ASpectatorWithNoPawnSeesFromItsViewTarget)
{
	FGraphScene Scene;
	const FStandInClient& Spectator = Scene.Session.Join({.Location = {50000, 0, 0}, .bHasPawn = false});
	const ATestZombie* Beside = Scene.Zombie(50300);
	ATestZombie* Watched = Scene.Zombie(-50000);
	Scene.Session.Tick(5);
	EXPECT(Spectator.Find(Beside) && !Spectator.Find(Watched) && Beside->LOD->GetLOD() == EZombieOptimizeLOD::LOD0);
	Spectator.GetController()->SetViewTarget(Watched);
	Scene.Session.Tick(2);
	EXPECT(!Spectator.Find(Beside) && Spectator.Find(Watched) && Watched->LOD->GetLOD() == EZombieOptimizeLOD::LOD0);
	Watched->Destroy();
	Scene.Session.Tick(2);
	EXPECT(Spectator.Find(Beside));
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AListenServersCameraChangesOnlyHowAZombieIsDrawn)
{
	FGraphScene Scene("GraphPolicy=Graded\nbInvisibleMesh=False", {.NetMode = NM_ListenServer});
	Scene.Node().SetConnectionTeams(Scene.Session.GetHost(), {1});
	const ATestZombie* Zombie = Scene.Zombie(FGraphScene::FarCm + 300);
	EXPECT(Scene.Holders(Zombie, 10) == "far" && Scene.Holders(Scene.Session.GetHost()) == "nobody");
	Scene.Session.GetHost()->SetControlRotation({0, 180, 0});
	Scene.Session.Tick(5);
	Scene.Far.ResetTraffic();
	// A listen server runs as fast as it draws.
	Scene.Session.Tick(240, 1.f / 120);
	EXPECT(Zombie->LOD->GetLOD() == EZombieOptimizeLOD::LOD0 && Zombie->LOD->GetDrawLOD() == EZombieOptimizeLOD::Invisible);
	EXPECT(!Zombie->GetMesh()->IsVisible() && Scene.Far.Find(Zombie)->GetMesh()->IsVisible());
	EXPECT_BETWEEN(Scene.Far.GetTraffic(Zombie).Sends, 23, 25);
}

#if !UE_BUILD_SHIPPING
TEST(TwoServersInOneProcessShareNothing)
{
	FGraphScene First;
	FGraphScene Second;
	SpawnRowOfZombies(First.Session, 3);
	SpawnRowOfZombies(Second.Session, 5);
	First.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	for (int32 Frame = 0; Frame < 10; ++Frame)
	{
		First.Session.Tick();
		Second.Session.Tick();
	}
	EXPECT(First.Node().HasFallenBack() && !Second.Node().HasFallenBack());
	EXPECT_EQ(First.Near.Count<ATestZombie>(), 3);
	EXPECT_EQ(Second.Near.Count<ATestZombie>(), 5);
	EXPECT_EQ(UZombieOptimizeManager::GetZombieOptimizeManager(Second.Session.GetWorld())->CountZombies(), 5);
}
#endif

TEST(SeamlessTravelKeepsConnectionsTeamsAndTravellers)
{
	FGraphScene Scene;
	SpawnRowOfZombies(Scene.Session, 20);
	ATestZombie* Pet = Scene.Zombie(500);
	ATestProp* Flag = Scene.Prop();
	ATestProp* LeftBehind = Scene.Prop();
	Scene.Node().SetActorTeam(Flag, 1);
	Scene.Node().SetConnectionTeams(Scene.Far.GetController(), {1});
	Scene.Session.Tick(5);
	for (int32 Trip = 0; Trip < 3; ++Trip)
	{
		Scene.Session.TravelSeamlessly({Pet, Flag, LeftBehind});
		LeftBehind->SetActorLocation({50000, 0, 0});
		SpawnRowOfZombies(Scene.Session, 7);
		EXPECT(Scene.Holders(Scene.Session.GetWorld()->GetGameState(), 170) == "both");
		EXPECT(Scene.Holders(Pet) == "near" && Scene.Holders(Flag) == "far" && Scene.Holders(LeftBehind) == "nobody");
		EXPECT_EQ(Scene.Near.Count<ATestZombie>(), 8);
		EXPECT_EQ(Pet->LOD->GetRank(), 0);
		EXPECT_EQ(Scene.Near.GetTraffic(Pet).Spawns, 1);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AnActorOfAStreamingLevelIsSentOnlyToClientsThatHaveIt)
{
	FGraphScene Scene;
	FActorSpawnParameters InCellar;
	InCellar.OverrideLevel = Scene.Session.AddStreamingLevel("/Game/Cellar", FBox({5000, -500, 0}, {6000, 500, 0}));
	const ATestZombie* Zombie = Scene.Session.GetWorld()->SpawnActor<ATestZombie>({5500, 0, 0}, FRotator::ZeroRotator, InCellar);
	EXPECT_EQ(Scene.CountSends(Zombie, 5), 0);
	for (const bool bIsLoaded : {true, false, true})
	{
		Scene.Near.SetLevelVisible("/Game/Cellar", bIsLoaded);
		EXPECT(Scene.Holders(Zombie, 5) == (bIsLoaded ? "near" : "nobody"));
	}
	Scene.Session.RemoveStreamingLevel("/Game/Cellar");
	StandInTest::CollectGarbage();
	Scene.Session.Tick(5);
	EXPECT_EQ(Scene.Near.Count<ATestZombie>(), 0);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(APooledZombieLeavesTheRanksAndComesBack)
{
	FGraphScene Scene("GraphPolicy=Graded");
	ATestZombie* Pooled = Scene.Zombie(200);
	const ATestZombie* Other = Scene.Zombie(400);
	for (int32 Life = 0; Life < 3; ++Life)
	{
		EXPECT(Scene.Holders(Pooled, 5) == "near");
		EXPECT_EQ(Other->LOD->GetRank(), 1);
		EXPECT_BETWEEN(Scene.CountSends(Pooled, 30), 11, 13);

		Pooled->LOD->Deactivate();
		EXPECT_BETWEEN(Scene.CountSends(Pooled, 30), 11, 14);
		EXPECT_EQ(Other->LOD->GetRank(), 0);
		Pooled->SetActorLocation({0, 0, -100000});
		EXPECT(Scene.Holders(Pooled, 1) == "nobody");

		Pooled->SetActorLocation({200, 0, 0});
		Pooled->LOD->Activate();
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AReplayRecordsWhatEveryPlayerSeesWithNoBudget)
{
	FGraphScene Scene;
	SpawnRowOfZombies(Scene.Session, 100);
	const ATestZombie* ByTheFarPlayer = Scene.Zombie(FGraphScene::FarCm);
	const ATestZombie* Unseen = Scene.Zombie(50000);
	const FStandInClient& Replay = Scene.Session.JoinAsReplay();
	Scene.Session.Tick(2);
	EXPECT(Replay.GetConnection()->ActorChannelsNum() > 100);
	Scene.Session.Tick(60);
	EXPECT(Replay.GetTraffic(ByTheFarPlayer).Sends >= 2 && Replay.GetTraffic(Scene.Far.GetPawn()).Sends > 50);
	EXPECT_EQ(Replay.GetTraffic(Unseen).Sends, 0);
	EXPECT_EQ(Replay.GetTraffic(Scene.Far.GetController()).Sends, 0);
}
