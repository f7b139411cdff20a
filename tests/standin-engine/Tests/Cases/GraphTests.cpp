#include "Engine/ActorChannel.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "SampleTypes.h"
#include "StandInSession.h"
#include "StandInTest.h"

/** One client that has begun play, and a walker that no node gathers yet. */
struct FGraphScene
{
	explicit FGraphScene(const FStandInLinkSettings& Link = {})
		: Client(Session.Join({.Link = Link}))
	{
		Session.Tick(30);
	}
	ASampleWalker* Copy() const { return Client.Find(Walker); }
	FString Events() const { return Copy() ? FString::Join(Copy()->Events, TEXT(",")) : FString(); }
	void Show()
	{
		Graph.List(Walker);
		Session.Tick(10);
	}

	FStandInSession Session{{.GraphClass = USampleGraph::StaticClass()}};
	USampleGraph& Graph = *Session.GetGraph<USampleGraph>();
	FStandInClient& Client;
	ASampleWalker* Walker = Session.Spawn<ASampleWalker>({50000, 0, 0});
	FClassReplicationInfo& Settings = Graph.FindInfo(Walker)->Settings;
};

TEST(NothingIsSentInFrameZeroAndFramesWaitForAClient)
{
	FStandInSession Session({.GraphClass = USampleGraph::StaticClass()});
	Session.Tick(5);
	EXPECT_EQ(Session.GetGraph<USampleGraph>()->GetReplicationGraphFrame(), 0);
	const FStandInClient& Client = Session.Join();
	Session.Tick();
	EXPECT_EQ(Client.GetTraffic().Sends, 0);
	Session.Tick();
	EXPECT(Client.Find(Client.GetPawn()));
}

TEST(ActorsAreAddedBothBeforeAndAfterBeginPlay)
{
	FGraphScene Scene;
	auto* Deferred = Scene.Session.GetWorld()->SpawnActorDeferred<ASampleWalker>(ASampleWalker::StaticClass(), FTransform());
	Deferred->FinishSpawning(FTransform());
	EXPECT(Deferred->bWasInGraphAtBeginPlay && !Scene.Walker->bWasInGraphAtBeginPlay);
}

TEST(AChannelClosesSevenFramesAfterItsLastBump)
{
	FGraphScene Scene;
	Scene.Show();
	Scene.Graph.Unlist(Scene.Walker);
	Scene.Session.Tick(6);
	EXPECT(Scene.Copy());
	Scene.Session.Tick();
	EXPECT(!Scene.Copy());
}

TEST(AClosingChannelBlocksSendsForARoundTrip)
{
	FGraphScene Scene({.OneWayLatencySeconds = 0.1});
	Scene.Show();
	Scene.Graph.Unlist(Scene.Walker);
	Scene.Session.Tick(7);
	Scene.Graph.List(Scene.Walker);
	Scene.Client.ResetTraffic();
	Scene.Session.Tick(5);
	EXPECT_EQ(Scene.Client.GetTraffic(Scene.Walker).Sends, 0);
	Scene.Session.Tick(6);
	EXPECT_EQ(Scene.Client.GetTraffic(Scene.Walker).Spawns, 1);
}

TEST(AMulticastOpensAChannelThatNoTimeoutCloses)
{
	FGraphScene Scene;
	Scene.Settings.ActorChannelFrameTimeout = 0;
	Scene.Graph.SetAllCullDistanceSettingsForActor(Scene.Walker, 1);
	Scene.Walker->Roar("Far");
	Scene.Session.Tick(5);
	EXPECT(!Scene.Copy());
	Scene.Graph.SetAllCullDistanceSettingsForActor(Scene.Walker, 0);
	Scene.Walker->Roar("Near");
	Scene.Session.Tick(100);
	EXPECT(Scene.Events() == "BeginPlay,Near");
}

TEST(UnreliableMulticastsWaitForASendAndTheThirdIsDropped)
{
	FGraphScene Scene;
	Scene.Settings.ReplicationPeriodFrame = 30;
	Scene.Show();
	for (int32 Number : {1, 2, 3})
	{
		Scene.Walker->Groan(Number);
	}
	Scene.Walker->Roar("Roar");
	Scene.Session.Tick(5);
	EXPECT(Scene.Events() == "BeginPlay,Roar");
	Scene.Walker->ForceNetUpdate();
	Scene.Session.Tick();
	EXPECT(Scene.Events() == "BeginPlay,Roar,Groan 1,Groan 2");
	EXPECT_EQ(Scene.Client.GetTraffic().RpcsDropped, 1);
}

TEST(DormancyTakesSeveralSendsAndKeepsTheCopy)
{
	FGraphScene Scene({.OneWayLatencySeconds = 0.05});
	Scene.Walker->SetNetDormancy(DORM_DormantAll);
	Scene.Show();
	Scene.Session.Tick(30);
	EXPECT_BETWEEN(Scene.Client.GetTraffic(Scene.Walker).Sends, 4, 6);
	EXPECT(!Scene.Client.GetConnection()->FindActorChannelRef(Scene.Walker));
	Scene.Walker->Health = 5;
	Scene.Session.Tick(10);
	EXPECT(Scene.Events() == "BeginPlay");
	Scene.Walker->FlushNetDormancy();
	Scene.Session.Tick(20);
	EXPECT(Scene.Events() == "BeginPlay,Health 100 to 5");
}

TEST(ADormantCopyLearnsOfItsDestructionOnlyNearby)
{
	FGraphScene Scene;
	Scene.Walker->SetNetDormancy(DORM_DormantAll);
	Scene.Show();
	Scene.Walker->Destroy();
	Scene.Session.Tick(5);
	EXPECT(Scene.Copy());
	Scene.Client.GetPawn()->SetActorLocation({49000, 0, 0});
	Scene.Session.Tick(2);
	EXPECT(!Scene.Copy());
}

TEST(ATornOffActorIsSentOnceMoreAndStays)
{
	FGraphScene Scene;
	Scene.Show();
	Scene.Walker->Health = 0;
	Scene.Walker->TearOff();
	Scene.Session.Tick(20);
	Scene.Walker->Destroy();
	Scene.Session.Tick(5);
	REQUIRE(Scene.Copy());
	EXPECT(Scene.Copy()->GetTearOff() && Scene.Copy()->Health == 0);
}

TEST(ALostPropertyReturnsOnlyWithTheNextSend)
{
	FGraphScene Scene;
	Scene.Settings.ReplicationPeriodFrame = 30;
	Scene.Show();
	Scene.Walker->Health = 1;
	Scene.Walker->ForceNetUpdate();
	Scene.Client.SetLink({.Loss = 1});
	Scene.Session.Tick();
	Scene.Client.SetLink({});
	Scene.Session.Tick(29);
	EXPECT_EQ(Scene.Copy()->Health, 100);
	Scene.Session.Tick();
	EXPECT_EQ(Scene.Copy()->Health, 1);
}

TEST(ReliableCallsSurviveLossInOrder)
{
	FGraphScene Scene;
	Scene.Show();
	Scene.Client.SetLink({0.05, 0.5f});
	FString Expected = "BeginPlay";
	for (int32 Number = 0; Number < 30; ++Number)
	{
		Scene.Walker->Roar(FString::FromInt(Number));
		Expected.Appendf(TEXT(",%d"), Number);
		Scene.Session.Tick();
	}
	Scene.Session.Tick(100);
	EXPECT(Scene.Events() == Expected);
}

TEST(OverflowingTheReliableBufferDisconnects)
{
	FGraphScene Scene;
	Scene.Show();
	for (int32 Call = 0; Call < RELIABLE_BUFFER; ++Call)
	{
		Scene.Walker->Roar("Roar");
	}
	Scene.Session.Tick();
	EXPECT(!Scene.Client.GetConnection());
	EXPECT_EQ(StandInTest::TakeEnsures("reliable buffer"), 1);
}

TEST(AWalkersUpdateCostsTwentyFourBytes)
{
	FGraphScene Scene;
	Scene.Walker->GetCharacterMovement()->Velocity = {300, 0, 0};
	Scene.Walker->SetActorRotation({0, 90, 0});
	Scene.Show();
	Scene.Client.ResetTraffic();
	Scene.Session.Tick(10);
	EXPECT_EQ(Scene.Client.GetTraffic(Scene.Walker).Bytes, 240);
}

TEST(SaturationHoldsTheRateAndDropsUnreliableOwnerCalls)
{
	FGraphScene Scene({.BytesPerSecond = 10000});
	Scene.Walker->SetOwner(Scene.Client.GetController());
	Scene.Show();
	for (int32 Index = 0; Index < 200; ++Index)
	{
		ASampleWalker* Walker = Scene.Session.Spawn<ASampleWalker>();
		Walker->GetCharacterMovement()->Velocity = {300, 0, 0};
		Scene.Graph.List(Walker);
	}
	Scene.Client.ResetTraffic();
	Scene.Session.Tick(300);
	EXPECT_BETWEEN(Scene.Client.GetTraffic().Bytes, 98000, 102000);
	EXPECT_EQ(Scene.Client.GetTraffic().SaturatedFrames, 300);
	for (int32 Call = 0; Call < 100; ++Call)
	{
		Scene.Walker->Whisper();
	}
	EXPECT_BETWEEN(Scene.Client.GetTraffic().RpcsDropped, 50, 100);
}

TEST(PrintGraphListsTheNodesActors)
{
	FGraphScene Scene;
	Scene.Show();
	EXPECT(Scene.Session.Exec(TEXT("Net.RepGraph.PrintGraph")));
	EXPECT_EQ(StandInTest::CountLogLines(Scene.Walker->GetName()), 1);
}
