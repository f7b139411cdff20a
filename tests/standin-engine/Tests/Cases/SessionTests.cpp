#include "BasicReplicationGraph.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "SampleTypes.h"
#include "StandInSession.h"
#include "StandInTest.h"

#include <stdio.h>

static void WithAndWithoutAGraph(TFunctionRef<void(FStandInSession&)> Run)
{
	for (UClass* GraphClass : {UBasicReplicationGraph::StaticClass(), static_cast<UClass*>(nullptr)})
	{
		FStandInSession Session({.GraphClass = GraphClass});
		Run(Session);
	}
}

static ASampleWalker* SpawnMovingWalker(FStandInSession& Session, const FVector& Location)
{
	ASampleWalker* Walker = Session.Spawn<ASampleWalker>(Location);
	Walker->GetCharacterMovement()->Velocity = FRotator(0, FMath::FRandRange(0, 360), 0).Vector() * 300;
	return Walker;
}

TEST(AGraphComesFromConfigOrTheDelegateUnlessSwitchedOff)
{
	const auto HasGraph = [] { return FStandInSession().GetGraph<UReplicationGraph>() != nullptr; };
	EXPECT(!HasGraph());
	StandInTest::AddConfig("[/Script/OnlineSubsystemUtils.IpNetDriver]\nReplicationDriverClassName=\"/Script/Sample.SampleGraph\"");
	EXPECT(HasGraph());
	StandInTest::SetConsoleVariable(TEXT("Net.RepDriver.Enable"), 0);
	EXPECT(!HasGraph());
	UReplicationDriver::CreateReplicationDriverDelegate().BindLambda(
		[](UNetDriver*, const FURL&, UWorld*) { return NewObject<USampleGraph>(); });
	EXPECT(HasGraph());
	StandInTest::SetConsoleVariable(TEXT("net.Iris.UseIrisReplication"), 1);
	EXPECT(!HasGraph());
	UReplicationDriver::CreateReplicationDriverDelegate().Unbind();
}

TEST(AClientBeginsPlayWhenItsGameStateArrives)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			ASampleWalker* Walker = Session.Spawn<ASampleWalker>();
			Walker->Health = 7;
			const FStandInClient& Client = Session.Join();
			Session.Tick(2);
			EXPECT(!Client.GetWorld()->GetGameState() && !Client.GetWorld()->HasBegunPlay());
			Session.Tick(10);
			REQUIRE(Client.Find(Walker));
			EXPECT(FString::Join(Client.Find(Walker)->Events, TEXT(",")) == "Health 100 to 7,BeginPlay");
			EXPECT(Client.GetWorld()->GetFirstPlayerController()->IsLocalController());
			EXPECT(Client.Find(Client.GetPawn())->IsLocallyControlled());
		});
}

TEST(OwnersGetTheirPropertiesAndMayCallTheServer)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			const FStandInClient& Owner = Session.Join();
			const FStandInClient& Other = Session.Join();
			ASampleWalker* Walker = Session.Spawn<ASampleWalker>();
			Walker->Secret = 3;
			Session.Tick(10);
			Walker->SetOwner(Owner.GetController());
			Session.Tick(10);
			EXPECT(Owner.Find(Walker)->Secret == 3 && Other.Find(Walker)->Secret == 0);
			Owner.Find(Walker)->Heal(1);
			Other.Find(Walker)->Heal(10);
			Session.Tick(2);
			EXPECT_EQ(Walker->Health, 101);
		});
}

TEST(LateReferencesAndComponentsReachTheClient)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			const FStandInClient& Client = Session.Join();
			ASampleWalker* Walker = Session.Spawn<ASampleWalker>();
			Walker->Target = Session.Spawn<ASampleWalker>({90000, 0, 0});
			Session.Tick(10);
			EXPECT(!Client.Find(Walker)->Target);
			USampleComponent* Component = NewObject<USampleComponent>(Walker);
			Component->Label = "Late";
			Component->RegisterComponent();
			Walker->Target->SetActorLocation({100, 0, 0});
			Session.Tick(10);
			EXPECT(Client.Find(Walker)->Target && Client.Find(Walker)->Target == Client.Find(Walker->Target.Get()));
			const auto* Copy = Client.Find(Walker)->FindComponentByClass<USampleComponent>();
			EXPECT(Copy && Copy->Label == "Late" && Copy->HasBegunPlay());
			Component->DestroyComponent();
			Session.Tick(10);
			EXPECT(!Client.Find(Walker)->FindComponentByClass<USampleComponent>());
		});
}

TEST(TheDefaultDriverAddsATickToEachPeriod)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ASampleWalker* Walker = SpawnMovingWalker(Session, FVector::ZeroVector);
	Walker->SetNetUpdateFrequency(12);
	Session.Tick(900);
	EXPECT_BETWEEN(Client.GetTraffic(Walker).Sends / 30.0, 8.3, 8.9);
	EXPECT_BETWEEN(FVector::Dist(Client.Find(Walker)->GetActorLocation(), Walker->GetActorLocation()), 0, 11);
}

TEST(TheStockGridSendsMovingActorsEveryThirdFrame)
{
	FStandInSession Session({.GraphClass = UBasicReplicationGraph::StaticClass()});
	FStandInClient& Client = Session.Join();
	const AActor* Walker = SpawnMovingWalker(Session, FVector::ZeroVector);
	Session.Tick(10);
	Client.ResetTraffic();
	Session.Tick(30);
	EXPECT_EQ(Client.GetTraffic(Walker).Sends, 10);
}

TEST(AGuestSeesAroundItselfAndAReplayOnlyAroundFirstPlayers)
{
	FStandInSession Session({.NetMode = NM_ListenServer, .GraphClass = UBasicReplicationGraph::StaticClass()});
	const AActor* Far = Session.Spawn<ASampleWalker>({90000, 0, 0});
	FStandInClient& Client = Session.Join();
	const FStandInClient& Replay = Session.JoinAsReplay();
	Session.Tick(10);
	EXPECT(!Client.Find(Far) && Replay.GetTraffic(Far).Sends == 0 && Client.Find(Session.GetHost()->GetPawn()));
	Client.AddSplitScreenPlayer({89000, 0, 0});
	Session.Tick(10);
	EXPECT(Client.Find(Far) && Replay.GetTraffic(Far).Sends == 0);
	Client.GetPawn()->SetActorLocation({89000, 0, 0});
	Session.Tick(10);
	EXPECT(Replay.GetTraffic(Far).Sends > 0);
	EXPECT_EQ(Client.Count<APlayerController>(), 2);
}

TEST(ALevelHoldsItsActorsAndItsGround)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			FStandInClient& Client = Session.Join();
			Session.AddStreamingLevel("/Game/Town", FBox({500, -500, 0}, {1500, 500, 0}));
			ASampleWalker* Placed = Session.Place<ASampleWalker>({1000, 0, 0}, "/Game/Town");
			Placed->Health = 9;
			const AActor* Visitor = Session.Spawn<ASampleWalker>({1000, 0, 0});
			Session.Tick(40);
			EXPECT(!Client.Find(Placed) && Client.Find(Visitor)->GetActorLocation().Z < -100);
			Client.SetLevelVisible("/Game/Town", true);
			Session.Tick(10);
			REQUIRE(Client.Find(Placed));
			EXPECT_EQ(Client.Find(Placed)->Health, 9);
			Client.SetLevelVisible("/Game/Town", false);
			Session.Tick(10);
			EXPECT(!Client.Find(Placed) && !Client.GetConnection()->FindActorChannelRef(Placed));
		});
}

TEST(SeamlessTravelKeepsConnectionsAndListedActors)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			const FStandInClient& Client = Session.Join({.Link = {0.05}});
			ASampleWalker* Kept = Session.Spawn<ASampleWalker>();
			Session.Spawn<ASampleWalker>();
			Session.Tick(20);
			const UReplicationGraph* Graph = Session.GetGraph<UReplicationGraph>();
			Session.TravelSeamlessly({Kept});
			EXPECT_EQ(Client.Count<ASampleWalker>(), 2);
			Kept->Health = 2;
			Session.Tick(30);
			EXPECT(Session.GetGraph<UReplicationGraph>() == Graph && Client.GetWorld()->HasBegunPlay() && Client.Find(Client.GetPawn()));
			REQUIRE(Client.Count<ASampleWalker>() == 1);
			EXPECT_EQ(Client.Find(Kept)->Health, 2);
		});
}

TEST(ReconnectingLeavesMemoryFlat)
{
	WithAndWithoutAGraph(
		[](FStandInSession& Session)
		{
			Session.Spawn<ASampleWalker>();
			const auto BytesAfterVisits = [&](int32 Visits)
			{
				for (int32 Visit = 0; Visit < Visits; ++Visit)
				{
					FStandInClient& Client = Session.Join();
					Session.Tick(6);
					Session.Leave(Client);
					StandInTest::CollectGarbage();
				}
				return StandInTest::GetLiveHeapBytes();
			};
			const int64 WarmBytes = BytesAfterVisits(100);
			EXPECT_BETWEEN(BytesAfterVisits(500) - WarmBytes, -20000, 20000);
		});
}

TEST(ScaleTwoThousandWalkersReachSixteenClients)
{
	FStandInSession Session({.GraphClass = UBasicReplicationGraph::StaticClass(), .bCountsByActor = false});
	const FStandInClient* Client = nullptr;
	for (int32 Index = 0; Index < 2000; ++Index)
	{
		SpawnMovingWalker(Session, {FMath::FRandRange(-5000, 5000), FMath::FRandRange(-5000, 5000), 0});
	}
	for (int32 Index = 0; Index < 16; ++Index)
	{
		Client = &Session.Join({.Link = FStandInLinkSettings::Unlimited()});
	}
	Session.Tick(100);
	EXPECT_EQ(Client->Count<ASampleWalker>(), 2000);
	EXPECT_EQ(Client->GetTraffic().Destroys, 0);
}

TEST(ScaleBenchmarkModeHoldsAnOpenWorld)
{
	FStandInSession Session({.GraphClass = UBasicReplicationGraph::StaticClass(), .bSkipsSerialization = true});
	const FStandInClient* Client = nullptr;
	const auto Anywhere = [] { return FVector(FMath::FRandRange(-2e5, 2e5), FMath::FRandRange(-2e5, 2e5), 0); };
	for (int32 Index = 0; Index < 50000; ++Index)
	{
		SpawnMovingWalker(Session, Anywhere());
	}
	for (int32 Index = 0; Index < 100; ++Index)
	{
		Client = &Session.Join({Anywhere() / 2, FStandInLinkSettings::Unlimited()});
	}
	Session.Tick(20);
	printf("    the last replication pass took %.1f ms\n", Session.GetLastReplicationSeconds() * 1000);
	// The cull circle covers 0.44 % of the map, or 221 walkers, beside 100 player states.
	EXPECT_BETWEEN(Client->GetConnection()->ActorChannelsNum(), 270, 380);
}

TEST(JitterLosesThePacketsThatAreOvertaken)
{
	for (const double JitterSeconds : {0.02, 0.1})
	{
		FStandInSession Session;
		const FStandInClient& Client = Session.Join({.Link = {.OneWayLatencySeconds = 0.05, .JitterSeconds = JitterSeconds}});
		const ASampleWalker* Walker = SpawnMovingWalker(Session, {1000, 0, 0});
		Session.Tick(90);
		EXPECT(Client.Find(Walker));
		// Packets are a frame apart.
		EXPECT_EQ(Client.GetConnection()->OutTotalPacketsLost > 0, JitterSeconds > 1.0 / 30);
	}
}
