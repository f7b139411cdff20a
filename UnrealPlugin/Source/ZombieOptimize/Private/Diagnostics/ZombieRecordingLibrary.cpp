#include "ZombieRecordingLibrary.h"

#include "Diagnostics/ZombieGraphDiagnostics.h"
#include "Diagnostics/ZombieRecordingWriter.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieRecordingLibrary)

bool UZombieRecordingLibrary::StartRecording(
	const UObject* WorldContextObject, const FString& FileName, FString& OutPath, FString& OutError)
{
	FZombieGraphDiagnostics* Diagnostics = FZombieGraphDiagnostics::Find(WorldContextObject, OutError);
	OutPath = Diagnostics ? Diagnostics->Recorder.Start(FileName, OutError) : FString();
	return !OutPath.IsEmpty();
}

bool UZombieRecordingLibrary::StopRecording(const UObject* WorldContextObject)
{
	FString Error;
	FZombieGraphDiagnostics* Diagnostics = FZombieGraphDiagnostics::Find(WorldContextObject, Error);
	return Diagnostics && Diagnostics->Recorder.Stop();
}

bool UZombieRecordingLibrary::SaveRecentPast(
	const UObject* WorldContextObject, const FString& FileName, FString& OutPath, FString& OutError)
{
	FZombieGraphDiagnostics* Diagnostics = FZombieGraphDiagnostics::Find(WorldContextObject, OutError);
	OutPath = Diagnostics ? Diagnostics->Recorder.SaveRecentPast(FileName, OutError) : FString();
	return !OutPath.IsEmpty();
}

bool UZombieRecordingLibrary::IsWritingRecording(const FString& Path)
{
	return FZombieRecordingWriter::IsWriting(Path);
}
