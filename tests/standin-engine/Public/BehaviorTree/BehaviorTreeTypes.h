#pragma once

#include "Templates/SubclassOf.h"

class UBlackboardData;
class UBlackboardKeyType;

namespace FBlackboard
{
using FKey = uint16;
inline constexpr FKey InvalidKey = FKey(-1);
}

namespace EBTNodeResult
{
enum Type : int
{
	Succeeded,
	Failed,
	Aborted,
	InProgress
};
}

struct FBlackboardKeySelector
{
	FName SelectedKeyName;
	TSubclassOf<UBlackboardKeyType> SelectedKeyType;

	void ResolveSelectedKey(const UBlackboardData& BlackboardAsset);
	FBlackboard::FKey GetSelectedKeyID() const { return SelectedKeyID; }
	bool IsSet() const { return SelectedKeyID != FBlackboard::InvalidKey; }
	void AllowNoneAsValue(bool bAllow) { bNoneIsAllowedValue = bAllow; }
	void AddObjectFilter(UObject* Owner, FName PropertyName, TSubclassOf<UObject> AllowedClass) {}
	void AddVectorFilter(UObject* Owner, FName PropertyName) {}

protected:
	FBlackboard::FKey SelectedKeyID = FBlackboard::InvalidKey;
	bool bNoneIsAllowedValue = false;
};
