#pragma once

#include "Engine/EngineTypes.h"
#include "Level.generated.h"

UCLASS()
class ULevel : public UObject
{
	GENERATED_BODY()

public:
	/** Holds a null for each actor destroyed since the last collection. */
	UPROPERTY()
	TArray<TObjectPtr<AActor>> Actors;
	UPROPERTY()
	TObjectPtr<UWorld> OwningWorld;
	uint8 bIsVisible : 1 = true;

	UWorld* GetWorld() const final { return OwningWorld; }
	bool IsPersistentLevel() const;
};
