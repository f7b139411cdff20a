#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "HAL/Runnable.h"
#include "Misc/SingleThreadRunnable.h"

#include <atomic>

class FRunnableThread;
class IFileHandle;

using FZombieRecordingPtr = TUniquePtr<TZombieCoreObject<zopt::Recording>>;

/** Copies one recording into a file, on a thread of its own. It outlives its graph, so that no change of map waits for the disk. */
class FZombieRecordingWriter final : public FRunnable, private FSingleThreadRunnable
{
public:
	/** Returns null, with the cause, if the file exists or cannot be made. Prepare runs first, on the new thread. */
	static TSharedPtr<FZombieRecordingWriter> Start(
		FZombieRecordingPtr Recording, const FString& Path, TFunction<void()> Prepare, FString& OutError);
	static bool IsWriting(const FString& Path);
	/** Writes what is left of every recording, and waits for that. */
	static void FinishAll();

	FZombieRecordingWriter();
	virtual ~FZombieRecordingWriter() override;
	UE_NONCOPYABLE(FZombieRecordingWriter)

	const FString& GetPath() const { return Path; }
	bool IsOpen() const { return State == EState::Open; }
	bool IsComplete() const { return State == EState::Complete; }

private:
	enum class EState : uint8
	{
		Open,
		Complete,
		CutShort
	};

	virtual uint32 Run() override;
	virtual void Stop() override { bShouldStop = true; }
	virtual FSingleThreadRunnable* GetSingleThreadInterface() override { return this; }
	virtual void Tick() override { WriteSome(); }

	/** Returns whether more is waiting. */
	bool WriteSome();
	/** An empty cause means that the recording is whole. */
	void Close(const FString& Cause);
	void Finish();

	FString Path;
	TUniquePtr<FRunnableThread> Thread;
	std::atomic<EState> State = EState::Open;
	std::atomic<bool> bShouldStop = false;

	// Only the thread uses these, for as long as there is one.
	FZombieRecordingPtr Recording;
	TFunction<void()> Prepare;
	TUniquePtr<IFileHandle> File;
	TArray<uint8> Buffer;
	int64 WrittenBytes = 0;
};
