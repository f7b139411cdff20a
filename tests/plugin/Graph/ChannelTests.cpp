#include "Support/GraphScene.h"

/** A zombie that is out of view and sent once a second. */
static ATestZombie* SpawnSlowZombie(FGraphScene& Scene)
{
	ATestZombie* Zombie = Scene.Zombie(-12000);
	Scene.Session.Tick(40);
	EXPECT_BETWEEN(Scene.CountSends(Zombie, 90), 3, 4);
	return Zombie;
}

TEST(ASlowZombieIsNeverRespawnedBetweenSends)
{
	for (const char* Policy : {"GraphPolicy=Graded", "GraphPolicy=Adaptive"})
	{
		FGraphScene Scene(Policy);
		const ATestZombie* Zombie = SpawnSlowZombie(Scene);
		EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Spawns, 1);
		EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Destroys, 0);
	}
}

TEST(MulticastsOnAOneHertzZombieArriveInTheirFrame)
{
	for (const char* Policy : {"GraphPolicy=Graded", "GraphPolicy=Adaptive"})
	{
		FGraphScene Scene(Policy);
		ATestZombie* Zombie = SpawnSlowZombie(Scene);
		for (int32 Calls = 1; Calls <= 10; ++Calls)
		{
			Zombie->Groan();
			Zombie->Roar();
			Scene.Session.Tick();
			EXPECT_EQ(Scene.Near.Find(Zombie)->Groans, Calls);
			EXPECT_EQ(Scene.Near.Find(Zombie)->Roars, Calls);
		}
		EXPECT_EQ(Scene.Far.GetTraffic(Zombie).Spawns, 0);
	}
}

TEST(AMulticastRightAfterASpawnReachesOnlyThoseWhoShouldHaveTheActor)
{
	FGraphScene Scene;
	ATestProp* Grenade = Scene.Prop();
	Grenade->Bang();
	ATestProp* Secret = Scene.Prop();
	Secret->bOnlyRelevantToOwner = true;
	Secret->SetOwner(Scene.Far.GetController());
	Secret->Bang();
	ATestZombie* Zombie = Scene.Zombie();
	Zombie->Roar();
	REQUIRE(Scene.Holders(Grenade) == "near" && Scene.Holders(Secret) == "far" && Scene.Holders(Zombie) == "near");
	EXPECT_EQ(Scene.Near.Find(Grenade)->CallsHeard, 1);
	EXPECT_EQ(Scene.Far.Find(Secret)->CallsHeard, 1);
	EXPECT_EQ(Scene.Near.GetTraffic(Secret).Spawns, 0);
	EXPECT_EQ(Scene.Near.Find(Zombie)->Roars, 1);
}

TEST(UnreliableMulticastsDoNotHurryAWavePastTheLimitOnEnters)
{
	FGraphScene Scene;
	for (int32 Index = 0; Index < 100; ++Index)
	{
		Scene.Zombie()->Groan();
	}
	Scene.Session.Tick();
	EXPECT_EQ(Scene.Near.Count<ATestZombie>(), 16);
}

TEST(AChannelThatACallOpenedDoesNotStayOpenForEver)
{
	FGraphScene Scene;
	ATestProp* Drone = Scene.Prop();
	Drone->SetOwner(Scene.Far.GetController());
	Scene.Node().SetActorRoute(Drone, EZombieNetRoute::Spatial);
	for (int32 Call = 0; Call < 5; ++Call)
	{
		Drone->Whisper();
		Scene.Session.Tick(30);
	}
	REQUIRE(Scene.Holders(Drone, 0) == "both");
	EXPECT_EQ(Scene.Far.Find(Drone)->CallsHeard, 5);
	EXPECT(Scene.Holders(Drone, 150) == "near");

	ATestProp* Rocket = Scene.Prop();
	Rocket->Bang();
	Rocket->SetActorLocation({50000, 0, 0});
	EXPECT(Scene.Holders(Rocket) == "near");
	EXPECT(Scene.Holders(Rocket, 150) == "nobody");
}

TEST(OnePlayersDisconnectDoesNotCostTheOthersAMulticast)
{
	FGraphScene Scene;
	ATestProp* Siren = Scene.Prop(FGraphScene::FarCm);
	Scene.Session.Tick(2);
	Scene.Near.GetConnection()->Close();
	Siren->Bang();
	Scene.Session.Tick(2);
	EXPECT_EQ(Scene.Far.Find(Siren)->CallsHeard, 1);
}

TEST(AForcedUpdateOfASlowZombieGoesAtOnce)
{
	FGraphScene Scene;
	ATestZombie* Zombie = SpawnSlowZombie(Scene);
	for (Zombie->Wounds = 1; Zombie->Wounds < 5; ++Zombie->Wounds)
	{
		Zombie->ForceNetUpdate();
		Scene.Session.Tick();
		EXPECT_EQ(Scene.Near.Find(Zombie)->Wounds, Zombie->Wounds);
	}
}

TEST(ADormantActorSettlesCostsNothingAndAnswersAFlush)
{
	FGraphScene Scene;
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.05});
	ATestProp* Door = Scene.Prop();
	Door->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Tick(30);
	EXPECT_EQ(Scene.CountSends(Door, 30), 0);
	REQUIRE(Scene.Near.Find(Door) && !Scene.Near.GetConnection()->FindActorChannelRef(Door));
	Door->FlushNetDormancy();
	Door->Value = 1;
	Scene.Session.Tick(30);
	EXPECT_EQ(Scene.Near.Find(Door)->Value, 1);
	Door->Bang();
	Scene.Session.Tick(30);
	EXPECT_EQ(Scene.Near.Find(Door)->CallsHeard, 1);
	EXPECT_EQ(Scene.CountSends(Door, 30), 0);
	Door->SetNetDormancy(DORM_Awake);
	EXPECT_EQ(Scene.CountSends(Door, 30), 30);
	EXPECT_EQ(Scene.Near.GetTraffic(Door).Spawns, 1);
}

TEST(OutOfRangeADormantBaseIsKeptAndADormantZombieIsNot)
{
	FGraphScene Scene;
	ATestProp* Wall = Scene.Prop();
	ATestProp* Ruin = Scene.Prop();
	ATestZombie* Sleeper = Scene.Zombie();
	for (AActor* Actor : std::initializer_list<AActor*>{Wall, Ruin, Sleeper})
	{
		Actor->SetNetDormancy(DORM_DormantAll);
	}
	Scene.Session.Tick(20);
	Scene.Near.GetPawn()->SetActorLocation({-50000, 0, 0});
	EXPECT(Scene.Holders(Wall) == "near" && Scene.Holders(Sleeper) == "nobody");

	Wall->FlushNetDormancy();
	Wall->Value = 2;
	Ruin->Destroy();
	EXPECT(Scene.Holders(Ruin) == "nobody");
	EXPECT_EQ(Scene.Near.Find(Wall)->Value, 0);
	Scene.Near.GetPawn()->SetActorLocation({0, 0, 0});
	EXPECT(Scene.Holders(Sleeper) == "near");
	EXPECT_EQ(Scene.Near.Find(Wall)->Value, 2);
	EXPECT_EQ(Scene.Near.GetTraffic(Wall).Spawns, 1);
}

TEST(AKeptCopyGoesWhenItsActorIsWokenAndDestroyed)
{
	FGraphScene Scene;
	ATestProp* Wall = Scene.Prop();
	Wall->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Tick(20);
	Scene.Near.GetPawn()->SetActorLocation({-50000, 0, 0});
	REQUIRE(Scene.Holders(Wall) == "near");
	Wall->SetNetDormancy(DORM_Awake);
	Wall->Destroy();
	EXPECT(Scene.Holders(Wall) == "nobody");
}

TEST(AClassCanOptOutOfKeptCopies)
{
	FGraphScene Scene("+ClassRules=(ActorClass=\"/Script/PluginTests.TestProp\",bKeepDormantCopies=False)");
	ATestProp* Litter = Scene.Prop();
	Litter->SetNetDormancy(DORM_DormantAll);
	EXPECT(Scene.Holders(Litter, 20) == "near");
	Scene.Near.GetPawn()->SetActorLocation({-50000, 0, 0});
	EXPECT(Scene.Holders(Litter) == "nobody");
}

TEST(APlacedActorThatStartsDormantWaitsForItsFirstFlush)
{
	FGraphScene Scene;
	ATestProp* Chest = Scene.Session.Place<ATestProp>({1000, 0, 0}, NAME_None, [](ATestProp& Prop) { Prop.NetDormancy = DORM_Initial; });
	EXPECT_EQ(Scene.CountSends(Chest, 10), 0);
	Chest->FlushNetDormancy();
	Chest->Value = 3;
	Scene.Session.Tick(10);
	EXPECT_EQ(Scene.Near.Find(Chest)->Value, 3);
	EXPECT_EQ(Scene.CountSends(Chest, 10), 0);
}

TEST(PartialDormancyIsDecidedForEachConnection)
{
	FGraphScene Scene("+ClassRules=(ActorClass=\"/Script/PluginTests.TestProp\",Route=Always,bAskGetNetDormancy=True)");
	ATestProp* Prop = Scene.Prop();
	Prop->Favourite = Scene.Near.GetController();
	Prop->SetNetDormancy(DORM_DormantPartial);
	Scene.Session.Tick(10);
	Prop->Value = 1;
	EXPECT_EQ(Scene.CountSends(Prop, 10), 0);
	EXPECT_EQ(Scene.Far.Find(Prop)->Value, 1);
	Prop->Favourite = nullptr;
	EXPECT_EQ(Scene.CountSends(Prop, 10), 10);
	EXPECT_EQ(Scene.Near.Find(Prop)->Value, 1);
}

TEST(ATornOffZombieIsSentOnceMoreAwakeOrDormant)
{
	for (const ENetDormancy Dormancy : {DORM_Awake, DORM_DormantAll})
	{
		FGraphScene Scene;
		ATestZombie* Zombie = Scene.Zombie(-12000);
		Zombie->SetNetDormancy(Dormancy);
		Scene.Session.Tick(20);
		Zombie->TearOff();
		Zombie->TearOff();
		Zombie->Wounds = 9;
		EXPECT_EQ(Scene.CountSends(Zombie, 60), 1);
		Zombie->Destroy();
		REQUIRE(Scene.Holders(Zombie) == "near");
		EXPECT(Scene.Near.Find(Zombie)->GetTearOff() && Scene.Near.Find(Zombie)->Wounds == 9);
		EXPECT_EQ(CountComplaints(), 0);
	}
}

TEST(AnActorTornOffAfterItStoppedReplicatingLeavesTheNode)
{
	FGraphScene Scene;
	ATestProp* Corpse = Scene.Prop();
	Scene.Session.Tick(2);
	Corpse->SetReplicates(false);
	Corpse->TearOff();
	Corpse->Destroy();
	TArray<FActorRepListType> Actors;
	Scene.Node().GetAllActorsInNode_Debugging(Actors);
	REQUIRE(!Actors.Contains(Corpse));
	StandInTest::CollectGarbage();
	EXPECT(Scene.Holders(Scene.Prop()) == "near");
}

TEST(AnActorMayDestroyItselfAsItIsAboutToBeSent)
{
	FGraphScene Scene;
	for (const int32 FramesBefore : {0, 5})
	{
		ATestProp* Mine = Scene.Prop();
		Scene.Session.Tick(FramesBefore);
		Mine->BeforeSend = [Mine] { Mine->Destroy(); };
		Mine->ForceNetUpdate();
		Scene.Session.Tick(3);
		EXPECT_EQ(Scene.Near.Count<ATestProp>(), 0);
	}
}

TEST(AnActorThatIsWokenInTheMiddleOfAFrameKeepsItsChannel)
{
	FGraphScene Scene;
	ATestProp* Alarm = Scene.Prop(500);
	ATestProp* Sleeper = Scene.Prop(9000);
	Scene.Session.Tick(5);
	Sleeper->SetNetDormancy(DORM_DormantAll);
	Alarm->BeforeSend = [Sleeper] { Sleeper->SetNetDormancy(DORM_Awake); };
	Alarm->ForceNetUpdate();
	Scene.Session.Tick(10);
	Sleeper->Value = 3;
	Scene.Session.Tick(10);
	EXPECT_EQ(Scene.Near.Find(Sleeper)->Value, 3);
}

TEST(LostNewsOfADroppedCopyNeverDestroysTheNextOne)
{
	FGraphScene Scene;
	ATestZombie* Zombie = Scene.Zombie();
	Zombie->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Tick(20);
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 1});
	Scene.Near.GetPawn()->SetActorLocation({50000, 0, 0});
	Scene.Session.Tick(2);
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	Scene.Near.GetPawn()->SetActorLocation({0, 0, 0});
	EXPECT(Scene.Holders(Zombie, 30) == "near");
	EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Spawns, 2);
}

TEST(NewsOfADroppedCopyIsAwaitedThoughTheConnectionSkipsAFlush)
{
	for (int32 Phase = 0; Phase < 3; ++Phase)
	{
		FGraphScene Scene;
		Scene.Session.GetWorld()->GetNetDriver()->MaxNetTickRate = 12;
		ATestZombie* Zombie = Scene.Zombie();
		Zombie->SetNetDormancy(DORM_DormantAll);
		Scene.Session.Tick(60 + Phase);
		Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 1});
		Scene.Near.GetPawn()->SetActorLocation({50000, 0, 0});
		Scene.Session.Tick(3);
		Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
		Scene.Near.GetPawn()->SetActorLocation({0, 0, 0});
		EXPECT(Scene.Holders(Zombie, 60) == "near");
	}
}

TEST(AReplayHoldsWhatOnlyASplitScreenGuestIsNear)
{
	FGraphScene Scene;
	Scene.Near.AddSplitScreenPlayer({-50000, 0, 0});
	const FStandInClient& Replay = Scene.Session.JoinAsReplay();
	const ATestZombie* Zombie = Scene.Zombie(-51000);
	Scene.Session.Tick(10);
	EXPECT(Replay.GetTraffic(Zombie).Sends > 0);
}

TEST(GameCodeMayDestroySpawnAndForceInTheMiddleOfASend)
{
	FGraphScene Scene;
	TArray<ATestProp*> Victims;
	TArray<ATestProp*> Born;
	for (int32 Index = 0; Index < 20; ++Index)
	{
		Victims.Add(Scene.Prop());
	}
	Scene.Session.Tick(2);
	for (ATestProp* Victim : Victims)
	{
		Victim->BeforeSend = [&]
		{
			for (ATestProp* Other : Victims)
			{
				Other->Destroy();
				Born.Add_GetRef(Scene.Prop())->Bang();
				Born.Last()->ForceNetUpdate();
			}
		};
	}
	Scene.Session.Tick(3);
	EXPECT_EQ(Born.Num(), 20);
	EXPECT_EQ(Scene.Near.Count<ATestProp>(), 20);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(OnAFullLinkThePawnGoesEveryFrameAndNothingStarvesOrRespawns)
{
	FGraphScene Scene;
	TArray<ATestProp*> Props;
	for (int32 Index = 0; Index < 100; ++Index)
	{
		Props.Add(Scene.Prop(100.0 * Index));
	}
	Scene.Session.Tick(10);
	Scene.Near.SetLink({.BytesPerSecond = 6000});
	Scene.Session.Tick(2);
	Scene.Near.ResetTraffic();
	for (int32 Frame = 0; Frame < 150; ++Frame)
	{
		for (ATestProp* Prop : Props)
		{
			Prop->SetActorLocation(Prop->GetActorLocation() + FVector(0, 5, 0));
		}
		Scene.Session.Tick();
	}
	EXPECT_EQ(Scene.Near.GetTraffic(Scene.Near.GetPawn()).Sends, 150);
	EXPECT_EQ(Scene.Near.GetTraffic().SaturatedFrames, 150);
	EXPECT_BETWEEN(Scene.Near.GetTraffic().Bytes, 29000, 31000);
	EXPECT_EQ(Scene.Near.GetTraffic().Destroys, 0);
	for (const ATestProp* Prop : Props)
	{
		EXPECT_BETWEEN(Scene.Near.GetTraffic(Prop).Sends, 8, 20);
	}
}

TEST(AConnectionsOwnBudgetHolds)
{
	FGraphScene Scene;
	Scene.Node().SetConnectionBudget(Scene.Near.GetController(), {.MaxSendsPerFrame = 10, .MaxEntersPerFrame = 2});
	for (int32 Index = 0; Index < 40; ++Index)
	{
		Scene.Prop();
	}
	Scene.Near.ResetTraffic();
	Scene.Session.Tick(10);
	EXPECT_EQ(Scene.Near.Count<ATestProp>(), 20);
	EXPECT_BETWEEN(Scene.Near.GetTraffic().Sends, 90, 100);
}
