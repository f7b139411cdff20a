#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "BlackboardData.generated.h"

USTRUCT()
struct FBlackboardEntry
{
	GENERATED_BODY()

	FName EntryName;
	UPROPERTY()
	TObjectPtr<UBlackboardKeyType> KeyType;
};

UCLASS()
class UBlackboardData : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TArray<FBlackboardEntry> Keys;

	FBlackboard::FKey GetKeyID(const FName& KeyName) const;
	TSubclassOf<UBlackboardKeyType> GetKeyType(FBlackboard::FKey KeyID) const;
};
