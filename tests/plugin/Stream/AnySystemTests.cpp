#include "BasicReplicationGraph.h"
#include "Stream/StreamScene.h"

static const FString WithoutOurGraph = TEXT("bEnableReplicationGraph=False");
/** The engine's grid node offers each moving actor only in every third frame. */
constexpr int32 FramesForAMark = 3;

static void UseIris(bool bUses = true)
{
	StandInTest::SetConsoleVariable(TEXT("net.Iris.UseIrisReplication"), bUses);
}

/** Runs a test under the default driver, another team's graph, and Iris. */
static void UnderOtherSystems(TFunctionRef<void(FStreamScene&)> Test)
{
	for (int32 System = 0; System < 3; ++System)
	{
		UseIris(System == 2);
		FStreamScene Scene(WithoutOurGraph, {.GraphClass = System == 1 ? UBasicReplicationGraph::StaticClass() : nullptr});
		Test(Scene);
	}
}

static TArray<ATestZombie*> SpawnMarkingHorde(FStreamScene& Scene, int32 Count)
{
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < Count; ++Index)
	{
		Zombies.Add(Scene.Zombie(1000 + 4 * Index));
		Zombies.Last()->LOD->SetMarksChanges(true);
	}
	Scene.Session.Tick(30);
	return Zombies;
}

static void MillAbout(FStreamScene& Scene, const TArray<ATestZombie*>& Zombies, int32 Frames)
{
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		for (ATestZombie* Zombie : Zombies)
		{
			Zombie->Walk(FRotator(0, 360 * FMath::FRand(), 0).Vector() * 400);
		}
		Scene.Session.Tick();
	}
}

static void StopAndCompare(FStreamScene& Scene, const TArray<ATestZombie*>& Zombies, int32 Frames)
{
	for (ATestZombie* Zombie : Zombies)
	{
		Zombie->Walk(FVector::ZeroVector);
	}
	Scene.Session.Tick(Frames);
	for (const ATestZombie* Zombie : Zombies)
	{
		REQUIRE(Scene.MissCm(Zombie, Scene.Near) < 10);
	}
}

TEST(TheStreamRunsUnderAnySystemAndMarksStillArriveAtOnce)
{
	UnderOtherSystems(
		[](FStreamScene& Scene)
		{
			ATestZombie* Zombie = Scene.Walker();
			REQUIRE(Scene.IsStreamed(Zombie, Scene.Near));
			EXPECT_EQ(Zombie->GetNetUpdateFrequency(), 1);
			const int64 BytesBefore = Scene.Near.GetTraffic(Zombie).Bytes;
			Scene.Session.Tick(60);
			EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Bytes, BytesBefore);
			Zombie->Wounds = 3;
			Zombie->LOD->MarkChanged();
			Scene.Session.Tick(FramesForAMark);
			EXPECT_EQ(Scene.Near.Find(Zombie)->Wounds, 3);
			EXPECT(!Scene.Far.Find(Zombie));

			Zombie->LOD->SetMarksChanges(false);
			EXPECT(Scene.IsStreamed(Zombie, Scene.Near) && Zombie->GetNetUpdateFrequency() > 1);
			Zombie->LOD->SetMarksChanges(true);
			for (const bool bIsOn : {false, true})
			{
				Scene.SwitchStream(bIsOn);
				Scene.Session.Tick(FramesForAMark);
				EXPECT(bIsOn ? Scene.IsStreamed(Zombie, Scene.Near) : Scene.IsWithEngine(Zombie, Scene.Near));
			}
		});
	EXPECT_LOGGED("beside the movement stream.", 3);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(UnderAnySystemTheStreamFollowsJoinsPoolingDeathsAndTravel)
{
	UnderOtherSystems(
		[](FStreamScene& Scene)
		{
			ATestZombie* Zombie = Scene.Walker();
			FStandInClient& Late = Scene.Session.Join();
			Scene.Far.AddSplitScreenPlayer({0, 0, 0});
			Scene.Session.Tick(40);
			EXPECT_BETWEEN(Scene.MissCm(Zombie, Late), 0, 10);
			EXPECT(Scene.IsStreamed(Zombie, Late) && Scene.IsStreamed(Zombie, Scene.Far));
			Scene.Session.Leave(Late);
			Zombie->LOD->Deactivate();
			Scene.Session.Tick(FramesForAMark);
			EXPECT(Scene.IsWithEngine(Zombie, Scene.Near));
			Zombie->SetActorLocation({3000, 0, 0});
			Zombie->LOD->Activate();
			Scene.Session.Tick(FramesForAMark);
			EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
			Scene.Walker()->Destroy();
			ATestZombie* Torn = Scene.Walker();
			const ATestZombie* TornCopy = Scene.Near.Find(Torn);
			Torn->TearOff();
			Scene.Session.Tick(2);
			EXPECT(TornCopy->GetTearOff() && !TornCopy->LOD->IsMovementStreamed());

			Scene.Session.TravelSeamlessly({Zombie});
			ATestZombie* Fresh = Scene.Walker(2000);
			Scene.Session.Tick(40);
			EXPECT(Scene.IsStreamed(Zombie, Scene.Near) && Scene.IsStreamed(Fresh, Scene.Near));
		});
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(UnderTheDefaultDriverARunnerIsStreamedUntilItsActorLeaves)
{
	// The server would otherwise move it in steps of a second, so far away.
	FStreamScene Scene(WithoutOurGraph + TEXT("\nbZombiesManageMovementInterval=False"));
	ATestZombie* Zombie = Scene.Walker(14500);
	Zombie->Walk({450, 0, 0});
	Scene.Session.Tick(10);
	for (int32 Frame = 0; Frame < 300 && Scene.Near.Find(Zombie); ++Frame)
	{
		REQUIRE(Scene.MissCm(Zombie, Scene.Near) < 50);
		Scene.Session.Tick();
	}
	EXPECT(!Scene.Near.Find(Zombie));
}

TEST(UnderAnySystemTheStreamLeavesRoomOnASlowLossyLink)
{
	UnderOtherSystems(
		[](FStreamScene& Scene)
		{
			const TArray<ATestZombie*> Zombies = SpawnMarkingHorde(Scene, 100);
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 0.05f, .BytesPerSecond = 10000});
			Scene.Session.Tick(2);
			Scene.Near.ResetTraffic();
			MillAbout(Scene, Zombies, 45);
			EXPECT_EQ(Scene.Near.GetTraffic().RpcsDropped, 0);
			EXPECT_EQ(Scene.Near.GetTraffic().SaturatedFrames, 0);
			EXPECT_BETWEEN(Scene.Near.GetTraffic().LongestCallWaitFrames, 0, 1);
			StopAndCompare(Scene, Zombies, 45);
		});
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(UnderIrisAHordePastTheCeilingIsLoggedOnceAndNoMessageWaits)
{
	UseIris();
	FStreamScene Scene(WithoutOurGraph);
	const TArray<ATestZombie*> Zombies = SpawnMarkingHorde(Scene, 400);
	EXPECT_EQ(CountComplaints(), 0);
	Scene.Near.ResetTraffic();
	MillAbout(Scene, Zombies, 120);
	EXPECT_BETWEEN(Scene.Near.GetTraffic(Scene.Near.GetController()).Bytes / 120.0, 700, 850);
	EXPECT_EQ(Scene.Near.GetTraffic().LongestCallWaitFrames, 0);
	EXPECT_LOGGED("750 bytes a frame that Iris carries", 1);
	StopAndCompare(Scene, Zombies, 15);
}

TEST(UnderIrisTheStreamStopsFillingAStalledQueueAndResumes)
{
	UseIris();
	FStreamScene Scene(WithoutOurGraph);
	const TArray<ATestZombie*> Zombies = SpawnMarkingHorde(Scene, 200);
	// A new component holds the controller up for a round trip, which the server has yet to measure.
	Scene.Near.SetLink({.OneWayLatencySeconds = 1});
	APlayerController* Controller = Scene.Near.GetController();
	USceneComponent* Added = NewObject<USceneComponent>(Controller);
	Added->SetIsReplicated(true);
	Added->RegisterComponent();
	Controller->ForceNetUpdate();
	Scene.Session.Tick();
	Scene.Near.SetLink({});
	MillAbout(Scene, Zombies, 70);
	Scene.Near.ResetTraffic();
	MillAbout(Scene, Zombies, 10);
	EXPECT_BETWEEN(Scene.Near.GetTraffic().LongestCallWaitFrames, 0, 3);
	StopAndCompare(Scene, Zombies, 15);

	// Every message that it awaits is lost.
	Scene.Near.SetLink({.Loss = 1});
	MillAbout(Scene, Zombies, 20);
	Scene.Near.SetLink({});
	StopAndCompare(Scene, Zombies, 25);
}

TEST(WhereIrisCullsNothingAZombieOutOfRangeStandsUntilItIsInRange)
{
	UseIris();
	FStreamScene Scene(WithoutOurGraph, {.bIrisCulls = false});
	ATestZombie* Zombie = Scene.Walker();
	REQUIRE(Scene.Far.Find(Zombie));
	EXPECT(Scene.Far.Find(Zombie)->GetVelocity().IsZero());
	Scene.Far.GetPawn()->SetActorLocation({0, 0, 0});
	EXPECT(Scene.IsStreamed(Zombie, Scene.Far));
}

TEST(WithoutOurGraphTheEngineMovesZombiesForAReplayOrAfterAFailure)
{
	FStreamScene Scene(WithoutOurGraph);
	ATestZombie* Zombie = Scene.Walker();
	FStandInClient& Replay = Scene.Session.JoinAsReplay();
	Scene.Session.Tick();
	EXPECT(Scene.IsWithEngine(Zombie, Scene.Near));
	EXPECT_LOGGED("a replay connection records", 1);
	Scene.Session.Leave(Replay);
	EXPECT(Scene.Swerve(Zombie, Scene.Near) < 10 && Scene.IsStreamed(Zombie, Scene.Near));
#if !UE_BUILD_SHIPPING
	REQUIRE(Scene.Session.Exec(TEXT("ZombieOptimize.Abandon")));
	Scene.Session.Tick(5);
	EXPECT(Scene.IsWithEngine(Zombie, Scene.Near));
	EXPECT_LOGGED("The stream's core failed", 1);
#endif
}
