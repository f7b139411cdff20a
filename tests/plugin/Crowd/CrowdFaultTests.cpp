#include "Crowd/CrowdScene.h"
#include "Diagnostics/DiagnosticsSupport.h"
#include "HAL/IConsoleManager.h"

#include <math.h>

TEST(ABadKindNamesItsFaultAndTheOthersGoOn)
{
	FCrowdScene Scene;
	UZombieCrowdKind* Empty = MakeCrowdKind(nullptr);
	Empty->Mesh = nullptr;
	const TArray<FZombieCrowdHandle> Unseen = Scene.Crowd().SpawnWave(Empty, 3, {1000, 0, 0}, 100);
	EXPECT_LOGGED("The kind Walker has no Actor Class", 1);
	EXPECT_LOGGED("The kind Walker has no Mesh", 1);
	EXPECT(!Scene.Crowd().DemandActor(Unseen[0]));
	EXPECT_LOGGED("one that has an actor class", 1);

	UZombieCrowdKind* Flat = MakeCrowdKind();
	Flat->CapsuleHalfHeightCm = 5;
	EXPECT(Scene.Crowd().SpawnWave(Flat, 9, {0, 0, 0}).IsEmpty() && !Scene.Crowd().SpawnZombie(nullptr, {0, 0, 0}).IsSet());
	EXPECT(!Scene.Crowd().SpawnZombie(NewObject<UZombieCrowdKind>(), {0, 0, 0}).IsSet());
	EXPECT_LOGGED("half_height_cm is 5", 1);
	EXPECT_LOGGED("without a kind", 1);
	EXPECT_LOGGED("it was made while the game ran", 1);
	EXPECT(!Scene.Crowd().SpawnZombie(NewObject<UZombieCrowdKind>(GetTransientPackage(), NAME_None, RF_Standalone), {0, 0, 0}).IsSet());
	EXPECT_LOGGED("it has not been saved yet", 1);

	Scene.Spawn(6000);
	Scene.Play(15);
	EXPECT(CrowdOf(Scene.Client.GetWorld()).CountZombies() == 4 && Scene.CountShown() == 1);
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 7);
}

TEST(ABadCallNamesItsFaultAndLosesNothingElse)
{
	FCrowdScene Scene;
	const FZombieCrowdHandle Gone = Scene.Spawn(6000);
	Scene.Crowd().RemoveZombie(Gone);
	const FZombieCrowdHandle Kept = Scene.Spawn(6000);
	const FZombieCrowdHandle Moved = Scene.Spawn(7000);
	EXPECT(!Scene.Crowd().KillZombie(Gone) && !Scene.Crowd().DemandActor({-1}) && !Scene.Crowd().DamageZombie({}, 1));
	EXPECT_LOGGED("is refused: the handle is stale", 2);
	EXPECT_LOGGED("Damage Zombie is refused: the handle is not set", 1);

	EXPECT(!Scene.Spawn(NAN).IsSet() && Scene.Crowd().SpawnWave(Scene.Kind, 5, {INFINITY, 0, 0}).IsEmpty());
	Scene.Crowd().MoveZombies({{Kept, {NAN, 0, 0}}, {Gone, {0, 0, 0}}, {Moved, {8000, 0, 0}}});
	EXPECT_LOGGED("position_cm is", 3);
	EXPECT(!Scene.Crowd().DamageZombie(Kept, NAN) && Scene.Crowd().GetHealth(Kept) == 100);
	EXPECT(Scene.Crowd().SpawnWave(Scene.Kind, -1, {0, 0, 0}).IsEmpty());
	EXPECT_LOGGED("its count is -1", 1);
	EXPECT(!CrowdOf(Scene.Client.GetWorld()).KillZombie(Kept));
	EXPECT_LOGGED("Kill Zombie is refused: only a server", 1);

	Scene.Play(15);
	EXPECT_BETWEEN(FindPose(Scene.Client.GetWorld(), Kept).Location.X, 5990, 6010);
	EXPECT_BETWEEN(FindPose(Scene.Client.GetWorld(), Moved).Location.X, 7990, 8010);
	EXPECT_EQ(Scene.CountShown(), 2);
}

LONG_TEST(AWavePastTheLimitIsCutToIt)
{
	FStandInSession Session;
	UZombieCrowdSubsystem& Crowd = CrowdOf(Session.GetWorld());
	UZombieCrowdKind* Kind = MakeCrowdKind();
	EXPECT_EQ(Crowd.SpawnWave(Kind, MAX_int32, {0, 0, 0}, 50000).Num(), 50000);
	EXPECT_LOGGED("Only 50000 of a wave of 2147483647 can spawn", 1);
	EXPECT(!Crowd.SpawnZombie(Kind, {0, 0, 0}).IsSet());
	EXPECT_LOGGED("too many records: the limit is 50000", 1);
	Session.Tick();
	EXPECT_EQ(Crowd.CountZombies(), 50000);
}

TEST(TracesFindZombiesNearestFirstOnAServerAndAClient)
{
	FCrowdScene Scene;
	const FZombieCrowdHandle Zombies[] = {Scene.Spawn(1000), Scene.Spawn(5000), Scene.Spawn(6000, 100)};
	Scene.Play(15);
	for (const UWorld* World : {Scene.Session.GetWorld(), Scene.Client.GetWorld()})
	{
		UZombieCrowdSubsystem& Crowd = CrowdOf(World);
		const FVector Start(0, 0, FCrowdScene::HeightCm);
		const FVector End(9000, 0, FCrowdScene::HeightCm);
		FZombieCrowdHit Hit;
		EXPECT(Crowd.TraceZombie(Start, End, Hit) && Hit.Zombie == Zombies[0] && Hit.Actor && Hit.Actor->GetWorld() == World);
		EXPECT_BETWEEN(Hit.DistanceCm, 964, 968);
		EXPECT(!Crowd.TraceZombie(Start, {900, 0, 88}, Hit) && !Hit.Zombie.IsSet());
		EXPECT_EQ(Crowd.TraceZombies(Start, End).Num(), 2);
		const TArray<FZombieCrowdHit> Swept = Crowd.TraceZombies(Start, End, 90);
		EXPECT(Swept.Num() == 3 && Swept[2].Zombie == Zombies[2] && !Swept[2].Actor);
		const TArray<FZombieCrowdHit> Blast = Crowd.OverlapZombies({5800, 0, 0}, 1000);
		EXPECT(Blast.Num() == 2 && Blast[0].Zombie == Zombies[2]);
	}
}

#if !UE_BUILD_SHIPPING
TEST(WhenTheCoreFailsActorsCarryOnAndRecordsAreGone)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System);
		const ATestCrowdListener& OnClient = ATestCrowdListener::In(Scene.Client.GetWorld());
		const FZombieCrowdHandle Near = Scene.Spawn(1000);
		Scene.Spawn(6000);
		Scene.Play(15);
		ATestZombie* Actor = CastChecked<ATestZombie>(Scene.Crowd().FindActor(Near));
		StandInTest::ClearLog();
		Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
		Actor->Walk({0, 200, 0});
		Scene.Play(45);
		EXPECT(!Scene.Spawn(7000).IsSet() && Scene.Crowd().CountZombies() == 0 && !Scene.Crowd().FindZombie(Actor).IsSet());
		EXPECT_LOGGED("The crowd has failed", 1);
		EXPECT(Scene.CountShown() == 1 && OnClient.Present.IsEmpty() && OnClient.Stories.Num() == 2);
		EXPECT_BETWEEN(FVector::Dist(Scene.Client.Find(Actor)->GetActorLocation(), Actor->GetActorLocation()), 0, 15);
	}
}

TEST(AClientWhoseCoreFailsHearsOfTheCrowdAgain)
{
	FCrowdScene Scene;
	const ATestCrowdListener& OnClient = ATestCrowdListener::In(Scene.Client.GetWorld());
	const FZombieCrowdHandle Far = Scene.Spawn(6000);
	Scene.Spawn(1000);
	Scene.Put(Far, 6000, {100, 0, 0});
	Scene.Play(15);
	IConsoleManager::Get().ProcessUserConsoleInput(TEXT("ZombieOptimize.Abandon"), *GLog, Scene.Client.GetWorld());
	Scene.Play(30);
	EXPECT(Scene.CountShown() == 2 && OnClient.Stories[Far] == "entered left:range entered ");
}

TEST(RecordsAreInWhyTheOverlayAndTheStats)
{
	for (const ECrowdSystem System : {ECrowdSystem::DefaultDriver, ECrowdSystem::OurGraph})
	{
		FCrowdScene Scene(System);
		Scene.Spawn(-1000);
		const FZombieCrowdHandle Zombie = Scene.Spawn(6000);
		Scene.Play(15);
		Scene.Session.Exec(TEXT("ZombieOptimize.Overlay 1"));
		StandInMachine::CaptureCsv(true);
		Scene.Play(1);
		StandInMachine::CaptureCsv(false);
		Scene.Session.Exec(TEXT("ZombieOptimize.Overlay 0"));
		EXPECT(StandInMachine::TakeStat("ZombieOptimize/Records") == 2 && StandInMachine::TakeStat("ZombieOptimize/RecordActors") == 1);
		const TArray<FString> Labels = StandInMachine::TakeDebugStrings(Scene.Client.GetWorld());
		REQUIRE(Labels.Num() == 1 && Labels[0].StartsWith("Walker#"));

		Scene.Put(Zombie, 40000);
		Scene.Play(15);
		StandInTest::ClearLog();
		Scene.Session.Exec(*("ZombieOptimize.Why " + Labels[0]));
		Scene.Play(3);
		EXPECT(StandInTest::FindLogLine(Labels[0] + ", for ").Contains("400 m from the nearest viewer"));
		StandInTest::CollectGarbage();
	}
}
#endif

TEST(RecordsAreInRecordingsByName)
{
	FCrowdScene Scene(ECrowdSystem::OurGraph);
	Scene.Session.Exec(TEXT("ZombieOptimize.Record crowd"));
	Scene.Spawn(6000);
	Scene.Spawn(1000);
	Scene.Play(10);
	Scene.Session.Exec(TEXT("ZombieOptimize.StopRecording"));
	const FString Text = AwaitRecording("crowd.csv");
	EXPECT(IsWholeRecording(Text) && Text.Contains("Walker#") && Text.Contains("traits=41"));
}
