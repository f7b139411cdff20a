#include "Diagnostics/ZombieRecordingFolder.h"

#include "HAL/FileManager.h"
#include "HAL/PlatformProcess.h"
#include "Misc/DateTime.h"
#include "Misc/Paths.h"

FString ZombieRecordingFolder::MakePath(const FString& FileName, const TCHAR* Kind)
{
	FString Name = FileName;
	if (Name.IsEmpty())
	{
		// Names sort by time, and differ between the servers that share a folder.
		static uint32 Serial = 0;
		Name = FString::Printf(TEXT("%s-%s-%u-%04u"), Kind, *FDateTime::UtcNow().ToString(TEXT("%Y%m%d-%H%M%S")),
			FPlatformProcess::GetCurrentProcessId(), ++Serial);
	}
	const FString Folder = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("ZombieOptimize"));
	return FPaths::ConvertRelativePathToFull(Folder, Name.EndsWith(TEXT(".csv")) ? Name : Name + TEXT(".csv"));
}

FString ZombieRecordingFolder::MakeSaturationPath()
{
	return MakePath(FString(), TEXT("Saturation"));
}

void ZombieRecordingFolder::PruneSaturation(const FString& NewPath, int32 KeptFiles)
{
	const FString Folder = FPaths::GetPath(NewPath);
	TArray<FString> Names;
	// Only names of the form that MakePath gives, so that renaming a file keeps it.
	IFileManager::Get().FindFiles(Names, *(Folder / TEXT("Saturation-2*-*-*-*.csv")), true, false);
	Names.RemoveAll([&NewPath](const FString& Name) { return NewPath.EndsWith(Name); });
	Names.Sort();
	for (int32 Index = 0; Index < Names.Num() + 1 - FMath::Max(KeptFiles, 1); ++Index)
	{
		IFileManager::Get().Delete(*(Folder / Names[Index]), false, false, true);
	}
}
