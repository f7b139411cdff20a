// Who has an actor: the graph must agree with the default driver.

#include "Support/DriverScene.h"

static void Conceal(AActor& Actor, bool bIsConcealed)
{
	Actor.SetActorHiddenInGame(bIsConcealed);
	Actor.SetActorEnableCollision(!bIsConcealed);
}

TEST(APlayerHasWhatItOwnsOrInstigatedAtAnyDistance)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Inventory = Scene.Prop();
			ATestProp* Rocket = Scene.Prop();
			ATestProp* Bought = Scene.Prop();
			Inventory->SetOwner(Scene.Far.GetPawn());
			Rocket->SetInstigator(Scene.Far.GetPawn());
			EXPECT(Scene.Holders(Inventory) == "both" && Scene.Holders(Rocket) == "both" && Scene.Holders(Bought) == "near");
			Bought->SetOwner(Scene.Far.GetController());
			EXPECT(Scene.Holders(Bought) == "both");
			Inventory->SetOwner(nullptr);
			EXPECT(Scene.Holders(Inventory, RelevantTimeoutFrames) == "near");
		});
}

TEST(ASpectatorHasWhatItsViewTargetOwns)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Pack = Scene.Prop();
			Pack->bOnlyRelevantToOwner = true;
			Pack->SetOwner(Scene.Near.GetPawn());
			EXPECT(Scene.Holders(Pack) == "near");
			Scene.Far.GetController()->SetViewTarget(Scene.Near.GetPawn());
			EXPECT(Scene.Holders(Pack, 3) == "both");
			Scene.Far.GetController()->SetViewTarget(nullptr);
			EXPECT(Scene.Holders(Pack, RelevantTimeoutFrames) == "near");
		});
}

TEST(APooledZombieLeavesNoCapsuleOnClientsAndIsBackAtOnce)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestZombie* Zombie = Scene.Zombie(300);
			REQUIRE(Scene.Holders(Zombie, 10) == "near");
			Conceal(*Zombie, true);
			Zombie->Wounds = 9;
			REQUIRE(Scene.Holders(Zombie, 45) == "near");
			EXPECT(Scene.Near.Find(Zombie)->IsHidden() && Scene.Near.Find(Zombie)->Wounds == 9);
			EXPECT(Scene.Holders(Zombie, RelevantTimeoutFrames) == "nobody");
			Conceal(*Zombie, false);
			EXPECT(Scene.Holders(Zombie, 4) == "near");
		});
}

TEST(APooledZombieGoesWhateverCullDistanceTheGameGaveIt)
{
	FGraphScene Scene(
		"+ClassRules=(ActorClass=\"/Script/PluginTests.TestZombie\",Settings=(bOverrideCullDistance=True,CullDistanceCm=40000))");
	ATestZombie* Zombie = Scene.Zombie(30000);
	EXPECT(Scene.Holders(Zombie, RelevantTimeoutFrames) == "near");
	Conceal(*Zombie, true);
	EXPECT(Scene.Holders(Zombie, RelevantTimeoutFrames) == "nobody");
}

TEST(APoolDoesNotHoldUpALateJoiner)
{
	FGraphScene Scene;
	for (int32 Index = 0; Index < 200; ++Index)
	{
		Conceal(*Scene.Zombie(100), true);
	}
	const ATestZombie* Live = Scene.Zombie(5000);
	EXPECT(Scene.Holders(Live) == "near");
	const FStandInClient& Late = Scene.Session.Join();
	Scene.Session.Tick(3);
	EXPECT(Late.Find(Live));
	EXPECT_EQ(Late.Count<ATestZombie>() + Scene.Near.Count<ATestZombie>(), 2);
}

TEST(AHostsPrivateActorGoesToNoClient)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestRootless* Private = Scene.Session.Spawn<ATestRootless>();
			Private->SetOwner(Scene.Session.GetHost());
			EXPECT(Scene.Holders(Private, 10) == "nobody");
		},
		{.NetMode = NM_ListenServer});
}

TEST(AnOverrideOfIsNetRelevantForHoldsBothWays)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Spy = Scene.Prop();
			Spy->Foe = Scene.Near.GetController();
			Spy->Bang();
			EXPECT(Scene.Holders(Spy, 60) == "nobody");
			EXPECT_EQ(Scene.Near.GetTraffic(Spy).Sends, 0);
			Spy->Foe = nullptr;
			EXPECT(Scene.Holders(Spy, 3) == "near");
			Spy->Friend = Scene.Far.GetController();
			EXPECT(Scene.Holders(Spy, 35) == "both");
			Spy->Foe = Scene.Near.GetController();
			EXPECT(Scene.Holders(Spy, RelevantTimeoutFrames) == "far");
		});
}

TEST(OneBossAmongAHordeIsAskedEverySecond)
{
	FGraphScene Scene;
	for (int32 Index = 0; Index < 1500; ++Index)
	{
		Scene.Session.Spawn<ATestRootless>();
	}
	ATestProp* Boss = Scene.Prop();
	REQUIRE(Scene.Holders(Boss) == "near");
	Boss->SetNetCullDistanceSquared(FMath::Square(200000.0f));
	EXPECT(Scene.Holders(Boss, 32) == "both");
}

TEST(ALaterCullDistanceApplies)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Boss = Scene.Prop();
			EXPECT(Scene.Holders(Boss) == "near");
			Boss->SetNetCullDistanceSquared(FMath::Square(200000.0f));
			Boss->ForceNetUpdate();
			EXPECT(Scene.Holders(Boss, 1) == "both");
			Boss->SetNetCullDistanceSquared(FMath::Square(500.0f));
			EXPECT(Scene.Holders(Boss, RelevantTimeoutFrames) == "nobody");
		});
}

TEST(ACullDistanceOfZeroLeavesAnActorToItsOwner)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Secret = Scene.Prop(0);
			Secret->SetNetCullDistanceSquared(0);
			Secret->SetOwner(Scene.Far.GetController());
			EXPECT(Scene.Holders(Secret) == "far");
		});
}

TEST(AGameCanSwitchOffRelevancyByDistance)
{
	StandInTest::AddConfig("[/Script/Engine.GameNetworkManager]\nbUseDistanceBasedRelevancy=False");
	UnderBothDrivers([](FGraphScene& Scene) { EXPECT(Scene.Holders(Scene.Prop()) == "both"); });
}

TEST(ACopyThatStaysOnTheClientIsToldWhyItLeft)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05});
			ATestProp* Pooled = Scene.Prop();
			ATestProp* Placed = Scene.Session.Place<ATestProp>({1000, 0, 0});
			Scene.Session.Tick(10);
			// The first try is lost.
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05, .Loss = 1});
			for (ATestProp* Pickup : {Pooled, Placed})
			{
				Pickup->SetActorHiddenInGame(true);
				Pickup->SetActorLocation({0, 0, -500000});
			}
			Pooled->SetNetDormancy(DORM_DormantAll);
			Scene.Session.Tick(2);
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05});
			Scene.Session.Tick(RelevantTimeoutFrames);
			for (const ATestProp* Pickup : {Pooled, Placed})
			{
				const ATestProp* Copy = Scene.Near.Find(Pickup);
				EXPECT(Copy && Copy->IsHidden() && Copy->GetActorLocation().Z == -500000);
				EXPECT_EQ(Scene.CountSends(Pickup, 60), 0);
			}
		});
}

TEST(APlacedActorThatTheGameHidesSendsNothingMore)
{
	FGraphScene Scene;
	ATestProp* Safe = Scene.Session.Place<ATestProp>({1000, 0, 0});
	Scene.Session.Tick(5);
	Scene.Node().SetActorVisibilityForConnection(Safe, Scene.Near.GetController(), EZombieNetVisibility::Hidden);
	Safe->Value = 1234;
	Safe->Bang();
	EXPECT_EQ(Scene.CountSends(Safe, 60), 0);
	EXPECT_EQ(Scene.Near.Find(Safe)->CallsHeard, 0);
}

TEST(ADormantTravellerIsSentAgainInTheNextMap)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Team = Scene.Prop();
			Team->Value = 5;
			Team->SetNetDormancy(DORM_DormantAll);
			Scene.Session.Tick(20);
			Scene.Session.TravelSeamlessly({Team});
			REQUIRE(Scene.Holders(Team, 20) == "near");
			EXPECT_EQ(Scene.Near.Find(Team)->Value, 5);
		});
}

TEST(AWokenActorThatLeftAtOnceComesBackWithItsFastArrays)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Pooled = Scene.Prop();
			Pooled->Loadout = 3;
			Pooled->SetNetDormancy(DORM_DormantAll);
			Scene.Session.Tick(20);
			Pooled->SetNetDormancy(DORM_Awake);
			Pooled->SetActorLocation({50000, 0, 0});
			Scene.Session.Tick(10);
			Pooled->SetActorLocation({1000, 0, 0});
			REQUIRE(Scene.Holders(Pooled) == "near");
			EXPECT_EQ(Scene.Near.Find(Pooled)->Loadout, 3);
		});
}

TEST(APartlyDormantActorIsSentAgainWhenItsLevelIsLoadedAgain)
{
	FGraphScene Scene("+ClassRules=(ActorClass=\"/Script/PluginTests.TestProp\",bAskGetNetDormancy=True)");
	Scene.Session.AddStreamingLevel("/Game/Cellar", FBox({5000, -500, 0}, {6000, 500, 0}));
	ATestProp* Door = Scene.Session.Place<ATestProp>({1000, 0, 0}, "/Game/Cellar");
	Door->Favourite = Scene.Near.GetController();
	Door->Value = 4;
	Door->SetNetDormancy(DORM_DormantPartial);
	for (const bool bIsLoaded : {true, false, true})
	{
		Scene.Near.SetLevelVisible("/Game/Cellar", bIsLoaded);
		Scene.Session.Tick(20);
	}
	EXPECT_EQ(Scene.Near.Find(Door)->Value, 4);
}

TEST(ATemporaryActorIsSentOnceAndThenLeftToTheClient)
{
	StandInTest::DeclareBlueprint(
		"/Game/Spark.Spark_C", ATestProp::StaticClass(), [](UObject& Object) { static_cast<AActor&>(Object).bNetTemporary = true; });
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Spark = Scene.Session.Spawn<ATestProp>({}, StandInTest::LoadBlueprint("/Game/Spark.Spark_C"));
			REQUIRE(Scene.Holders(Spark, 10) == "near");
			Scene.Near.Find(Spark)->Destroy(true);
			Spark->SetActorLocation({50000, 0, 0});
			Scene.Session.Tick(10);
			Spark->SetActorLocation({0, 0, 0});
			EXPECT(Scene.Holders(Spark, 10) == "nobody");
			EXPECT_EQ(Scene.Near.GetTraffic(Spark).Sends, 1);
		});
}

TEST(AFelledForestReachesALateJoinerWithoutFillingItsLink)
{
	for (const FName LevelName : {FName(), FName("/Game/Forest")})
	{
		FGraphScene Scene;
		Scene.Session.AddStreamingLevel("/Game/Forest", FBox({5000, -500, 0}, {6000, 500, 0}));
		for (int32 Index = 0; Index < 600; ++Index)
		{
			const auto StartDormant = [=](ATestProp& Tree) { Tree.NetDormancy = Index % 2 ? DORM_Initial : DORM_Awake; };
			Scene.Session.Place<ATestProp>({100.0 * Index, 0, 0}, LevelName, StartDormant)->Destroy();
		}
		FStandInClient& Late = Scene.Session.Join();
		Late.SetLevelVisible("/Game/Forest", true);
		for (int32 Frame = 0; Frame < 30; ++Frame)
		{
			Late.ResetTraffic();
			Scene.Session.Tick();
			// An idle link saves up two frames' worth.
			EXPECT_BETWEEN(Late.GetTraffic().Bytes, 0, 7000);
		}
		EXPECT_EQ(Late.Count<ATestProp>(), 0);
	}
}

TEST(AForestFelledOnTheNextMapIsPacedToo)
{
	FGraphScene Scene;
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	Scene.Session.TravelSeamlessly();
	for (int32 Index = 0; Index < 600; ++Index)
	{
		Scene.Session.Place<ATestProp>({100.0 * Index, 0, 0}, NAME_None, [](ATestProp& Tree) { Tree.NetDormancy = DORM_Initial; })
			->Destroy();
	}
	for (int32 Frame = 0; Frame < 60; ++Frame)
	{
		Scene.Near.ResetTraffic();
		Scene.Session.Tick();
		EXPECT_BETWEEN(Scene.Near.GetTraffic().Bytes, 0, 7000);
	}
	EXPECT_EQ(Scene.Near.Count<ATestProp>(), 0);
}

TEST(AFormerOwnerKeepsItsCopyForAWhileAndIsSentNothingMore)
{
	UnderBothDrivers(
		[](FGraphScene& Scene)
		{
			ATestProp* Key = Scene.Prop();
			Key->bOnlyRelevantToOwner = true;
			Key->SetOwner(Scene.Near.GetController());
			Scene.Session.Tick(10);
			Key->SetOwner(Scene.Far.GetController());
			Key->Value = 7;
			REQUIRE(Scene.Holders(Key, 30) == "both");
			Key->Bang();
			Scene.Session.Tick(2);
			EXPECT(Scene.Near.Find(Key)->Value == 0 && Scene.Near.Find(Key)->CallsHeard == 1);
			EXPECT(Scene.Holders(Key, RelevantTimeoutFrames) == "far");
		});
}
