#pragma once

#include "Containers/UnrealString.h"

enum EName
{
	NAME_None,
	NAME_GameNetDriver,
	NAME_DemoNetDriver,
	NAME_BeaconNetDriver,
	NAME_PendingNetDriver,
	NAME_Actor
};

class FName
{
public:
	constexpr FName(EName Name = NAME_None)
		: Index(Name)
	{
	}
	FName(const TCHAR* Text);
	FName(const ANSICHAR* Text)
		: FName(*FString(Text))
	{
	}
	explicit FName(const FString& Text)
		: FName(*Text)
	{
	}
	FName(FName Base, int32 InNumber)
		: Index(Base.Index)
		, Number(InNumber)
	{
	}
	FString ToString() const;
	bool IsNone() const { return *this == FName(); }
	bool operator==(const FName&) const = default;
	friend uint32 GetTypeHash(FName Name) { return HashCombine(Name.Index, Name.Number); }

private:
	int32 Index;
	int32 Number = 0;
};
