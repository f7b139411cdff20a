#pragma once

#include "Bridge/ZombieBridge.h"

class FZombieScheduler;
class FZombieNetConnections;
class FZombieRecordingWriter;

/** Starts and stops one graph's recordings, and gives them the game's names. */
class FZombieRecorder
{
public:
	FZombieRecorder(FZombieScheduler& InScheduler, const FZombieNetConnections& InConnections);

	/** Each of these returns the file's path, or an empty one and the cause. */
	FString Start(const FString& FileName, FString& OutError);
	FString SaveRecentPast(const FString& FileName, FString& OutError);
	bool Stop();

	/** Call it before the core's frame begins. */
	void BeginFrame();
	/** Names whatever has joined the core since the last call, if anything records. */
	void GiveNames();
	FString Describe();

private:
	/** Returns null, and the cause, on failure. */
	TSharedPtr<FZombieRecordingWriter> Write(ZoptRecordingKind Kind, const FString& Path, TFunction<void()> Prepare, FString& OutError);
	ZoptRecordingStatus ReadStatus();
	bool IsSavingPast() const;
	void SaveSaturation();
	FString FindName(ZoptHandle Handle) const;

	FZombieScheduler& Scheduler;
	const FZombieNetConnections& Connections;
	TSharedPtr<FZombieRecordingWriter> Running;
	TSharedPtr<FZombieRecordingWriter> Past;
	bool bWantsNames = false;
};
