#pragma once

#include "GameFramework/Info.h"
#include "WorldSettings.generated.h"

class APlayerState;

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

	/** The engine replicates the dilation and the pauser. Here a test sets them in each world. */
	float TimeDilation = 1;
	virtual float GetEffectiveTimeDilation() const { return TimeDilation; }
	APlayerState* GetPauserPlayerState() const { return PauserPlayerState; }
	virtual void SetPauserPlayerState(APlayerState* PlayerState) { PauserPlayerState = PlayerState; }

private:
	APlayerState* PauserPlayerState = nullptr;
};
