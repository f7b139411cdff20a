#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Info.h"
#include "ZombieCrowdCatalog.generated.h"

class UZombieCrowdKind;

/** Tells every client and replay which asset each of the stream's kinds is. A server spawns one with its first record. */
UCLASS(Transient, NotPlaceable)
class AZombieCrowdCatalog : public AInfo
{
	GENERATED_BODY()

public:
	AZombieCrowdCatalog(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual void PostInitializeComponents() override;

	/** By their numbers. On a client one is null until its asset has loaded. */
	UPROPERTY(Replicated)
	TArray<TObjectPtr<UZombieCrowdKind>> Kinds;

	/** That of the stream which these numbers belong to. The last world's messages can still arrive after travel. */
	UPROPERTY(Replicated)
	int32 StreamEpoch = INDEX_NONE;
};
