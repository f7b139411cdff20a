#include "Diagnostics/DiagnosticsSupport.h"
#include "ZombieOptimizeSettings.h"

TEST(CountersMatchWhatWasSent)
{
	FNamedScene Scene("GraphPolicy=Graded");
	for (const double XCm : {100, 200, 300, 50000})
	{
		Scene.Zombie(XCm)->Walk({0, 100, 0});
	}
	Scene.Session.Tick(30);
	Scene.Near.ResetTraffic();
	Scene.Far.ResetTraffic();
	StandInMachine::CaptureCsv(true);
	StandInMachine::CollectStats(true);
	constexpr int32 Frames = 30;
	Scene.Session.Tick(Frames);

	const auto Take = [](const FString& Name)
	{
		const double InCsv = StandInMachine::TakeStat("ZombieOptimize/" + Name);
		EXPECT_EQ(StandInMachine::TakeStat("STAT_ZombieOptimize_" + Name), STATS ? InCsv : 0);
		return InCsv;
	};
	EXPECT_EQ(Take("Sends"), Scene.Near.GetTraffic().Sends + Scene.Far.GetTraffic().Sends);
	EXPECT_BETWEEN(Take("SentBytes"), 3 * 12 * 20, Scene.Near.GetTraffic().Bytes + Scene.Far.GetTraffic().Bytes);
	// The clients share the process, and their three zombies are not added.
	EXPECT_EQ(Take("Zombies"), 4 * Frames);
	EXPECT_EQ(Take("LOD0"), 3 * Frames);
	EXPECT_EQ(Take("Invisible"), Frames);
	EXPECT_EQ(Take("Prepare"), Frames);
	EXPECT_EQ(Take("Gather"), 2 * Frames);
	EXPECT_EQ(Take("Waiting") + Take("Dropped") + Take("Leaves"), 0);

	Scene.Node().SetConnectionBudget(Scene.Near.GetController(), {.MaxSendsPerFrame = 1});
	Scene.Session.Tick(Frames);
	EXPECT(Take("Waiting") > 0);
}

TEST(TheCoresStepsAreScopesOnlyWhileTheCpuIsTraced)
{
	FNamedScene Scene;
	for (const bool bTraces : {false, true, false})
	{
		StandInMachine::TraceCpu(bTraces);
		Scene.Session.Tick(5);
		const int32 Frames = bTraces && !UE_BUILD_SHIPPING ? 5 : 0;
		EXPECT_EQ(StandInMachine::TakeStat("ZombieOptimize_Core_begin_frame"), Frames);
		EXPECT_EQ(StandInMachine::TakeStat("ZombieOptimize_Core_gather"), 2 * Frames);
	}
}

TEST(TheStreamIsCountedAndPrinted)
{
	FNamedScene Scene("bStreamEnabled=True");
	ATestZombie* Zombie = Scene.Zombie();
	Scene.Session.Tick(30);
	StandInMachine::CaptureCsv(true);
	const auto Shove = [&]
	{
		Zombie->SetActorLocation(Zombie->GetActorLocation() + FVector(0, 100, 0));
		Scene.Session.Tick();
		Scene.Type("Net.RepGraph.PrintGraph");
	};
	Shove();
	const int32 Bytes = int32(StandInMachine::TakeStat("ZombieOptimize/StreamBytes"));
	EXPECT_BETWEEN(Bytes, 5, 40);
	EXPECT_EQ(StandInMachine::TakeStat("ZombieOptimize/StreamUpdates"), 1);
	EXPECT_EQ(StandInMachine::TakeStat("ZombieOptimize/StreamWaiting"), 0);
	EXPECT(StandInTest::FindLogLine("Last stream for Ann").EndsWith(FString::Printf(TEXT(": %d bytes, 1 updates, 0 waiting"), Bytes)));

	Scene.Near.GetConnection()->QueuedBits = 800000;
	Shove();
	EXPECT_EQ(StandInMachine::TakeStat("ZombieOptimize/StreamWaiting"), 1);
	EXPECT_PRINTED("0 bytes, 0 updates, 1 waiting");
}

TEST(PolicyIsSwitchedLiveAndNotSaved)
{
	FNamedScene Scene;
	ATestZombie* Zombie = Scene.Zombie();
	Zombie->LOD->SetMarksChanges(true);
	const auto CountUnder = [&](const FString& Policy)
	{
		Scene.Type("ZombieOptimize.Policy " + Policy);
		Scene.Session.Tick(30);
		return Scene.CountSends(Zombie, 30);
	};
	EXPECT_BETWEEN(CountUnder("Graded"), 11, 13);
	EXPECT_PRINTED("The policy is graded");
	EXPECT(GetDefault<UZombieOptimizeSettings>()->GraphPolicy == EZombieGraphPolicy::Adaptive);
	EXPECT_BETWEEN(CountUnder("fastest"), 11, 13);
	EXPECT_PRINTED("Name a policy");
	EXPECT_BETWEEN(CountUnder("default"), 0, 2);
	EXPECT_PRINTED("The policy is adaptive");
}

TEST(PrintGraphShowsTheCoreAndEachConnection)
{
	FNamedScene Scene("RecordingRingS=5");
	Scene.Node().SetConnectionBudget(Scene.Near.GetController(), {.MaxEntersPerFrame = 1});
	for (int32 Index = 0; Index < 4; ++Index)
	{
		Scene.Prop();
	}
	Scene.Session.Tick();
	Scene.Type("Net.RepGraph.PrintGraph");
	EXPECT_PRINTED("copies on clients, 11 frames");
	EXPECT_PRINTED("Recording: off. Recent past: 0.3 s");
	EXPECT(StandInTest::FindLogLine("Last list for Ann").EndsWith("0 leaves, 3 waiting"));
	EXPECT(StandInTest::FindLogLine("Last list for Bo Bold").EndsWith("0 leaves, 0 waiting"));
}

#if !UE_BUILD_SHIPPING
TEST(OverlayLabelsTheNearestZombiesInView)
{
	FNamedScene Scene("GraphPolicy=Graded");
	const auto Labels = [&]
	{
		StandInMachine::TakeDebugStrings(nullptr);
		Scene.Session.Tick();
		return StandInMachine::TakeDebugStrings(Scene.Near.GetWorld());
	};
	ATestZombie* Nearest = Scene.Zombie(500);
	Nearest->Walk({1, 0, 0});
	Scene.Zombie(900);
	Scene.Zombie(-700);
	Scene.Session.Tick(10);
	EXPECT_EQ(Labels().Num(), 0);

	Scene.Type("ZombieOptimize.Overlay 1");
	Scene.Session.Tick(65);
	const TArray<FString> Own = Labels();
	REQUIRE(Own.Num() == 2);
	EXPECT(Own[0] == Scene.Near.Find(Nearest)->GetName() + "\nLOD0 #0" && Own[1].EndsWith("LOD1 #2"));

	Scene.Type("ZombieOptimize.Overlay 2");
	Scene.Type("ZombieOptimize.Overlay.MaxLabels 1");
	const TArray<FString> Servers = Labels();
	REQUIRE(Servers.Num() == 1);
	EXPECT(Servers[0] == Nearest->GetName() + "\nLOD0 #0 12 Hz, sent 12/s");
	Scene.Type("ZombieOptimize.Overlay 0");
	EXPECT_EQ(Labels().Num(), 0);
}
#endif
