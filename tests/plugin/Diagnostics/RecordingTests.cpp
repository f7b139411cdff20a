#include "Diagnostics/DiagnosticsSupport.h"

static TArray<FString> ListRecordings(const FString& Pattern)
{
	TArray<FString> Names;
	IFileManager::Get().FindFiles(Names, *InRecordingFolder(Pattern), true, false);
	Names.Sort();
	return Names;
}

TEST(RecordingIsWrittenOffTheGameThreadWithTheGamesNames)
{
	FNamedScene Scene;
	const ATestZombie* Early = Scene.Zombie();
	Scene.Session.Tick(2);
	EXPECT_EQ(StandInMachine::CountThreads(), 0);
	Scene.Type(u"ZombieOptimize.Record \"bad night/é\"");
	EXPECT_PRINTED("Recording to " + InRecordingFolder(u"bad night/é.csv"));
	Scene.Type("ZombieOptimize.Record other");
	EXPECT_PRINTED("is being recorded already");
	const ATestProp* Late = Scene.Prop();
	const APlayerController* Namesake = Scene.Session.Join().GetController();
	Namesake->PlayerState->SetPlayerName("Bo Bold");
	Scene.Session.Tick(5);
	Scene.Type("ZombieOptimize.StopRecording");

	const FString Text = AwaitRecording(u"bad night/é.csv");
	EXPECT(IsWholeRecording(Text));
	for (const FString& Name : {Early->GetName(), Late->GetName(), FString("Ann"), "Bo Bold (" + Namesake->GetName() + ")"})
	{
		EXPECT(Text.Contains("name=" + Name + "\n"));
	}
	EXPECT_EQ(StandInMachine::CountBytesWrittenOnGameThread(), 0);
	EXPECT_LOGGED("Replay it with: zopt replay", 1);
	Scene.Session.Tick(2);
	EXPECT_EQ(CountComplaints(), 0);
	Scene.Type("ZombieOptimize.StopRecording");
	EXPECT_PRINTED("Nothing is being recorded");
}

TEST(RecordingRefusesAPathThatIsTakenOrUnwritable)
{
	FNamedScene Scene;
	StandInMachine::WriteFile(InRecordingFolder("good.csv"), "precious");
	Scene.Type("ZombieOptimize.Record good");
	EXPECT_PRINTED(InRecordingFolder("good.csv") + " exists already");
	EXPECT(StandInMachine::ReadFile(InRecordingFolder("good.csv")) == "precious");
	Scene.Type("ZombieOptimize.Record " + InRecordingFolder("good.csv/inner.csv"));
	EXPECT_PRINTED(InRecordingFolder("good.csv/inner.csv") + " cannot be written: Not a directory");
	EXPECT_EQ(StandInMachine::CountThreads(), 0);

	FString Path;
	FString Error = "stale";
	EXPECT(UZombieRecordingLibrary::StartRecording(Scene.Session.GetWorld(), "", Path, Error));
	EXPECT(Error.IsEmpty() && Path.StartsWith(InRecordingFolder("Recording-2")) && UZombieRecordingLibrary::IsWritingRecording(Path));
}

TEST(RecordingSaysWhereItCannotWork)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	FString Path;
	FString Error;
	EXPECT(!UZombieRecordingLibrary::StartRecording(Session.GetWorld(), "", Path, Error) && Error.Contains("Enable Replication Graph"));
	EXPECT(!UZombieRecordingLibrary::StartRecording(Client.GetWorld(), "", Path, Error) && Error.Contains("only on a server"));
	EXPECT(!UZombieRecordingLibrary::SaveRecentPast(nullptr, "", Path, Error) && !UZombieRecordingLibrary::StopRecording(nullptr));
}

TEST(RecordingEndsOnAFullDiskAndTheGameGoesOn)
{
	FNamedScene Scene;
	StandInMachine::SetFreeDiskBytes(20000);
	Scene.Type("ZombieOptimize.Record full");
	Scene.Session.Tick(60);
	EXPECT_EQ(AwaitRecording("full.csv").Len(), 20000);
	EXPECT(Scene.Holders(Scene.Zombie()) == "near");
	EXPECT_LOGGED("full.csv was cut short, and replays up to its last whole frame. Cause: No space left", 1);
	EXPECT_LOGGED("limit", 0);
}

LONG_TEST(RecordingEndsAtItsLimitOfSize)
{
	FNamedScene Scene("RecordingMaxMegabytes=1");
	for (int32 Index = 0; Index < 200; ++Index)
	{
		Scene.Zombie(100, Index)->Walk({12.3, 5.6, 0});
	}
	Scene.Type("ZombieOptimize.Record big");
	Scene.Session.Tick(120);
	const FString Text = AwaitRecording("big.csv");
	EXPECT(IsWholeRecording(Text));
	EXPECT_BETWEEN(Text.Len(), 500000, 1000000);
	Scene.Session.Tick(3);
	EXPECT_LOGGED("big.csv has ended at its limit", 1);
}

TEST(RecordingEndsWholeWithItsWorld)
{
	{
		FNamedScene Scene;
		Scene.Type("ZombieOptimize.Record travel");
		Scene.Session.Tick(3);
		Scene.Session.TravelSeamlessly();
		Scene.Session.Tick(3);
		EXPECT(IsWholeRecording(AwaitRecording("travel.csv")));
		Scene.Session.Exec(TEXT("ZombieOptimize.Record shutdown"));
		Scene.Session.Tick(10);
	}
	EXPECT(IsWholeRecording(AwaitRecording("shutdown.csv")));
	EXPECT_EQ(CountComplaints(), 0);
}

#if !UE_BUILD_SHIPPING
TEST(RecordingEndsWholeWhenTheCoreFails)
{
	FNamedScene Scene;
	Scene.Type("ZombieOptimize.Record failure");
	Scene.Session.Tick(3);
	Scene.Type("ZombieOptimize.Abandon");
	EXPECT(IsWholeRecording(AwaitRecording("failure.csv")));
	Scene.Session.Tick(3);
	EXPECT_LOGGED("limit", 0);
	Scene.Type("ZombieOptimize.Record again");
	EXPECT_PRINTED("its core has failed");
}
#endif

TEST(RecordingWorksWithoutThreads)
{
	StandInMachine::DisableThreads();
	FNamedScene Scene;
	Scene.Type("ZombieOptimize.Record alone");
	Scene.Session.Tick(3);
	EXPECT(StandInMachine::ReadFile(InRecordingFolder("alone.csv")).Contains(",gather,"));
	Scene.Type("ZombieOptimize.StopRecording");
	Scene.Session.Tick();
	EXPECT(IsWholeRecording(StandInMachine::ReadFile(InRecordingFolder("alone.csv"))));
}

TEST(RecordingOfTheRecentPastNeedsTheRing)
{
	FNamedScene Scene;
	Scene.Type("ZombieOptimize.SaveRecentPast");
	EXPECT_PRINTED("Recording > Ring is above 0");
	EXPECT_EQ(ListRecordings("*").Num(), 0);
}

TEST(RecordingOfTheRecentPastNeedsNoConsole)
{
	StandInMachine::DisableThreads();
	FNamedScene Scene("RecordingRingS=1");
	const FString Name = Scene.Zombie()->GetName();
	Scene.Session.Tick(5);
	FString Path;
	FString Error;
	EXPECT(UZombieRecordingLibrary::SaveRecentPast(Scene.Session.GetWorld(), "past", Path, Error));
	EXPECT(
		!UZombieRecordingLibrary::SaveRecentPast(Scene.Session.GetWorld(), "more", Path, Error) && Error.Contains("still being written"));
	Scene.Session.Tick();
	const FString Text = AwaitRecording("past.csv");
	EXPECT(IsWholeRecording(Text) && Text.Contains("name=" + Name));
}

TEST(RecordingsOfABadNightDoNotFillTheDisk)
{
	StandInMachine::DisableThreads();
	const FString Old = "Saturation-20200101-000000-7-0001.csv";
	const FString Renamed = "Saturation-boss.csv";
	StandInMachine::WriteFile(InRecordingFolder(Old), "an earlier run");
	StandInMachine::WriteFile(InRecordingFolder(Renamed), "kept by someone");
	FNamedScene Scene("RecordingRingS=0.3\nRecordingSaturationS=0.2\nSaturationFilesKept=2");
	for (int32 Index = 0; Index < 8; ++Index)
	{
		Scene.Node().SetActorSettings(Scene.Prop(), FZombieNetSettings().WithRateHz(30));
	}
	TArray<FString> Newest;
	for (int32 Spell = 1; Spell <= 4; ++Spell)
	{
		Scene.Node().SetConnectionBudget(Scene.Near.GetController(), {.MaxSendsPerFrame = 3});
		Scene.Session.Tick(40);
		Scene.Node().SetConnectionBudget(Scene.Near.GetController(), {});
		Scene.Session.Tick(20);
		EXPECT_LOGGED("A connection has stayed saturated. The recent past goes to", Spell);
		const TArray<FString> Names = ListRecordings("Saturation-2*");
		REQUIRE(Names.Num() == 2);
		EXPECT(Names[0] == (Newest.IsEmpty() ? Old : Newest.Last()) && IsWholeRecording(AwaitRecording(Names[1])));
		Newest.Add(Names[1]);
	}
	EXPECT(IFileManager::Get().FileExists(*InRecordingFolder(Renamed)));
	EXPECT_EQ(StandInMachine::CountThreads(), 1);
}
