#pragma once

#include "GameFramework/Actor.h"
#include "NavigationSystem.generated.h"

/** Builds square tiles around invokers only, a while after it has read them. */
UCLASS()
class UNavigationSystemV1 : public UObject
{
	GENERATED_BODY()

public:
	static UNavigationSystemV1* GetCurrent(UWorld* World);
	static void RegisterNavigationInvoker(AActor& Invoker, float TileGenerationRadius, float TileRemovalRadius);
	static void UnregisterNavigationInvoker(AActor& Invoker);
	virtual void Tick(float DeltaSeconds);

private:
	struct FStandInInvoker
	{
		TWeakObjectPtr<AActor> Actor;
		float GenerationRadius = 0;
		float RemovalRadius = 0;
	};
	bool StandInHasNavmeshAt(const FVector& Location) const;
	TMap<const AActor*, FStandInInvoker> Invokers;
	/** When each tile is, or will be, ready. */
	TMap<uint64, double> StandInTiles;
	double StandInNextReadSeconds = 0;
};
