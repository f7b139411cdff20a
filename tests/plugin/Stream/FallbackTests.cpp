#include "Engine/DemoNetDriver.h"
#include "HAL/IConsoleManager.h"
#include "Stream/StreamScene.h"
#include "Stream/StreamTestGraph.h"

TEST(SwitchingTheStreamOffAndOnNeverFreezesAZombie)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	for (const bool bIsOn : {false, true, false})
	{
		Scene.SwitchStream(bIsOn);
		for (int32 Frame = 0; Frame < 5; ++Frame)
		{
			Scene.Session.Tick();
			EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
		}
		EXPECT(bIsOn ? Scene.IsStreamed(Zombie, Scene.Near) : Scene.IsWithEngine(Zombie, Scene.Near));
	}
	EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Spawns, 1);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheStreamStaysOffWhenTheSettingsAreRefused)
{
	FStreamScene Scene(TEXT("ZombiesLod0DistanceCm=-1"));
	EXPECT(Scene.IsWithEngine(Scene.Walker(), Scene.Near));
}

TEST(TheEngineMovesZombiesWhileADemoDriverRecords)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	UDemoNetDriver* Demo = NewObject<UDemoNetDriver>();
	Demo->ClientConnections.Add(NewObject<UNetConnection>());
	Scene.Session.GetWorld()->SetDemoNetDriver(Demo);
	Scene.Session.Tick();
	EXPECT(Scene.IsWithEngine(Zombie, Scene.Near));
	EXPECT_LOGGED("a demo net driver records", 1);
	Scene.Session.GetWorld()->SetDemoNetDriver(nullptr);
	Scene.Session.Tick();
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
}

TEST(AClientOfAnotherFormatAffectsOnlyItself)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	UStreamTestGraph& Graph = *Scene.Session.GetGraph<UStreamTestGraph>();
	const FStandInClient& Old = Scene.Session.Join();
	ATestZombie* Zombie = Scene.Walker();
	CallStreamRelay(*Old.Find(Old.GetController()), "ClientReceive", Graph.Epoch, {200, 1, 2, 3});
	Scene.Session.Tick(2);
	Graph.LastMessages.Reset();
	const ATestZombie* Later = Scene.Walker(2000);
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
	EXPECT(!Graph.LastMessages.Contains(Old.GetController()));
	// It does not walk off through the walls.
	EXPECT_BETWEEN(Old.Find(Later)->GetActorLocation().X, 2000, 2020);
	EXPECT(Old.Find(Later)->GetVelocity().IsZero());
	EXPECT_LOGGED("the server writes format 200", 1);
	EXPECT_LOGGED("is sent no more of it", 1);
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 1);
}

TEST(BadAcknowledgementsAndMessagesAreIgnoredWithOneWarningEach)
{
	FStreamScene Scene(UStreamTestGraph::AsSetting());
	ATestZombie* Zombie = Scene.Walker();
	const uint8 Epoch = Scene.Session.GetGraph<UStreamTestGraph>()->Epoch;
	for (const int32 Length : {0, 1, 2, 261, 5000})
	{
		TArray<uint8> Bytes;
		// The first byte is the format's number.
		Bytes.Init(3, Length);
		CallStreamRelay(*Scene.Near.GetController(), "ServerAcknowledge", Epoch, Bytes);
		CallStreamRelay(*Scene.Near.Find(Scene.Near.GetController()), "ClientReceive", Epoch, Length == 261 ? TArray<uint8>() : Bytes);
	}
	// A refusal meant for an earlier world's stream says nothing of this one.
	CallStreamRelay(*Scene.Near.GetController(), "ServerDecline", Epoch - 1, {});
	EXPECT_LOGGED("A stream acknowledgement from", 1);
	EXPECT_LOGGED("A stream message is ignored", 1);
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 2);
	Scene.Session.Tick(2);
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
}

#if !UE_BUILD_SHIPPING
TEST(TheEngineMovesZombiesOnceTheServersCoreHasFailed)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	REQUIRE(Scene.Session.Exec(TEXT("ZombieOptimize.Abandon")));
	Scene.Session.Tick(5);
	EXPECT(Scene.IsWithEngine(Zombie, Scene.Near));
}

TEST(ADecoderThatFailsIsReplacedAndCatchesUp)
{
	FStreamScene Scene;
	const FStandInClient& Other = Scene.Session.Join();
	ATestZombie* Zombie = Scene.Walker();
	for (int32 Failure = 0; Failure < 3; ++Failure)
	{
		REQUIRE(IConsoleManager::Get().ProcessUserConsoleInput(TEXT("ZombieOptimize.Abandon"), *GLog, Scene.Near.GetWorld()));
		EXPECT(Scene.IsStreamed(Zombie, Other) && Scene.IsStreamed(Zombie, Scene.Near));
	}
	EXPECT_LOGGED("decoder failed and is replaced", 1);
	EXPECT_LOGGED("cannot decode", 0);
}
#endif
