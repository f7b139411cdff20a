#pragma once

#include "UObject/Class.h"

struct FSoftObjectPath
{
	FSoftObjectPath() = default;
	FSoftObjectPath(const FString& InPath)
		: Path(InPath)
	{
	}
	FSoftObjectPath(const UObject* Object)
		: Path(Object ? Object->GetPathName() : FString())
	{
	}
	FString ToString() const { return Path; }
	bool IsNull() const { return Path.IsEmpty(); }
	bool IsValid() const { return !IsNull(); }
	bool operator==(const FSoftObjectPath&) const = default;
	friend uint32 GetTypeHash(const FSoftObjectPath& Other) { return GetTypeHash(Other.Path); }

private:
	FString Path;
};
