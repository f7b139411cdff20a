#pragma once

#include "GameFramework/Info.h"
#include "WorldSettings.generated.h"

struct FNetViewer
{
	TObjectPtr<UNetConnection> Connection;
	TObjectPtr<AActor> InViewer;
	TObjectPtr<AActor> ViewTarget;
	FVector ViewLocation{0, 0, 0};
	FVector ViewDir{0, 0, 0};
	FNetViewer() = default;
	FNetViewer(UNetConnection* InConnection, float DeltaSeconds);
};

UCLASS()
class AWorldSettings : public AInfo
{
	GENERATED_BODY()

public:
	AWorldSettings(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer)
	{
		bReplicates = true;
		bAlwaysRelevant = true;
	}
	virtual void NotifyBeginPlay();
};
