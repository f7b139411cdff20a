#pragma once

#include "GameFramework/Actor.h"
#include "TestProp.generated.h"

/** An ordinary replicated actor, whose virtual functions a test can steer. */
UCLASS()
class ATestProp : public AActor
{
	GENERATED_BODY()

public:
	ATestProp();

	virtual bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const override;
	virtual bool GetNetDormancy(const FVector& ViewPos, const FVector& ViewDir, AActor* Viewer, AActor* ViewTarget,
		UActorChannel* InChannel, float Time, bool bLowBandwidth) override;
	virtual void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker) override;
	virtual void BeginPlay() override;

	UFUNCTION(NetMulticast, Reliable)
	void Bang();
	UFUNCTION(Client, Reliable)
	void Whisper();
	UFUNCTION(NetMulticast, Reliable)
	void Play(int32 Tune);
	UFUNCTION(NetMulticast, Unreliable)
	void Fizz();

	UPROPERTY(Replicated)
	int32 Value = 0;
	/** Replicates as a fast array does. */
	UPROPERTY(Replicated)
	int32 Loadout = 0;
	int32 CallsHeard = 0;
	TArray<int32> Tunes;
	/** Controllers for which IsNetRelevantFor is always true, and never. */
	const AActor* Friend = nullptr;
	const AActor* Foe = nullptr;
	/** The one controller that GetNetDormancy is true for. */
	const AActor* Favourite = nullptr;
	TFunction<void()> BeforeSend;
	TFunction<void(ATestProp&)> OnBeginPlay;
};

/** An actor with no place in the world. It is hidden, as the engine's AInfo is. */
UCLASS()
class ATestRootless : public AActor
{
	GENERATED_BODY()

public:
	ATestRootless()
	{
		bReplicates = true;
		SetActorHiddenInGame(true);
	}
};
