#pragma once

#include "Containers/UnrealString.h"

/** Deleting it closes the file. */
class IFileHandle
{
public:
	virtual ~IFileHandle() = default;
	virtual bool Write(const uint8* Source, int64 BytesToWrite) = 0;
	virtual bool Flush(const bool bFullFlush = false) = 0;
};

class IPlatformFile
{
public:
	IFileHandle* OpenWrite(const TCHAR* Filename, bool bAppend = false, bool bAllowRead = false);
};
