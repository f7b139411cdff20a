#include "Diagnostics/DiagnosticsSupport.h"
#include "Graph/HostGraphs.h"

TEST(WhyHelpsWithAWrongName)
{
	FNamedScene Scene;
	const FString Name = Scene.Zombie()->GetName();
	Scene.Type("ZombieOptimize.Why");
	EXPECT_PRINTED("Name an actor");
	Scene.Type("ZombieOptimize.Why TestZomb");
	EXPECT_PRINTED("no actor named TestZomb. It has " + Name);
	Scene.Type("ZombieOptimize.Why " + Name + " Cy");
	EXPECT_PRINTED("No client is named Cy. There are: Ann, Bo Bold");
}

TEST(WhyAnswersUnderTheDefaultDriver)
{
	FNamedScene Scene("bEnableReplicationGraph=False");
	const FString Name = Scene.Zombie()->GetName();
	Scene.Session.Tick(5);
	Scene.Type("ZombieOptimize.Why " + Name);
	EXPECT_PRINTED(Name + ", for Ann. The client has it");
	EXPECT_PRINTED(Name + ", for Bo Bold. Not sent: it has no channel to this client. It is 990.0 m from the player's view target");
	EXPECT_EQ(StandInTest::CountLogLines("No replication graph is in use"), 2);
}

#if !UE_BUILD_SHIPPING
/** Asks about an actor, and returns the answer. */
static FString AskWhy(FNamedScene& Scene, const AActor* Actor, const FString& Player)
{
	Scene.Type("ZombieOptimize.Why " + Actor->GetName() + " " + Player);
	Scene.Session.Tick(2);
	EXPECT_EQ(StandInTest::CountLogLines(", for "), 1);
	return StandInTest::FindLogLine(", for ");
}

TEST(WhyGivesTheCoresWordsForEachConnection)
{
	FNamedScene Scene;
	const ATestZombie* Zombie = Scene.Zombie();
	EXPECT(AskWhy(Scene, Zombie, "ann").Contains("Sent: it is new to the client"));
	EXPECT(AskWhy(Scene, Zombie, "Bo Bold").Contains("Not sent: it is out of range by 840 m"));
	Scene.Far.AddSplitScreenPlayer({FGraphScene::FarCm, 0, 0})->PlayerState->SetPlayerName("Guest");
	EXPECT(AskWhy(Scene, Zombie, "Guest").Contains("for Bo Bold"));

	Scene.Type("ZombieOptimize.Why " + Zombie->GetName());
	Scene.Session.Tick(3);
	EXPECT_PRINTED("for Ann, in frame");
	EXPECT_PRINTED("for Bo Bold, in frame");
}

TEST(WhyNamesALevelThatIsNotLoaded)
{
	FNamedScene Scene;
	Scene.Session.AddStreamingLevel("Cellar", FBox({0, 0, -100}, {1000, 1000, 0}));
	const ATestProp* Door = Scene.Session.Place<ATestProp>({500, 0, 0}, "Cellar");
	const FString Answer = AskWhy(Scene, Door, "Ann");
	EXPECT(Answer.Contains("the client has not loaded its level") && Answer.EndsWith("Cellar."));
}

TEST(WhyAnswersForActorsThatTheCoreLacks)
{
	FNamedScene Scene("", {.GraphClass = UTestOwnGraph::StaticClass()});
	EXPECT(AskWhy(Scene, Scene.Session.Spawn<AActor>(), "Ann").EndsWith("Not sent: it does not replicate."));
	ATestProp* Prop = Scene.Prop();
	Scene.Session.Tick(6);
	const FString Absent = AskWhy(Scene, Prop, "Bo Bold");
	EXPECT(Absent.Contains("no channel to this client. It is 990.0 m") && Absent.EndsWith("up to the engine's nodes."));
	for (int32 Try = 0; Try < 6; ++Try)
	{
		const bool bWasSent = Scene.CountSends(Prop, 1) > 0;
		EXPECT(AskWhy(Scene, Prop, "Ann").Contains("Sent: it went in the last frame") == bWasSent);
	}
	Prop->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Tick(20);
	EXPECT(AskWhy(Scene, Prop, "Ann").Contains("it is dormant, and the client is up to date"));
	EXPECT(AskWhy(Scene, Scene.Zombie(), "Ann").Contains("Sent: it is new to the client"));
}

TEST(WhyOutlivesItsActorItsConnectionAndTheCore)
{
	FNamedScene Scene;
	ATestZombie* Doomed = Scene.Zombie();
	Scene.Type("ZombieOptimize.Why " + Doomed->GetName() + " Ann");
	Doomed->Destroy();
	StandInTest::CollectGarbage();
	Scene.Session.Tick(2);
	EXPECT_PRINTED("Not sent: it has been destroyed.");

	const FString Name = Scene.Zombie()->GetName();
	Scene.Type("ZombieOptimize.Why " + Name + " Bo Bold");
	Scene.Session.Leave(Scene.Far);
	Scene.Session.Tick(2);
	EXPECT_PRINTED("Not sent: the connection has closed.");

	Scene.Type("ZombieOptimize.Abandon");
	Scene.Session.Tick(5);
	Scene.Type("ZombieOptimize.Why " + Name);
	EXPECT_PRINTED("up to the engine's nodes");
}
#endif
