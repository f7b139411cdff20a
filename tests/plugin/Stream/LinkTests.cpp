#include "Engine/DemoNetDriver.h"
#include "Stream/StreamScene.h"
#include "Stream/StreamTestGraph.h"

TEST(TheStreamRepairsLossAndABlackoutEvenForZombiesThatHaveStopped)
{
	FStreamScene Scene;
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 0.2f});
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 20; ++Index)
	{
		Zombies.Add(Scene.Zombie(2000, 100 * Index - 1000));
		Zombies.Last()->LOD->SetMarksChanges(true);
	}
	for (const float Loss : {0.2f, 1.0f})
	{
		Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = Loss});
		for (int32 Frame = 0; Frame < 150; ++Frame)
		{
			Zombies[Frame % 20]->Walk(FRotator(0, 360 * FMath::FRand(), 0).Vector() * 200);
			Scene.Session.Tick();
		}
		for (ATestZombie* Zombie : Zombies)
		{
			// Moving on a lossy link, a copy is about its latency behind. With no link it comes to rest.
			const ATestZombie* Copy = Scene.Near.Find(Zombie);
			REQUIRE(Copy);
			EXPECT(Loss < 1 ? Scene.MissCm(Zombie, Scene.Near) < 100 : Copy->GetVelocity().IsZero());
			Zombie->Walk(FVector::ZeroVector);
		}
		Scene.Session.Tick();
		Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 0.05f});
		Scene.Session.Tick(30);
		for (const ATestZombie* Zombie : Zombies)
		{
			EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
		}
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AZombieThatEntersAgainNeverShowsItsOldState)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	ATestZombie* Zombie = Scene.Walker();
	Zombie->SetActorLocation({50000, 0, 0});
	REQUIRE(Scene.Holders(Zombie, 30) == "nobody");
	Scene.Session.GetGraph<UStreamTestGraph>()->bDropsMessages = true;
	Zombie->SetActorLocation({5000, 0, 0});
	REQUIRE(Scene.Holders(Zombie, 5) == "near");
	EXPECT_BETWEEN(Scene.Near.Find(Zombie)->GetActorLocation().X, 5000, 5250);
	Scene.Session.GetGraph<UStreamTestGraph>()->bDropsMessages = false;
	Scene.Session.Tick(15);
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));

	// The same goes for one that stays on the client, and comes back to the stream.
	Zombie->LOD->Deactivate();
	Zombie->SetActorLocation({2000, 0, 0});
	Scene.Session.Tick(5);
	Scene.Session.GetGraph<UStreamTestGraph>()->bDropsMessages = true;
	Zombie->LOD->Activate();
	Scene.Session.Tick(5);
	EXPECT(Scene.Near.Find(Zombie)->LOD->IsMovementStreamed());
	EXPECT_BETWEEN(Scene.Near.Find(Zombie)->GetActorLocation().X, 1990, 2010);
}

TEST(ANewZombieWithADeadOnesIndexStartsInItsOwnPlace)
{
	FStreamScene Scene;
	for (int32 Round = 1; Round <= 6; ++Round)
	{
		ATestZombie* Zombie = Scene.Zombie(1000 * Round);
		for (int32 Frame = 0; Frame < 3; ++Frame)
		{
			Scene.Session.Tick();
			EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
		}
		Zombie->Destroy();
	}
}

TEST(LateJoinersSplitScreensAndListenServersGetTheStream)
{
	FStreamScene Scene({}, {.NetMode = NM_ListenServer});
	ATestZombie* Zombie = Scene.Walker();
	FStandInClient& Late = Scene.Session.Join();
	Scene.Far.AddSplitScreenPlayer({0, 0, 0});
	Scene.Session.Tick(10);
	EXPECT(Scene.IsStreamed(Zombie, Late) && Scene.IsStreamed(Zombie, Scene.Far));
	EXPECT(Zombie->GetCharacterMovement()->IsComponentTickEnabled());
	Scene.Session.Leave(Late);
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheStreamStartsAgainAfterSeamlessTravel)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	const UStreamTestGraph& Graph = *Scene.Session.GetGraph<UStreamTestGraph>();
	ATestZombie* Kept = Scene.Walker();
	for (int32 Frame = 0; Frame < 100; ++Frame)
	{
		Kept->Walk({Frame % 2 == 0 ? -200.0 : 200.0, 0, 0});
		Scene.Session.Tick();
	}
	Scene.Session.TravelSeamlessly({Kept});
	// A message from the old world arrives late. Those of the new one count from the start again, and must not seem older.
	const APlayerController* Controller = Scene.Near.GetController();
	CallStreamRelay(*Scene.Near.Find(Controller), "ClientReceive", Graph.Epoch, Graph.LastMessages[Controller]);
	ATestZombie* Fresh = Scene.Walker(2000);
	EXPECT(Scene.IsStreamed(Kept, Scene.Near) && Scene.IsStreamed(Fresh, Scene.Near));
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheStreamStaysInItsShareOfASlowLinkAndLosesNoCallToSaturation)
{
	FStreamScene Scene(TEXT("GraphZombieEntersPerFrame=0"));
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 150; ++Index)
	{
		Zombies.Add(Scene.Zombie(1000 + 10 * Index));
		Zombies.Last()->LOD->SetMarksChanges(true);
	}
	Scene.Session.Tick(20);
	Scene.Near.SetLink({.BytesPerSecond = 10000});
	Scene.Session.Tick(2);
	Scene.Near.ResetTraffic();
	for (int32 Frame = 0; Frame < 60; ++Frame)
	{
		for (ATestZombie* Zombie : Zombies)
		{
			Zombie->Walk(FRotator(0, 360 * FMath::FRand(), 0).Vector() * 400);
		}
		Scene.Session.Tick();
	}
	// The share is 7,000 bytes a second, and each call's own headers come on top.
	EXPECT_BETWEEN(Scene.Near.GetTraffic(Scene.Near.GetController()).Bytes / 2.0, 6000, 7000 + 30 * 13);
	EXPECT_EQ(Scene.Near.GetTraffic().RpcsDropped, 0);
	EXPECT_EQ(Scene.Near.GetTraffic().SaturatedFrames, 0);

	// Someone else fills the link for a second.
	for (ATestZombie* Zombie : Zombies)
	{
		Zombie->Walk(FVector::ZeroVector);
	}
	Scene.Near.GetConnection()->QueuedBits = 80000;
	Scene.Session.Tick(60);
	EXPECT_EQ(Scene.Near.GetTraffic().RpcsDropped, 0);
	for (const ATestZombie* Zombie : Zombies)
	{
		EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
	}
}

TEST(OtherActorsThatFillTheLinkLeaveRoomForTheStream)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	TArray<ATestProp*> Props;
	for (int32 Index = 0; Index < 200; ++Index)
	{
		Props.Add(Scene.Prop());
	}
	Scene.Session.Tick(10);
	Scene.Near.SetLink({.BytesPerSecond = 15000});
	Scene.Near.ResetTraffic();
	double WorstCm = 0;
	for (int32 Frame = 0; Frame < 90; ++Frame)
	{
		for (ATestProp* Prop : Props)
		{
			++Prop->Value;
			Prop->ForceNetUpdate();
		}
		Zombie->Walk(FRotator(0, 4 * Frame, 0).Vector() * 200);
		Scene.Session.Tick();
		WorstCm = FMath::Max(WorstCm, Scene.MissCm(Zombie, Scene.Near));
	}
	EXPECT_BETWEEN(WorstCm, 0, 15);
	EXPECT(Scene.Near.GetTraffic().SaturatedFrames > 80);
	EXPECT_EQ(Scene.Near.GetTraffic().RpcsDropped, 0);
	// What the stream does not use goes back to the props.
	EXPECT(Scene.Near.GetTraffic().Bytes > 39000);
	for (const ATestProp* Prop : Props)
	{
		REQUIRE(Scene.Near.Find(Prop) && Scene.Near.Find(Prop)->Value > 45);
	}
}

TEST(ABusyFrameSendsSeveralMessagesAtOnce)
{
	FStreamScene Scene(TEXT("GraphZombieEntersPerFrame=0"));
	Scene.Near.SetLink(FStandInLinkSettings::Unlimited());
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 500; ++Index)
	{
		Zombies.Add(Scene.Zombie(1000 + 2 * Index));
	}
	Scene.Session.Tick(3);
	Scene.Near.ResetTraffic();
	for (ATestZombie* Zombie : Zombies)
	{
		Zombie->SetActorLocation(Zombie->GetActorLocation() + FVector(2000, 1000 * FMath::FRand(), 0));
	}
	Scene.Session.Tick();
	EXPECT(Scene.Near.GetTraffic().RpcsReceived > 2);
	for (const ATestZombie* Zombie : Zombies)
	{
		REQUIRE(Scene.MissCm(Zombie, Scene.Near) < 10);
	}
}

TEST(AReplayShowsMovementWithoutAnsweringAndCanJumpBack)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	UStreamTestGraph& Graph = *Scene.Session.GetGraph<UStreamTestGraph>();
	const FStandInClient& Replay = Scene.Session.JoinAsReplay(true);
	UDemoNetDriver& Demo = *Replay.GetWorld()->GetDemoNetDriver();
	ATestZombie* Zombie = Scene.Walker();
	Zombie->Walk(FVector::ZeroVector);
	Zombie->SetActorLocation({3000, 0, 0});
	Scene.Session.Tick();
	const TArray<uint8> Early = Graph.LastMessages[Replay.GetController()];
	const float EarlySeconds = Demo.GetDemoCurrentTime();
	for (int32 Turn = 0; Turn < 2; ++Turn)
	{
		REQUIRE(Scene.IsStreamed(Zombie, Replay));
	}
	Demo.SetDemoCurrentTime(Demo.GetDemoCurrentTime() + 100);
	EXPECT(Scene.IsStreamed(Zombie, Replay));

	// The old decoder would take this for a duplicate.
	Graph.bDropsMessages = true;
	Demo.SetDemoCurrentTime(EarlySeconds);
	CallStreamRelay(*Replay.Find(Replay.GetController()), "ClientReceive", Graph.Epoch, Early);
	Scene.Session.Tick();
	EXPECT_BETWEEN(FVector::Dist(Replay.Find(Zombie)->GetActorLocation(), {3000, 0, 0}), 0, 5);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AReplayThatAClientRecordsHasItsZombiesMovement)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	ATestZombie* Behind = Scene.Walker(-5000);
	UDemoNetDriver* Demo = NewObject<UDemoNetDriver>();
	Demo->ClientConnections.Add(NewObject<UNetConnection>());
	Scene.Near.GetWorld()->SetDemoNetDriver(Demo);
	ATestZombie* Copy = Scene.Near.Find(Behind);
	for (int32 Frame = 0; Frame < 40; ++Frame)
	{
		Scene.Session.Tick();
		Copy->CallPreReplication(Demo);
		REQUIRE(Copy->IsReplicatingMovement() && Copy->LOD->IsMovementStreamed());
		EXPECT_BETWEEN(FVector::Dist(Copy->GetReplicatedMovement().Location, Behind->GetActorLocation()), 0, 60);
	}

	// Its playback has the zombie's ticket and no messages, and must leave the zombie to the engine.
	Scene.Session.GetGraph<UStreamTestGraph>()->bDropsMessages = true;
	const FStandInClient& Playback = Scene.Session.JoinAsReplay(true);
	Scene.Session.Tick(20);
	const ATestZombie* Played = Playback.Find(Behind);
	EXPECT(Played && Played->LOD->IsMovementStreamed() && Played->GetCharacterMovement()->IsComponentTickEnabled());
}

TEST(TheStreamAndTheActorsBothKeepGoingOnAVeryThinLink)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	Scene.Near.SetLink({.BytesPerSecond = 1800});
	Scene.Session.Tick(10);
	for (int32 Turn = 0; Turn < 4; ++Turn)
	{
		EXPECT_BETWEEN(Scene.Swerve(Zombie, Scene.Near), 0, 20);
	}
	const ATestZombie* Newcomer = Scene.Zombie(2000);
	Scene.Session.Tick(60);
	EXPECT(Scene.Near.Find(Newcomer));
}
