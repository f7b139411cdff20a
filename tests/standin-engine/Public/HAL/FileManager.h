#pragma once

#include "GenericPlatform/GenericPlatformFile.h"

class IFileManager
{
public:
	static IFileManager& Get();
	bool Delete(const TCHAR* Filename, bool RequireExists = false, bool EvenReadOnly = false, bool Quiet = false);
	bool FileExists(const TCHAR* Filename);
	bool MakeDirectory(const TCHAR* Path, bool Tree = false);
	/** Gives names without their folder, in no set order. */
	void FindFiles(TArray<FString>& FileNames, const TCHAR* Filename, bool Files, bool Directories);
	int64 FileSize(const TCHAR* Filename);
};
