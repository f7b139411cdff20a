// These make the files that rust/cli/tests/game_recordings.rs replays.

#include "Diagnostics/DiagnosticsSupport.h"
#include "Example/HordeScene.h"

/** The example game, with a log of what its channels do in the form of `zopt replay --send-log`. */
struct FWatchedHorde : FHordeScene
{
	FWatchedHorde(const FString& Settings, const FStandInLinkSettings& Link)
		: FHordeScene(120, 2, Settings, Link)
	{
		Clients[0]->GetController()->PlayerState->SetPlayerName("Ann");
		Clients[1]->GetController()->PlayerState->SetPlayerName("Bo");
		Session.WatchChannels(
			[this](const UNetConnection& Connection, const AActor& Actor, EStandInChannelEvent Event)
			{
				const char* const Words[] = {"enter", "send", "leave"};
				Log.Appendf(TEXT("%u,%s,%s,%hs\n"), Session.GetGraph<UReplicationGraph>()->GetReplicationGraphFrame(),
					*Connection.PlayerController->PlayerState->GetPlayerName(), *Actor.GetName(), Words[uint8(Event)]);
			});
	}
	~FWatchedHorde() { Session.WatchChannels(nullptr); }

	/** Plays 45 frames, with a join, a spawn, a wound, a death, a hitch, and a player who leaves the horde behind. */
	void PlayEventfully()
	{
		Play(5);
		Clients.Add_GetRef(&Session.Join({.Link = FStandInLinkSettings::Unlimited()}))->GetController()->PlayerState->SetPlayerName("Cy");
		Play(15);
		AHordeZombie* Latecomer = Session.Spawn<AHordeZombie>({1000, 0, 100});
		Play(5);
		Latecomer->Wound();
		Session.Tick(1, 0.11f);
		Play(4);
		Latecomer->Destroy();
		Clients[1]->GetPawn()->SetActorLocation({16000, 0, 100});
		Play(15);
	}

	/** Waits for a recording, and puts the log beside it. */
	void Finish(const FString& Name) const
	{
		EXPECT(IsWholeRecording(AwaitRecording(Name + ".csv")));
		StandInMachine::WriteFile(InRecordingFolder(Name + ".log"), Log);
	}

	FString Log;
};

static void RecordHorde(const FString& Name, const FString& Settings, const FStandInLinkSettings& Link)
{
	FWatchedHorde Scene(Settings, Link);
	Scene.Play(20);
	Scene.Session.Exec(*("ZombieOptimize.Record " + Name));
	Scene.PlayEventfully();
	Scene.Session.Exec(*("ZombieOptimize.Why " + Scene.Horde()[7]->GetName() + " Ann"));
	Scene.Play(5);
	Scene.Session.Exec(*FString("ZombieOptimize.StopRecording"));
	Scene.Finish(Name);
	StandInMachine::WriteFile(InRecordingFolder(Name + ".why"), StandInTest::FindLogLine(", for Ann, in frame"));
}

LONG_TEST(ForReplayAGameFromItsMiddle)
{
	RecordHorde("middle", "", FStandInLinkSettings::Unlimited());
}

LONG_TEST(ForReplayAGameOnBadLinks)
{
	RecordHorde("starved", "GraphPolicy=Graded", {.OneWayLatencySeconds = 0.08, .Loss = 0.05f, .BytesPerSecond = 6000});
}

LONG_TEST(ForReplayAGameWithTheStreamOn)
{
	RecordHorde("streamed", "bStreamEnabled=True", {.OneWayLatencySeconds = 0.04, .Loss = 0.02f});
	EXPECT(StandInMachine::ReadFile(InRecordingFolder("streamed.csv")).Contains(",acknowledge,"));
}

LONG_TEST(ForReplayAGameThatCrashes)
{
	FWatchedHorde Scene("", FStandInLinkSettings::Unlimited());
	Scene.Session.Exec(TEXT("ZombieOptimize.Record running"));
	Scene.PlayEventfully();
	// What is on the disk while the game still runs is what a crash would leave.
	FString OnDisk;
	EXPECT(WaitUntil([&] { return (OnDisk = StandInMachine::ReadFile(InRecordingFolder("running.csv"))).Contains("\n43,"); }));
	StandInMachine::WriteFile(InRecordingFolder("crashed.csv"), OnDisk);
	StandInMachine::WriteFile(InRecordingFolder("crashed.log"), Scene.Log);
}

LONG_TEST(ForReplayTheRecentPastOfAGame)
{
	FWatchedHorde Scene("RecordingRingS=1.5", FStandInLinkSettings::Unlimited());
	Scene.Play(70);
	Scene.PlayEventfully();
	Scene.Session.Exec(TEXT("ZombieOptimize.SaveRecentPast ring"));
	Scene.Finish("ring");
}
