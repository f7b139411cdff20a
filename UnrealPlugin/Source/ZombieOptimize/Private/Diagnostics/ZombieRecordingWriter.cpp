#include "Diagnostics/ZombieRecordingWriter.h"

#include "HAL/FileManager.h"
#include "HAL/PlatformFileManager.h"
#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "HAL/RunnableThread.h"
#include "Misc/Fork.h"
#include "Misc/Paths.h"

/** Used only on the game thread. */
static TArray<TSharedPtr<FZombieRecordingWriter>> GZombieRecordingWriters;

static FString DescribeZombieFileError()
{
	TCHAR Message[256] = {};
	return FString(FPlatformMisc::GetSystemErrorMessage(Message, UE_ARRAY_COUNT(Message), 0)).TrimStartAndEnd();
}

TSharedPtr<FZombieRecordingWriter> FZombieRecordingWriter::Start(
	FZombieRecordingPtr InRecording, const FString& InPath, TFunction<void()> InPrepare, FString& OutError)
{
	// Two frames of a large horde. Without threads it is also the most that one frame writes.
	constexpr int32 BufferBytes = 512 * 1024;
	constexpr uint32 StackBytes = 512 * 1024;

	GZombieRecordingWriters.RemoveAll([](const TSharedPtr<FZombieRecordingWriter>& Each) { return !Each->IsOpen(); });
	IFileManager& Files = IFileManager::Get();
	if (Files.FileExists(*InPath))
	{
		OutError = FString::Printf(TEXT("%s exists already. Choose another name."), *InPath);
		return nullptr;
	}
	const bool bHasFolder = Files.MakeDirectory(*FPaths::GetPath(InPath), true);
	TUniquePtr<IFileHandle> Opened(bHasFolder ? FPlatformFileManager::Get().GetPlatformFile().OpenWrite(*InPath, false, true) : nullptr);
	if (!Opened)
	{
		const FString Cause = DescribeZombieFileError();
		OutError = FString::Printf(TEXT("%s cannot be written: %s"), *InPath, *Cause);
		return nullptr;
	}

	const TSharedPtr<FZombieRecordingWriter> Writer = MakeShared<FZombieRecordingWriter>();
	Writer->Path = InPath;
	Writer->Recording = MoveTemp(InRecording);
	Writer->Prepare = MoveTemp(InPrepare);
	Writer->File = MoveTemp(Opened);
	Writer->Buffer.SetNumUninitialized(BufferBytes);
	// Forkable, because a forked server has no real threads of any other kind.
	Writer->Thread.Reset(FForkProcessHelper::CreateForkableThread(Writer.Get(), TEXT("ZombieRecording"), StackBytes, TPri_BelowNormal));
	if (!Writer->Thread)
	{
		Writer->File.Reset();
		Files.Delete(*InPath);
		OutError = TEXT("No thread could be started to write the recording.");
		return nullptr;
	}
	GZombieRecordingWriters.Add(Writer);
	return Writer;
}

bool FZombieRecordingWriter::IsWriting(const FString& InPath)
{
	return GZombieRecordingWriters.ContainsByPredicate(
		[&InPath](const TSharedPtr<FZombieRecordingWriter>& Each) { return Each->IsOpen() && Each->Path == InPath; });
}

void FZombieRecordingWriter::FinishAll()
{
	for (const TSharedPtr<FZombieRecordingWriter>& Writer : GZombieRecordingWriters)
	{
		Writer->Finish();
	}
	GZombieRecordingWriters.Empty();
}

FZombieRecordingWriter::FZombieRecordingWriter() = default;

FZombieRecordingWriter::~FZombieRecordingWriter()
{
	Finish();
}

uint32 FZombieRecordingWriter::Run()
{
	// A crash loses no more than this, and the frame that it happened in.
	constexpr float RestSeconds = 0.05f;
	int64 FlushedBytes = 0;
	while (File && !bShouldStop)
	{
		if (WriteSome() || !File)
		{
			continue;
		}
		if (FlushedBytes != WrittenBytes)
		{
			FlushedBytes = WrittenBytes;
			File->Flush();
		}
		FPlatformProcess::Sleep(RestSeconds);
	}
	return 0;
}

bool FZombieRecordingWriter::WriteSome()
{
	if (!File)
	{
		return false;
	}
	if (Prepare)
	{
		Prepare();
		Prepare.Reset();
	}
	ZoptRecordingRead Read{};
	if (!Recording->Call(&zopt::Recording::read, ZombieBridge::Out(Buffer), Read))
	{
		Close(Recording->GetFailureCause());
		return false;
	}
	if (Read.bytes > 0 && !File->Write(Buffer.GetData(), Read.bytes))
	{
		Close(DescribeZombieFileError());
		return false;
	}
	WrittenBytes += Read.bytes;
	if (Read.is_finished)
	{
		Close(FString());
		return false;
	}
	return static_cast<int32>(Read.bytes) == Buffer.Num();
}

void FZombieRecordingWriter::Close(const FString& Cause)
{
	File.Reset();
	Recording.Reset();
	Buffer.Empty();
	UE_CLOG(Cause.IsEmpty(), LogZombieOptimize, Display, TEXT("Wrote %.1f MB. Replay it with: zopt replay \"%s\""),
		static_cast<double>(WrittenBytes) / 1e6, *Path);
	UE_CLOG(!Cause.IsEmpty(), LogZombieOptimize, Error, TEXT("%s was cut short, and replays up to its last whole frame. Cause: %s"), *Path,
		*Cause);
	State = Cause.IsEmpty() ? EState::Complete : EState::CutShort;
}

void FZombieRecordingWriter::Finish()
{
	if (Thread)
	{
		Thread->Kill(true);
		Thread.Reset();
	}
	while (WriteSome())
	{
	}
	if (File)
	{
		Close(TEXT("the game shut down while its graph was still running"));
	}
}
