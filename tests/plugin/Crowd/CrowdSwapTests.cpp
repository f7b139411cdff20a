#include "Animation/AnimInstance.h"
#include "Crowd/CrowdScene.h"
#include "Support/TestProp.h"
#include "ZombieReplicationLibrary.h"

TEST(ARecordGetsAnActorAndGivesItUpAndIsShownOnceThroughout)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, {}, {.OneWayLatencySeconds = 0.05});
		const ATestCrowdListener& OnServer = ATestCrowdListener::In(Scene.Session.GetWorld());
		const ATestCrowdListener& OnClient = ATestCrowdListener::In(Scene.Client.GetWorld());
		const FZombieCrowdHandle Zombie = Scene.Spawn(3200);
		Scene.Put(Zombie, 3200, {-600, 0, 0});
		Scene.Play(20);
		EXPECT_EQ(FindInstances(Scene.Client.GetWorld()).Num(), 1);
		int32 Swaps = 0;
		const auto Watch = [&](int32 Frames)
		{
			for (int32 Frame = 0; Frame < Frames; ++Frame)
			{
				const FZombieCrowdPose Before = FindPose(Scene.Client.GetWorld(), Zombie);
				Scene.Play(1);
				REQUIRE(Scene.CountShown() == 1);
				if (FindPose(Scene.Client.GetWorld(), Zombie).bHasActor != Before.bHasActor)
				{
					const AActor* Shown = CrowdOf(Scene.Client.GetWorld()).FindActor(Zombie);
					const double XCm = Shown ? Shown->GetActorLocation().X : FindInstances(Scene.Client.GetWorld())[0].X;
					EXPECT_BETWEEN(XCm - Before.Location.X - Before.Velocity.X / 30, -2, 2);
					++Swaps;
				}
			}
		};
		Watch(30);
		ATestZombie* Actor = Cast<ATestZombie>(Scene.Crowd().FindActor(Zombie));
		const ATestZombie* Copy = Scene.Client.Find(Actor);
		REQUIRE(Copy && Scene.Crowd().FindZombie(Actor) == Zombie && CrowdOf(Scene.Client.GetWorld()).FindActor(Zombie) == Copy);
		EXPECT(Actor->GetVelocity().Equals({-600, 0, 0}) && Copy->LOD->IsMovementStreamed());
		EXPECT(FindInstances(Scene.Client.GetWorld()).IsEmpty());
		EXPECT_BETWEEN(Copy->GetActorLocation().X - Actor->GetActorLocation().X, 0, 80);

		Actor->Walk({900, 0, 0});
		Watch(70);
		EXPECT(Swaps == 2 && Actor->LOD->IsParked() && !Scene.Crowd().FindActor(Zombie));
		EXPECT(FindPose(Scene.Client.GetWorld(), Zombie).Velocity.Equals({900, 0, 0}, 20));
		EXPECT_EQ(FindInstances(Scene.Client.GetWorld()).Num(), 1);
		EXPECT(OnServer.Stories[Zombie] == "entered got losing " && OnClient.Stories[Zombie] == "entered ");
		EXPECT(FindCrowdComponents(Scene.Session.GetWorld()).IsEmpty());
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(ASwapCarriesHealthAndHeadingAndStandsTheActorOnTheFloor)
{
	FCrowdScene Scene;
	Scene.Kind->ActorClass = ATestWaveZombie::StaticClass();
	Scene.Session.GetWorld()->StandInFloors.Add({{0, -500, -100}, {10000, 500, 30}});
	const FZombieCrowdHandle Zombie = Scene.Crowd().SpawnZombie(Scene.Kind, {9000, 0, FCrowdScene::HeightCm}, 70);
	EXPECT(!Scene.Crowd().DamageZombie(Zombie, 30));
	Scene.Crowd().SetGameBits(Zombie, -2);
	ATestWaveZombie* Actor = Cast<ATestWaveZombie>(Scene.Crowd().DemandActor(Zombie));
	REQUIRE(Actor && Actor->GetAI());
	EXPECT(Actor->GetActorLocation().Equals({9000, 0, 120.15}, 0.01) && Actor->GetActorRotation().Yaw == 70);
	EXPECT_EQ(Actor->GetZombieStatus()->GetHealth(), 70);
	Actor->GetZombieStatus()->SetHealth(50);
	Scene.Crowd().DamageZombie(Zombie, 10);
	EXPECT_EQ(Actor->GetZombieStatus()->GetHealth(), 40);
	Actor->GetZombieStatus()->SetHealth(25);
	Actor->GetCharacterMovement()->Velocity = {100, 0, 0};
	Scene.Session.Tick(75);
	EXPECT(!Scene.Crowd().FindActor(Zombie) && Scene.Crowd().GetHealth(Zombie) == 25 && Scene.Crowd().GetGameBits(Zombie) == -2);
	// Nothing moves it now.
	EXPECT(FindPose(Scene.Client.GetWorld(), Zombie).Velocity.IsZero());

	const FZombieCrowdHandle Next = Scene.Spawn(-9000);
	EXPECT(Scene.Crowd().DemandActor(Next) == Actor && Actor->GetZombieStatus()->GetHealth() == 100);
	EXPECT(Actor->GetActorLocation().Equals({-9000, 0, FCrowdScene::HeightCm}));
	EXPECT_EQ(CountComplaints(), StandInTest::CountLogLines("Animation Budget"));
}

TEST(ABusyOrPinnedZombieKeepsItsActor)
{
	FCrowdScene Scene(ECrowdSystem::OurGraph, "CrowdLeastActorS=0.1");
	Scene.Kind->ActorClass = ATestWaveZombie::StaticClass();
	TArray<FZombieCrowdHandle> Zombies;
	TArray<ATestWaveZombie*> Actors;
	for (int32 Index = 0; Index < 5; ++Index)
	{
		Actors.Add(CastChecked<ATestWaveZombie>(Scene.Crowd().DemandActor(Zombies.Add_GetRef(Scene.Spawn(6000, 100 * Index)))));
	}
	Actors[0]->GetZombieLOD()->SetAttacking(true);
	Actors[1]->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Actors[2]->GetAnimation()->Montage_Play(FTestAssets::Get().Groans[0]);
	Scene.Crowd().SetPinned(Zombies[3], true);
	Scene.Play(20);
	EXPECT(Scene.Crowd().CountActors() == 4 && !Scene.Crowd().FindActor(Zombies[4]));
	Actors[0]->GetZombieLOD()->SetAttacking(false);
	Actors[1]->GetCharacterMovement()->SetMovementMode(MOVE_Walking);
	Scene.Crowd().SetPinned(Zombies[3], false);
	Scene.Play(25);
	EXPECT_EQ(Scene.Crowd().CountActors(), 0);

	Scene.Crowd().AddAnchor(Scene.Session.Spawn<ACharacter>({6000, 0, 0}));
	Scene.Play(2);
	EXPECT_EQ(Scene.Crowd().CountActors(), 5);
}

TEST(ADeathWithAnActorLeavesOneCorpseAndThenFreesTheActor)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, "CrowdCorpseActorS=1");
		Scene.Kind->ActorClass = ATestWaveZombie::StaticClass();
		Scene.Kind->Death = {40, 60};
		const ATestCrowdListener& OnServer = ATestCrowdListener::In(Scene.Session.GetWorld());
		const ATestCrowdListener& OnClient = ATestCrowdListener::In(Scene.Client.GetWorld());
		const FZombieCrowdHandle Zombies[] = {Scene.Spawn(1000), Scene.Spawn(1200), Scene.Spawn(6000)};
		Scene.Play(15);
		const auto StatusOf = [](AActor* Actor) { return CastChecked<ATestWaveZombie>(Actor)->GetZombieStatus(); };
		EXPECT(Scene.Crowd().DamageZombie(Zombies[0], 100) && StatusOf(Scene.Crowd().FindActor(Zombies[0]))->IsDead());
		StatusOf(Scene.Crowd().FindActor(Zombies[1]))->SetDead(true);
		StatusOf(Scene.Crowd().DemandActor(Zombies[2]))->SetDead(true);
		for (int32 Frame = 0; Frame < 25; ++Frame)
		{
			Scene.Play(1);
			EXPECT_EQ(Scene.CountShown(), 3);
		}
		EXPECT(Scene.Crowd().CountZombies() == 0 && Scene.Crowd().CountActors() == 3 && !Scene.Crowd().KillZombie(Zombies[0]));
		for (const FZombieCrowdHandle& Zombie : Zombies)
		{
			EXPECT(StatusOf(Scene.Client.Find(Scene.Crowd().FindActor(Zombie)))->IsDead());
		}
		Scene.Play(15);
		EXPECT(Scene.Crowd().CountActors() == 0 && Scene.CountShown() == 0);
		for (const FZombieCrowdHandle& Zombie : Zombies)
		{
			EXPECT(OnServer.Stories[Zombie].EndsWith(" died left:died ") && OnClient.Stories[Zombie] == "entered died left:died ");
		}
	}
	EXPECT_EQ(CountComplaints(), StandInTest::CountLogLines("Animation Budget"));
}

TEST(DestroyingOrParkingAnActorRemovesItsZombie)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System);
		const ATestCrowdListener& OnClient = ATestCrowdListener::In(Scene.Client.GetWorld());
		const FZombieCrowdHandle Zombies[] = {Scene.Spawn(1000), Scene.Spawn(1200), Scene.Spawn(1400), Scene.Spawn(1600)};
		Scene.Play(15);
		const auto ActorOf = [&](int32 Index) { return CastChecked<ATestZombie>(Scene.Crowd().FindActor(Zombies[Index])); };
		ATestZombie* Parked = ActorOf(1);
		ATestZombie* Taken = ActorOf(2);
		ActorOf(0)->Destroy();
		Parked->LOD->Park();
		Taken->LOD->Unpark({500, 0, 0}, FRotator::ZeroRotator);
		EXPECT(!Scene.Crowd().FindActor(Zombies[1]) && !Scene.Crowd().FindZombie(Taken).IsSet());
		Scene.Play(1);
		Scene.Crowd().RemoveZombie(Zombies[3]);
		Scene.Play(10);
		EXPECT(Scene.Crowd().CountZombies() == 0 && Scene.Crowd().CountActors() == 0 && Scene.CountShown() == 1);
		EXPECT(Scene.Client.Find(Taken)->GetActorLocation().Equals({500, 0, 0}, 2));
		for (const FZombieCrowdHandle& Zombie : Zombies)
		{
			EXPECT(OnClient.Stories[Zombie] == "entered left:removed ");
		}
		EXPECT(Scene.Crowd().DemandActor(Scene.Spawn(9000)) == Parked);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(ACopyThatLingersIsNotLeftStandingWhenItsActorIsReusedFarAway)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System);
		const FZombieCrowdHandle First = Scene.Spawn(1000);
		Scene.Play(15);
		const AActor* Actor = Scene.Crowd().FindActor(First);
		Scene.Crowd().RemoveZombie(First);
		REQUIRE(Scene.Crowd().DemandActor(Scene.Spawn(90000)) == Actor);
		Scene.Play(15);
		const AActor* Copy = Scene.Client.Find(Actor);
		EXPECT(!Copy || (Copy->IsHidden() && !Copy->GetActorEnableCollision()));
	}
}

TEST(AFarPlayerSeesAZombieWhoseActorIsHiddenOrMovedByTheEngine)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, "bInvisibleMesh=False");
		const FZombieCrowdHandle Zombie = Scene.Spawn(12000);
		Scene.Play(15);
		Scene.Crowd().SetPinned(Zombie, true);
		ATestZombie* Actor = CastChecked<ATestZombie>(Scene.Crowd().DemandActor(Zombie));
		Actor->Walk({-1500, 0, 0});
		for (int32 Frame = 0; Frame < 90; ++Frame)
		{
			Actor->LOD->SetAllowsStreaming(Frame / 20 % 2 != 0);
			Scene.Play(1);
			EXPECT_EQ(Scene.CountShown(), 1);
		}
		EXPECT(FindInstances(Scene.Client.GetWorld()).IsEmpty());
		EXPECT_BETWEEN(FVector::Dist(Scene.Client.Find(Actor)->GetActorLocation(), Actor->GetActorLocation()), 0, 60);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AClassWithNoLODComponentIsGivenOneOnEveryMachine)
{
	FCrowdScene Scene;
	Scene.Kind->ActorClass = ACharacter::StaticClass();
	const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
	Scene.Play(15);
	const AActor* Copy = Scene.Client.Find(Scene.Crowd().FindActor(Zombie));
	Scene.Crowd().RemoveZombie(Zombie);
	Scene.Play(3);
	EXPECT(Copy && Copy->IsHidden() && !Copy->GetActorEnableCollision());
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(EventsMayMakeAnyCall)
{
	for (const ECrowdSystem System : {ECrowdSystem::DefaultDriver, ECrowdSystem::OurGraph})
	{
		FCrowdScene Scene(System, "CrowdLeastActorS=0\nCrowdCorpseActorS=0.1\nCrowdMaxActors=12", {}, NM_ListenServer);
		Scene.Kind->ActorClass = ATestWaveZombie::StaticClass();
		UZombieCrowdSubsystem& Crowd = Scene.Crowd();
		ATestCrowdListener& Listener = ATestCrowdListener::In(Scene.Session.GetWorld());
		TArray<FZombieCrowdHandle> Zombies = Crowd.SpawnWave(Scene.Kind, 30, {0, 0, FCrowdScene::HeightCm}, 5000);
		int32 Depth = 0;
		const auto Meddle = [&](FZombieCrowdHandle Subject)
		{
			const TGuardValue<int32> Guard(Depth, Depth + 1);
			const FZombieCrowdHandle Zombie = FMath::RandRange(0, 1) ? Subject : Zombies.Last(FMath::RandRange(0, 29));
			ATestWaveZombie* Actor = Cast<ATestWaveZombie>(Crowd.FindActor(Zombie));
			const TFunction<void()> Deeds[] = {[&] { Crowd.KillZombie(Zombie); }, [&] { Crowd.RemoveZombie(Zombie); },
				[&] { Crowd.DemandActor(Zombie); }, [&] { Crowd.DamageZombie(Zombie, 40); }, [&] { Scene.Put(Zombie, 6000); },
				[&] { Actor && Actor->Destroy(); }, [&] { Actor && Actor->GetZombieLOD()->Park(); },
				[&] { Actor ? Actor->GetZombieStatus()->SetDead(true) : void(); }, [&] { Crowd.OverlapZombies({0, 0, 0}, 5000); }};
			if (Depth < 4 && FMath::RandRange(0, 2) > 0)
			{
				Deeds[FMath::RandRange(0, UE_ARRAY_COUNT(Deeds) - 1)]();
			}
		};
		Listener.OnEvent = [&](const FString&, FZombieCrowdHandle Zombie) { Meddle(Zombie); };
		for (int32 Frame = 0; Frame < 100; ++Frame)
		{
			Zombies.Add(Scene.Spawn(FMath::FRandRange(500, 4000)));
			Meddle(Zombies.Last());
			Scene.Play(1);
			EXPECT_BETWEEN(Crowd.CountActors(), 0, 12);
		}
		Listener.OnEvent = nullptr;
		Scene.Play(30);
		EXPECT(Crowd.CountZombies() > 0 && Listener.Present.Num() == Crowd.CountZombies());
		EXPECT_EQ(Scene.CountShown(), Crowd.CountZombies());
		for (const auto& Pair : Listener.Stories)
		{
			EXPECT_EQ(Pair.Value.Contains("left:died"), (" " + Pair.Value).Contains(" died "));
		}
	}
	EXPECT_EQ(StandInTest::CountLogLines(": Error: "), 0);
}

TEST(OfTwoActorsThatClaimOneZombieAClientShowsTheLater)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, "CrowdLeastActorS=0");
		const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
		Scene.Play(15);
		ATestZombie* First = CastChecked<ATestZombie>(Scene.Crowd().FindActor(Zombie));
		// The news that the first has gone is lost, and is sent again only after the second has arrived.
		Scene.Client.SetLink({.OneWayLatencySeconds = 0.15, .Loss = 1});
		First->SetActorLocation({3600, 0, FCrowdScene::HeightCm});
		Scene.Play(1);
		REQUIRE(First->LOD->IsParked());
		First->Destroy();
		Scene.Play(1);
		Scene.Client.SetLink({.OneWayLatencySeconds = 0.15});
		Scene.Crowd().SetPinned(Zombie, true);
		const AActor* Second = Scene.Crowd().DemandActor(Zombie);
		int32 FramesWithBoth = 0;
		for (int32 Frame = 0; Frame < 30; ++Frame)
		{
			Scene.Play(1);
			EXPECT_EQ(Scene.CountShown(), 1);
			FramesWithBoth += Scene.Client.Count<ATestZombie>() == 2;
		}
		EXPECT(FramesWithBoth > 0 && !Scene.Client.Find(Second)->IsHidden());
	}
}

TEST(WhatDependsOnAZombiesActorFollowsItThroughSwaps)
{
	FCrowdScene Scene(ECrowdSystem::OurGraph, "CrowdLeastActorS=0");
	const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
	Scene.Play(5);
	ATestZombie* Actor = CastChecked<ATestZombie>(Scene.Crowd().FindActor(Zombie));
	ATestProp* Axe = Scene.Session.Spawn<ATestProp>();
	UZombieReplicationLibrary::SetActorDependsOn(Axe, Actor);
	for (const double XCm : {1000, 6000, 1000})
	{
		Scene.Put(Zombie, XCm);
		Scene.Play(15);
		EXPECT(!!Scene.Client.Find(Axe) == (XCm == 1000) && !!Scene.Client.Find(Actor) == (XCm == 1000) && Scene.CountShown() == 1);
	}
	Actor->Roar();
	Actor->Groan();
	Scene.Play(3);
	EXPECT(Scene.Client.Find(Actor)->Roars == 1 && Scene.Client.Find(Actor)->Groans == 1);

	// What the game chose for the actor does not stay with the record.
	UZombieReplicationLibrary::SetActorVisibilityForPlayer(Actor, Scene.Client.GetController(), EZombieNetVisibility::Hidden);
	Scene.Play(5);
	EXPECT_EQ(Scene.CountShown(), 0);
	Scene.Put(Zombie, 6000);
	Scene.Play(5);
	EXPECT_EQ(Scene.CountShown(), 1);
	EXPECT_EQ(CountComplaints(), 0);
}
