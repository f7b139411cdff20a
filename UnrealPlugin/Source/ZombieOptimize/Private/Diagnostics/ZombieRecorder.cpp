#include "Diagnostics/ZombieRecorder.h"

#include "Diagnostics/ZombiePlayerNames.h"
#include "Diagnostics/ZombieRecordingFolder.h"
#include "Diagnostics/ZombieRecordingWriter.h"
#include "Replication/ZombieScheduler.h"
#include "ZombieOptimizeSettings.h"

FZombieRecorder::FZombieRecorder(FZombieScheduler& InScheduler, const FZombieNetConnections& InConnections)
	: Scheduler(InScheduler)
	, Connections(InConnections)
{
}

FString FZombieRecorder::Start(const FString& FileName, FString& OutError)
{
	if (Running && Running->IsOpen())
	{
		OutError = FString::Printf(TEXT("%s is being recorded already."), *Running->GetPath());
		return FString();
	}
	Running = Write(ZoptRecordingKind_FROM_NOW, ZombieRecordingFolder::MakePath(FileName, TEXT("Recording")), nullptr, OutError);
	if (!Running)
	{
		Scheduler.Graph.Call(&zopt::Graph::stop_recordings);
	}
	return Running ? Running->GetPath() : FString();
}

bool FZombieRecorder::Stop()
{
	const bool bWasRunning = Running && Running->IsOpen();
	Running.Reset();
	Scheduler.Graph.Call(&zopt::Graph::stop_recordings);
	return bWasRunning;
}

FString FZombieRecorder::SaveRecentPast(const FString& FileName, FString& OutError)
{
	if (ReadStatus().ring_s <= 0.0f)
	{
		OutError = TEXT("There is no recent past. It is kept while a client is connected, if Project Settings > Zombie Optimize > ")
			TEXT("Recording > Ring is above 0.");
		return FString();
	}
	// Each holds on to its frames until they are written.
	if (IsSavingPast())
	{
		OutError = FString::Printf(TEXT("The recent past is still being written to %s."), *Past->GetPath());
		return FString();
	}
	Past = Write(ZoptRecordingKind_RECENT_PAST, ZombieRecordingFolder::MakePath(FileName, TEXT("RecentPast")), nullptr, OutError);
	return Past ? Past->GetPath() : FString();
}

void FZombieRecorder::SaveSaturation()
{
	const FString Path = ZombieRecordingFolder::MakeSaturationPath();
	const int32 KeptFiles = GetDefault<UZombieOptimizeSettings>()->SaturationFilesKept;
	FString Error;
	Past =
		Write(ZoptRecordingKind_RECENT_PAST, Path, [Path, KeptFiles] { ZombieRecordingFolder::PruneSaturation(Path, KeptFiles); }, Error);
	UE_LOG(LogZombieOptimize, Warning, TEXT("A connection has stayed saturated. %s"),
		Past ? *(TEXT("The recent past goes to ") + Path) : *Error);
}

TSharedPtr<FZombieRecordingWriter> FZombieRecorder::Write(
	ZoptRecordingKind Kind, const FString& Path, TFunction<void()> Prepare, FString& OutError)
{
	FZombieRecordingPtr Recording = MakeUnique<TZombieCoreObject<zopt::Recording>>();
	if (Scheduler.Graph.IsWorking())
	{
		Recording->Create([this, Kind](ZoptStatus& Status) { return zopt::new_recording(Scheduler.Graph.Get(), Kind, Status); });
	}
	if (!Recording->IsWorking())
	{
		OutError = TEXT("The core could not make a recording: ") + ZombieBridge::GetLastError();
		return nullptr;
	}
	return FZombieRecordingWriter::Start(MoveTemp(Recording), Path, MoveTemp(Prepare), OutError);
}

ZoptRecordingStatus FZombieRecorder::ReadStatus()
{
	ZoptRecordingStatus Status{};
	Scheduler.Graph.Call(&zopt::Graph::recording_status, Status);
	return Status;
}

bool FZombieRecorder::IsSavingPast() const
{
	return Past && Past->IsOpen();
}

void FZombieRecorder::BeginFrame()
{
	const ZoptRecordingStatus Status = ReadStatus();
	bWantsNames = Status.unnamed > 0 || Status.running > 0 || Status.ring_bytes > 0;
	GiveNames();
	if (Status.is_ring_due && !IsSavingPast())
	{
		SaveSaturation();
	}
	if (Running && !Running->IsOpen())
	{
		UE_CLOG(Running->IsComplete() && Scheduler.IsWorking(), LogZombieOptimize, Warning,
			TEXT("%s has ended at its limit, Project Settings > Zombie Optimize > Recording > Max Megabytes."), *Running->GetPath());
		Running.Reset();
	}
}

void FZombieRecorder::GiveNames()
{
	constexpr size_t BatchSize = 64;
	ZoptHandle Handles[BatchSize];
	size_t Count = BatchSize;
	while (bWantsNames && Count == BatchSize &&
		Scheduler.Graph.Call(&zopt::Graph::take_unnamed, rust::Slice<ZoptHandle>(Handles, BatchSize), Count))
	{
		for (size_t Index = 0; Index < Count; ++Index)
		{
			const FString Name = FindName(Handles[Index]);
			const FTCHARToUTF8 Utf8(*Name);
			const rust::Slice<const char> Text(reinterpret_cast<const char*>(Utf8.Get()), static_cast<size_t>(Utf8.Length()));
			Scheduler.Graph.Call(&zopt::Graph::set_name, Handles[Index], Text);
		}
	}
}

FString FZombieRecorder::FindName(ZoptHandle Handle) const
{
	if (FString Name = Scheduler.FindRecordName(Handle); !Name.IsEmpty())
	{
		return Name;
	}
	if (const FZombieSendSlot* Slot = Scheduler.Resolve(Handle))
	{
		return Slot->Actor->GetName();
	}
	for (const auto& Pair : Connections.GetAll())
	{
		const UNetConnection* NetConnection = Pair.Value->Handle == Handle ? Pair.Key.ResolveObjectPtr() : nullptr;
		if (NetConnection)
		{
			return ZombiePlayerNames::Describe(*NetConnection);
		}
	}
	return FString();
}

FString FZombieRecorder::Describe()
{
	const ZoptRecordingStatus Status = ReadStatus();
	return FString::Printf(TEXT("Recording: %s. Recent past: %.1f s in %.1f MB"),
		Running && Running->IsOpen() ? *Running->GetPath() : TEXT("off"), static_cast<double>(Status.ring_s),
		static_cast<double>(Status.ring_bytes) / 1e6);
}
