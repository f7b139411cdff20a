#pragma once

#include "Containers/UnrealString.h"

class FPaths
{
public:
	/** Each test has an empty one of its own. */
	static const FString& ProjectSavedDir();
	static FString GetPath(const FString& InPath);
	static FString ConvertRelativePathToFull(const FString& InPath);
	static FString ConvertRelativePathToFull(const FString& BasePath, const FString& InPath);
};
