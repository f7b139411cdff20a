#include "HAL/FileManager.h"
#include "HAL/PlatformFileManager.h"
#include "HAL/PlatformMisc.h"
#include "Misc/Paths.h"
#include "StandInInternals.h"
#include "StandInMachine.h"

#include <atomic>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static std::atomic<int64> FreeDiskBytes = INT64_MAX;
static std::atomic<int64> BytesWrittenOnGameThread = 0;
static FString SavedDir;

/** Unbuffered, as the engine's handles are. */
struct FStandInFileHandle final : IFileHandle
{
	~FStandInFileHandle() override { close(Descriptor); }
	bool Write(const uint8* Source, int64 BytesToWrite) override
	{
		const int64 Fitting = FMath::Clamp<int64>(FreeDiskBytes.fetch_sub(BytesToWrite), 0, BytesToWrite);
		BytesWrittenOnGameThread += IsInGameThread() ? Fitting : 0;
		if (write(Descriptor, Source, Fitting) != Fitting)
		{
			return false;
		}
		errno = ENOSPC;
		return Fitting == BytesToWrite;
	}
	bool Flush(const bool bFullFlush) override { return true; }
	int Descriptor = -1;
};

IFileHandle* IPlatformFile::OpenWrite(const TCHAR* Filename, bool bAppend, bool bAllowRead)
{
	const int Descriptor = open(TCHAR_TO_UTF8(Filename), O_WRONLY | O_CREAT | (bAppend ? O_APPEND : O_TRUNC), 0644);
	if (Descriptor < 0)
	{
		return nullptr;
	}
	FStandInFileHandle* Handle = new FStandInFileHandle;
	Handle->Descriptor = Descriptor;
	return Handle;
}

FPlatformFileManager& FPlatformFileManager::Get()
{
	static FPlatformFileManager Manager;
	return Manager;
}

IPlatformFile& FPlatformFileManager::GetPlatformFile()
{
	static IPlatformFile File;
	return File;
}

IFileManager& IFileManager::Get()
{
	static IFileManager Manager;
	return Manager;
}

bool IFileManager::Delete(const TCHAR* Filename, bool RequireExists, bool EvenReadOnly, bool Quiet)
{
	return FileExists(Filename) ? unlink(TCHAR_TO_UTF8(Filename)) == 0 : !RequireExists;
}

bool IFileManager::FileExists(const TCHAR* Filename)
{
	return FileSize(Filename) >= 0;
}

int64 IFileManager::FileSize(const TCHAR* Filename)
{
	struct stat Status;
	return stat(TCHAR_TO_UTF8(Filename), &Status) == 0 && S_ISREG(Status.st_mode) ? Status.st_size : -1;
}

bool IFileManager::MakeDirectory(const TCHAR* Path, bool Tree)
{
	const FString Parent = FPaths::GetPath(Path);
	return (!Tree || Parent.IsEmpty() || MakeDirectory(*Parent, true)) && (mkdir(TCHAR_TO_UTF8(Path), 0755) == 0 || errno == EEXIST);
}

void IFileManager::FindFiles(TArray<FString>& FileNames, const TCHAR* Filename, bool Files, bool Directories)
{
	glob_t Found{};
	glob(TCHAR_TO_UTF8(Filename), GLOB_NOSORT, nullptr, &Found);
	for (SIZE_T Index = 0; Index < Found.gl_pathc; ++Index)
	{
		const FString Path = UTF8_TO_TCHAR(Found.gl_pathv[Index]);
		if (FileExists(*Path) ? Files : Directories)
		{
			FileNames.Add(Path.RightChop(FPaths::GetPath(Path).Len() + 1));
		}
	}
	globfree(&Found);
}

const FString& FPaths::ProjectSavedDir()
{
	if (SavedDir.IsEmpty())
	{
		const char* Kept = getenv("STANDIN_SAVED_DIR");
		char Temporary[] = "/tmp/stand-in-XXXXXX";
		const char* Made = Kept ? Kept : mkdtemp(Temporary);
		check(Made);
		SavedDir = FString(UTF8_TO_TCHAR(Made)) + TEXT("/");
	}
	return SavedDir;
}

FString FPaths::GetPath(const FString& InPath)
{
	int32 End = InPath.Len() - 1;
	while (End > 0 && InPath[End] != '/')
	{
		--End;
	}
	return InPath.Left(FMath::Max(End, 0));
}

FString FPaths::ConvertRelativePathToFull(const FString& InPath)
{
	char Current[4096];
	return ConvertRelativePathToFull(UTF8_TO_TCHAR(getcwd(Current, sizeof(Current))), InPath);
}

FString FPaths::ConvertRelativePathToFull(const FString& BasePath, const FString& InPath)
{
	return InPath.StartsWith(TEXT("/")) ? InPath : BasePath / InPath;
}

const TCHAR* FPlatformMisc::GetSystemErrorMessage(TCHAR* OutBuffer, int32 BufferCount, int32 Error)
{
	const FString Message = FString(strerror(Error != 0 ? Error : errno)).Left(BufferCount - 1);
	return static_cast<TCHAR*>(FMemory::Memcpy(OutBuffer, *Message, (Message.Len() + 1) * sizeof(TCHAR)));
}

void StandIn::ResetFiles()
{
	if (!SavedDir.IsEmpty() && !getenv("STANDIN_SAVED_DIR"))
	{
		constexpr int OpenFolders = 8;
		const auto Remove = [](const char* Path, const struct stat*, int, FTW*) { return remove(Path); };
		nftw(TCHAR_TO_UTF8(*SavedDir), Remove, OpenFolders, FTW_DEPTH | FTW_PHYS);
	}
	SavedDir.Empty();
	FreeDiskBytes = INT64_MAX;
	BytesWrittenOnGameThread = 0;
}

FString StandInMachine::ReadFile(const FString& Path)
{
	TArray<char> Bytes;
	Bytes.SetNumZeroed(int32(FMath::Max<int64>(IFileManager::Get().FileSize(*Path), 0)) + 1);
	if (FILE* File = fopen(TCHAR_TO_UTF8(*Path), "rb"))
	{
		Bytes[int32(fread(Bytes.GetData(), 1, Bytes.Num() - 1, File))] = 0;
		fclose(File);
	}
	return UTF8_TO_TCHAR(Bytes.GetData());
}

void StandInMachine::WriteFile(const FString& Path, const FString& Text)
{
	IFileManager::Get().MakeDirectory(*FPaths::GetPath(Path), true);
	FILE* File = fopen(TCHAR_TO_UTF8(*Path), "wb");
	check(File);
	fputs(TCHAR_TO_UTF8(*Text), File);
	fclose(File);
}

void StandInMachine::SetFreeDiskBytes(int64 Bytes)
{
	FreeDiskBytes = Bytes;
}

int64 StandInMachine::CountBytesWrittenOnGameThread()
{
	return BytesWrittenOnGameThread;
}
