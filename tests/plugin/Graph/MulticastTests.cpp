// Who hears a call: the graph must agree with the default driver.

#include "Graph/HostGraphs.h"
#include "Support/DriverScene.h"

static void ExpectOwnArgumentsAroundADisconnect(FGraphScene& Scene)
{
	ATestProp* Radio = Scene.Prop(FGraphScene::FarCm);
	Scene.Session.Tick(5);
	Scene.Near.GetConnection()->Close();
	Radio->Play(3);
	Radio->Play(7);
	Scene.Session.Tick(5);
	Radio->Play(0);
	Scene.Session.Tick(2);
	const TArray<int32>& Tunes = Scene.Far.Find(Radio)->Tunes;
	EXPECT(Tunes.Num() == 3 && Tunes[0] == 3 && Tunes[1] == 7 && Tunes[2] == 0);
}

TEST(MulticastsAroundADisconnectKeepTheirOwnArguments)
{
	UnderBothDrivers([](FGraphScene& Scene) { ExpectOwnArgumentsAroundADisconnect(Scene); });
	FGraphScene Hosted({}, {.GraphClass = UTestOwnGraph::StaticClass()});
	ExpectOwnArgumentsAroundADisconnect(Hosted);
}

TEST(AMulticastWhileAClientLoadsTheMapCostsItOnlyThatCall)
{
	ATestProp* Director = nullptr;
	const auto LoadMap = [&](FStandInSession& Session)
	{ Director = Session.Place<ATestProp>({}, NAME_None, [](ATestProp& Prop) { Prop.bAlwaysRelevant = true; }); };
	UnderBothDrivers(
		[&](FGraphScene& Scene)
		{
			Scene.Far.SetLink({.OneWayLatencySeconds = 0.2});
			Scene.Session.TravelSeamlessly();
			Scene.Session.Tick();
			Director->Bang();
			Scene.Session.Tick(30);
			Director->Value = 1;
			Director->Play(2);
			Scene.Session.Tick(30);
			EXPECT(Scene.Far.Find(Director)->Value == 1 && Scene.Far.Find(Director)->Tunes.Num() == 1);
		},
		{.LoadMap = LoadMap});
}

TEST(NoReliableMulticastIsLostAsAnActorGoesDormant)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05});
			ATestProp* Door = Scene.Prop();
			Door->SetNetDormancy(DORM_DormantAll);
			// Some of these gaps end while the channel is closing.
			for (int32 GapFrames = 1; GapFrames <= 14; ++GapFrames)
			{
				Scene.Session.Tick(GapFrames);
				Door->Bang();
			}
			Scene.Session.Tick(30);
			EXPECT_EQ(Scene.Near.Find(Door)->CallsHeard, 14);
			EXPECT(!Scene.Near.GetConnection()->FindActorChannelRef(Door));
		});
}

TEST(AWavesReliableMulticastsAllArrive)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			TArray<ATestZombie*> Wave;
			for (int32 Index = 0; Index < 40; ++Index)
			{
				Wave.Add_GetRef(Scene.Zombie())->Roar();
			}
			Scene.Session.Tick(RelevantTimeoutFrames);
			for (const ATestZombie* Zombie : Wave)
			{
				EXPECT(Scene.Holders(Zombie, 0) == "near" && Scene.Near.Find(Zombie)->Roars == 1);
			}
		});
}

/** Spawns a prop whose class does this in its BeginPlay, which is before the engine adds it to the graph. */
static ATestProp* SpawnWithBeginPlay(FGraphScene& Scene, bool bIsOwnerOnly, TFunction<void(ATestProp&)> BeginPlay)
{
	static int32 Count = 0;
	const FString Path = FString::Printf(TEXT("/Game/Eager%d.Eager%d_C"), Count, Count);
	++Count;
	StandInTest::DeclareBlueprint(Path, ATestProp::StaticClass(),
		[=](UObject& Object)
		{
			static_cast<ATestProp&>(Object).bOnlyRelevantToOwner = bIsOwnerOnly;
			static_cast<ATestProp&>(Object).OnBeginPlay = BeginPlay;
		});
	FActorSpawnParameters Parameters;
	Parameters.Owner = bIsOwnerOnly ? Scene.Far.GetController() : nullptr;
	const FTransform Origin;
	return CastChecked<ATestProp>(Scene.Session.GetWorld()->SpawnActor(StandInTest::LoadBlueprint(Path), &Origin, Parameters));
}

TEST(AnOwnerOnlyMulticastInBeginPlayReachesTheOwnerAlone)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			// It stands exactly where the other player looks from.
			const ATestProp* Secret = SpawnWithBeginPlay(Scene, true, [](ATestProp& Prop) { Prop.Bang(); });
			REQUIRE(Scene.Holders(Secret) == "far");
			EXPECT_EQ(Scene.Far.Find(Secret)->CallsHeard, 1);
			EXPECT_EQ(Scene.Near.GetTraffic(Secret).Sends, 0);
		});
}

TEST(ATeamChosenInBeginPlayBindsAMulticastMadeThere)
{
	FGraphScene Scene;
	Scene.Node().SetConnectionTeams(Scene.Far.GetController(), {1});
	const ATestProp* Order = SpawnWithBeginPlay(Scene, false,
		[&](ATestProp& Prop)
		{
			Scene.Node().SetActorTeam(&Prop, 1);
			Prop.Bang();
		});
	REQUIRE(Scene.Holders(Order) == "far");
	EXPECT_EQ(Scene.Far.Find(Order)->CallsHeard, 1);
	EXPECT_EQ(Scene.Near.GetTraffic(Order).Sends, 0);
}

TEST(APlayerWhoReturnsDoesNotSeeAnOldExplosion)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Trap = Scene.Session.Place<ATestProp>({1000, 0, 0});
			Scene.Session.Tick(5);
			Scene.Near.GetPawn()->SetActorLocation({-50000, 0, 0});
			Scene.Session.Tick(RelevantTimeoutFrames);
			Trap->Fizz();
			Scene.Near.GetPawn()->SetActorLocation({0, 0, 0});
			Scene.Session.Tick(10);
			EXPECT_EQ(Scene.Near.Find(Trap)->CallsHeard, 0);
		});
}

TEST(APlacedActorThatWasNeverFlushedCallsThoseItIsRelevantTo)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Bell = Scene.Session.Place<ATestProp>({}, NAME_None, [](ATestProp& Prop) { Prop.NetDormancy = DORM_Initial; });
			Bell->Foe = Scene.Near.GetController();
			Bell->Friend = Scene.Far.GetController();
			Bell->Bang();
			Scene.Session.Tick(2);
			EXPECT_EQ(Scene.Near.Find(Bell)->CallsHeard, 0);
			EXPECT_EQ(Scene.Far.Find(Bell)->CallsHeard, 1);
		});
}

TEST(AMulticastMadeInsideAnotherHasItsOwnListeners)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Echo = Scene.Prop(FGraphScene::FarCm);
			Scene.Session.Tick(2);
			ATestProp* Shout = Scene.Prop();
			bool bHasEchoed = false;
			Shout->BeforeSend = [&] { std::exchange(bHasEchoed, true) ? void() : Echo->Bang(); };
			Shout->Bang();
			REQUIRE(Scene.Holders(Shout) == "near");
			EXPECT_EQ(Scene.Far.Find(Echo)->CallsHeard, 1);
			Shout->BeforeSend = nullptr;
		});
}
