#pragma once

#include "CoreTypes.h"

class IPlatformFile;

class FPlatformFileManager
{
public:
	static FPlatformFileManager& Get();
	IPlatformFile& GetPlatformFile();
};
