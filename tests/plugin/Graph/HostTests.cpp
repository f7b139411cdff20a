#include "Graph/HostGraphs.h"
#include "Support/GraphScene.h"

TEST(TheCheckboxTurnsTheGraphOnAndOneLineSaysSo)
{
	{
		const FStandInSession Off;
		EXPECT(!UZombieReplicationGraph::Find(Off.GetWorld()));
		EXPECT_LOGGED("LODs are on; no zombie graph", 1);
	}
	Configure("bEnableReplicationGraph=True");
	FStandInSession On;
	On.Tick(5);
	EXPECT(UZombieReplicationGraph::Find(On.GetWorld()));
	EXPECT_LOGGED("replicating through ZombieReplicationGraph with the adaptive policy", 1);
	EXPECT_LOGGED("LogZombieOptimize", 2);
}

TEST(TheEnginesOwnIniLineWorksToo)
{
	FStandInSession Session({.GraphClass = UZombieReplicationGraph::StaticClass()});
	const FStandInClient& Client = Session.Join();
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>();
	Session.Tick(5);
	EXPECT(Client.Find(Zombie));
	EXPECT_LOGGED("replicating through ZombieReplicationGraph", 1);
	EXPECT_EQ(CountComplaints(), 0);
}

/** Starts a server that wants the graph and cannot have it, where zombies must still be graded and sent. */
static void ExpectKeptOut(const FStandInSessionSettings& Settings = {})
{
	FGraphScene Scene({}, Settings);
	EXPECT(!UZombieReplicationGraph::Find(Scene.Session.GetWorld()));
	const ATestZombie* Zombie = Scene.Zombie(300);
	EXPECT(Scene.Holders(Zombie, 10) == "near");
	EXPECT_EQ(Zombie->GetNetUpdateFrequency(), 12);
	EXPECT_EQ(CountComplaints(), !NO_LOGGING);
}

TEST(AWarningNamesIris)
{
	StandInTest::SetConsoleVariable(TEXT("net.Iris.UseIrisReplication"), 1);
	ExpectKeptOut();
	EXPECT_LOGGED("Set net.Iris.UseIrisReplication=0", 1);
}

TEST(AWarningNamesTheOtherGraph)
{
	ExpectKeptOut({.GraphClass = UBasicReplicationGraph::StaticClass()});
	EXPECT_LOGGED("already has the graph BasicReplicationGraph", 1);
}

TEST(AWarningNamesTheEnginesSwitch)
{
	StandInTest::SetConsoleVariable(TEXT("Net.RepDriver.Enable"), 0);
	ExpectKeptOut();
	EXPECT_LOGGED("Net.RepDriver.Enable is 0", 1);
}

TEST(ACreationDelegateThatMakesNothingDefeatsTheIniLineButNotTheCheckbox)
{
	UReplicationDriver::CreateReplicationDriverDelegate().BindLambda(
		[](UNetDriver*, const FURL&, UWorld*) -> UReplicationDriver* { return nullptr; });
	{
		const FStandInSession ByIni({.GraphClass = UZombieReplicationGraph::StaticClass()});
		EXPECT_LOGGED("ReplicationDriverClassName is ignored", 1);
	}
	const FGraphScene ByCheckbox;
	EXPECT(UZombieReplicationGraph::Find(ByCheckbox.Session.GetWorld()));
	UReplicationDriver::CreateReplicationDriverDelegate().Unbind();
}

TEST(AMissingGraphClassIsNamedAndOursIsUsed)
{
	FGraphScene Scene("ReplicationGraphClass=/Script/Gone.GoneGraph");
	EXPECT(Scene.Holders(Scene.Zombie()) == "near" && UZombieReplicationGraph::Find(Scene.Session.GetWorld()));
	EXPECT_LOGGED("/Script/Gone.GoneGraph", 1);
}

TEST(ASubclassAddsRulesAndEngineNodesAndThePawnStillGoesFirst)
{
	FGraphScene Scene("ReplicationGraphClass=/Script/PluginTests.TestSubclassedGraph");
	EXPECT(Scene.Holders(Scene.Zombie(4000)) == "near" && Scene.Holders(Scene.Zombie(6000)) == "nobody");
	TArray<ATestProp*> Props;
	for (int32 Index = 0; Index < 100; ++Index)
	{
		Props.Add(Scene.Prop());
	}
	EXPECT(Scene.Holders(Props[0], 5) == "near");
	Scene.Near.SetLink({.BytesPerSecond = 5000});
	Scene.Near.ResetTraffic();
	for (int32 Frame = 1; Frame <= 30; ++Frame)
	{
		for (ATestProp* Prop : Props)
		{
			Prop->Value = Frame;
		}
		Scene.Session.Tick();
	}
	EXPECT(Scene.Near.GetTraffic().SaturatedFrames > 25);
	EXPECT_EQ(Scene.Near.GetTraffic(Scene.Near.GetPawn()).Sends, 30);
}

TEST(AGamesOwnGraphCanHostTheNode)
{
	FGraphScene Scene({}, {.GraphClass = UTestOwnGraph::StaticClass()});
	Scene.Session.TravelSeamlessly();
	Scene.Session.Tick(10);
	ATestZombie* Zombie = Scene.Zombie(-12000);
	EXPECT(Scene.Holders(Zombie, 40) == "near" && Scene.Holders(Scene.Prop(), 5) == "near");
	EXPECT_BETWEEN(Scene.CountSends(Zombie, 90), 3, 4);
	Zombie->Groan();
	Scene.Session.Tick();
	EXPECT_EQ(Scene.Near.Find(Zombie)->Groans, 1);

	// The game's own node gathers a view target too, which must neither send it twice nor close it afterwards.
	Scene.Far.GetController()->SetViewTarget(Zombie);
	Scene.Session.Tick(30);
	EXPECT_BETWEEN(Scene.Far.GetTraffic(Zombie).Sends, 29, 30);
	Scene.Far.GetController()->SetViewTarget(nullptr);
	EXPECT(Scene.Holders(Zombie, 60) == "near");
	EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Spawns, 1);
	EXPECT_LOGGED("replicating through TestOwnGraph", 2);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AHostedZombieTornOffAfterItStoppedReplicatingLeavesTheNode)
{
	FGraphScene Scene({}, {.GraphClass = UTestOwnGraph::StaticClass()});
	ATestZombie* Corpse = Scene.Zombie();
	Scene.Session.Tick(2);
	Corpse->SetReplicates(false);
	Corpse->TearOff();
	Corpse->Destroy();
	TArray<FActorRepListType> Actors;
	Scene.Session.GetGraph<UTestOwnGraph>()->ZombieNode->GetAllActorsInNode_Debugging(Actors);
	EXPECT(Actors.IsEmpty());
}

TEST(AHostThatNeverCallsReplicateIsToldAndItsZombiesStillArrive)
{
	FGraphScene Scene({}, {.GraphClass = UTestOwnGraph::StaticClass()});
	Scene.Session.GetGraph<UTestOwnGraph>()->bForgetsToReplicate = true;
	EXPECT(Scene.Holders(Scene.Zombie(), 10) == "near");
	EXPECT_LOGGED("does not call the zombie node's Replicate", 1);
}

#if !UE_BUILD_SHIPPING
TEST(AfterAFailureEveryRouteGoesOnThroughStockNodes)
{
	FGraphScene Scene;
	ATestZombie* Zombie = Scene.Zombie(-12000);
	ATestProp* Pack = Scene.Prop();
	ATestProp* Flag = Scene.Prop();
	ATestProp* Gun = Scene.Prop(50000);
	ATestProp* Spy = Scene.Prop();
	ATestProp* Door = Scene.Prop();
	Door->SetNetDormancy(DORM_DormantAll);
	Pack->bOnlyRelevantToOwner = true;
	Pack->SetOwner(Scene.Far.GetController());
	Scene.Node().SetActorTeam(Flag, 1);
	Scene.Node().SetConnectionTeams(Scene.Far.GetController(), {1});
	Scene.Node().SetActorDependsOn(Gun, Zombie);
	Scene.Node().SetActorVisibilityForConnection(Spy, Scene.Near.GetController(), EZombieNetVisibility::Hidden);
	Scene.Node().SetActorVisibilityForConnection(Spy, Scene.Far.GetController(), EZombieNetVisibility::Shown);
	Scene.Session.Tick(10);

	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	Scene.Session.Tick(90);
	EXPECT(Scene.Node().HasFallenBack());
	EXPECT(Scene.Holders(Zombie) == "near" && Scene.Holders(Gun) == "near" && Scene.Holders(Door) == "near");
	EXPECT(Scene.Holders(Pack) == "far" && Scene.Holders(Flag) == "far" && Scene.Holders(Spy) == "far");
	EXPECT_EQ(Scene.Near.GetTraffic().Destroys + Scene.Far.GetTraffic().Destroys, 0);

	Door->FlushNetDormancy();
	Door->Value = 1;
	Pack->SetOwner(Scene.Near.GetController());
	Zombie->SetActorLocation({FGraphScene::FarCm, 0, 0});
	EXPECT(Scene.Holders(Zombie, 45) == "far" && Scene.Holders(Gun) == "far" && Scene.Holders(Pack) == "near");
	EXPECT_EQ(Scene.Near.Find(Door)->Value, 1);
	Zombie->Destroy();
	const FStandInClient& Late = Scene.Session.Join();
	const ATestZombie* Fresh = Scene.Zombie();
	EXPECT(Scene.Holders(Fresh, 10) == "near" && Late.Find(Fresh) && Late.Find(Late.GetController()));
	EXPECT_LOGGED("Error: The replication core failed", 1);
	EXPECT_LOGGED(": Warning: ", 0);

	Scene.Session.TravelSeamlessly();
	EXPECT(Scene.Holders(Scene.Zombie(), 10) == "near" && !Scene.Node().HasFallenBack());
}

TEST(AfterAFailureTheFollowersOfADormantActorStay)
{
	FGraphScene Scene;
	ATestProp* Tower = Scene.Prop();
	Tower->SetNetDormancy(DORM_DormantAll);
	ATestProp* Turret = Scene.Prop(50000);
	Turret->bNetUseOwnerRelevancy = true;
	Turret->SetOwner(Tower);
	ATestProp* Lamp = Scene.Prop(50000);
	Scene.Node().SetActorDependsOn(Lamp, Tower);
	Scene.Session.Tick(20);
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	REQUIRE(Scene.Holders(Turret, 60) == "near" && Scene.Holders(Lamp) == "near");
	Turret->Value = 1;
	Scene.Session.Tick(2);
	EXPECT_EQ(Scene.Near.Find(Turret)->Value, 1);
	EXPECT_EQ(Scene.Near.GetTraffic().Destroys, 0);
}

TEST(AfterAFailureAHugeCullDistanceHoldsWithoutTheGrid)
{
	FGraphScene Scene;
	ATestProp* Moon = Scene.Prop();
	Moon->SetNetCullDistanceSquared(MAX_flt);
	ATestProp* Airship = Scene.Prop();
	Airship->SetNetCullDistanceSquared(FMath::Square(60000.0f));
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	EXPECT(Scene.Holders(Moon, 20) == "both" && Scene.Holders(Airship) == "near");
	Airship->SetActorLocation({FGraphScene::FarCm, 0, 0});
	EXPECT(Scene.Holders(Airship, 20) == "far");
}

TEST(AfterAFailureANewRateLeavesAnActorInItsCells)
{
	FGraphScene Scene;
	ATestProp* Wall = Scene.Prop(14000);
	Wall->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	Scene.Session.Tick(20);
	Wall->SetNetCullDistanceSquared(FMath::Square(40000.0f));
	Wall->SetNetUpdateFrequency(30);
	const FStandInClient& Late = Scene.Session.Join();
	Scene.Session.Tick(10);
	EXPECT(Late.Find(Wall));
	Wall->Destroy();
	StandInTest::CollectGarbage();
	Scene.Session.Join();
	Scene.Session.Tick(10);
	EXPECT_LOGGED(": Warning: ", 0);
}

TEST(AFailureInTheMiddleOfASendRestoresClassSettingsAndTimeouts)
{
	FGraphScene Scene;
	ATestProp* Trigger = Scene.Prop();
	ATestProp* Leaver = Scene.Prop();
	Scene.Session.Tick(5);
	// It leaves in the frame of the failure, so only a restored timeout can close its channel.
	Trigger->BeforeSend = [&]
	{
		Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
		Leaver->SetActorLocation({50000, 0, 0});
	};
	EXPECT(Scene.Holders(Leaver, 12) == "nobody" && Scene.Holders(Trigger) == "near");
	EXPECT_LOGGED("Error: The replication core failed", 1);
}
#endif
