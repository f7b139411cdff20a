#pragma once

#include "GameFramework/PlayerState.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformProcess.h"
#include "Misc/Paths.h"
#include "StandInMachine.h"
#include "Support/GraphScene.h"
#include "ZombieRecordingLibrary.h"

/** What a console command prints goes to the log, even in a shipping build. */
#define EXPECT_PRINTED(Text) EXPECT_EQ(StandInTest::CountLogLines(Text), 1)

/** A graph scene whose near player is Ann, and whose far one is Bo Bold. */
struct FNamedScene : FGraphScene
{
	explicit FNamedScene(const FString& Settings = {}, const FStandInSessionSettings& SessionSettings = {})
		: FGraphScene(Settings, SessionSettings)
	{
		Near.GetController()->PlayerState->SetPlayerName("Ann");
		Far.GetController()->PlayerState->SetPlayerName("Bo Bold");
	}

	/** Clears the log, and runs a command. */
	void Type(const FString& Command)
	{
		StandInTest::ClearLog();
		EXPECT(Session.Exec(*Command));
	}
};

inline FString InRecordingFolder(const FString& Name)
{
	return FPaths::ProjectSavedDir() / "ZombieOptimize" / Name;
}

/** Waits for another thread. The limit only keeps a broken test from hanging. */
inline bool WaitUntil(TFunctionRef<bool()> Holds)
{
	for (int32 Tries = 0; Tries < 30000 && !Holds(); ++Tries)
	{
		FPlatformProcess::Sleep(0.002f);
	}
	return Holds();
}

/** Waits for a recording to be closed, and returns its text. */
inline FString AwaitRecording(const FString& Name)
{
	EXPECT(WaitUntil([&] { return !UZombieRecordingLibrary::IsWritingRecording(InRecordingFolder(Name)); }));
	return StandInMachine::ReadFile(InRecordingFolder(Name));
}

inline bool IsWholeRecording(const FString& Text)
{
	return Text.StartsWith("frame,id,") && Text.Contains(",gather,") && Text.EndsWith(",end,\n");
}
