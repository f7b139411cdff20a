#pragma once

#include "UObject/Object.h"

/** Every name counts as a registered tag. */
struct FGameplayTag
{
	static FGameplayTag RequestGameplayTag(const FName& TagName, bool ErrorIfNotFound = true)
	{
		FGameplayTag Tag;
		Tag.TagName = TagName;
		return Tag;
	}
	bool IsValid() const { return !TagName.IsNone(); }
	FString ToString() const { return TagName.ToString(); }
	bool operator==(const FGameplayTag&) const = default;
	friend uint32 GetTypeHash(const FGameplayTag& Tag) { return GetTypeHash(Tag.TagName); }

protected:
	FName TagName;
};
