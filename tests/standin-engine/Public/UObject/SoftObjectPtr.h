#pragma once

#include "Templates/Casts.h"
#include "UObject/SoftObjectPath.h"

template <class T = UObject>
class TSoftClassPtr
{
public:
	TSoftClassPtr(const UClass* Class = nullptr)
		: Path(Class)
	{
	}
	explicit TSoftClassPtr(const FSoftObjectPath& InPath)
		: Path(InPath)
	{
	}
	UClass* Get() const { return Resolve(false); }
	UClass* LoadSynchronous() const { return Resolve(true); }
	bool IsNull() const { return Path.IsNull(); }
	bool IsValid() const { return Get() != nullptr; }
	const FSoftObjectPath& ToSoftObjectPath() const { return Path; }
	FString ToString() const { return Path.ToString(); }
	bool operator==(const TSoftClassPtr&) const = default;
	friend uint32 GetTypeHash(const TSoftClassPtr& Other) { return GetTypeHash(Other.Path); }

private:
	UClass* Resolve(bool bLoad) const
	{
		UClass* Class = StandInFindClass(ToString(), bLoad);
		return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr;
	}
	FSoftObjectPath Path;
};
