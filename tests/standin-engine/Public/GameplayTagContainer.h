#pragma once

#include "UObject/Object.h"
#include "GameplayTagContainer.generated.h"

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
	bool MatchesTag(const FGameplayTag& TagToCheck) const
	{
		return TagToCheck.IsValid() && (ToString() + TEXT(".")).StartsWith(TagToCheck.ToString() + TEXT("."));
	}
	FString ToString() const { return TagName.ToString(); }
	bool operator==(const FGameplayTag&) const = default;
	friend uint32 GetTypeHash(const FGameplayTag& Tag) { return GetTypeHash(Tag.TagName); }

protected:
	FName TagName;
};

USTRUCT()
struct FGameplayTagContainer
{
	GENERATED_BODY()

	void AddTag(const FGameplayTag& TagToAdd) { GameplayTags.AddUnique(TagToAdd); }
	bool HasTagExact(const FGameplayTag& TagToCheck) const { return GameplayTags.Contains(TagToCheck); }
	bool IsEmpty() const { return GameplayTags.IsEmpty(); }
	bool operator==(const FGameplayTagContainer&) const = default;

protected:
	UPROPERTY()
	TArray<FGameplayTag> GameplayTags;
};
