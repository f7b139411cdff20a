#pragma once

#include "AI/Navigation/NavigationTypes.h"
#include "GameFramework/Actor.h"
#include "NavigationData.h"
#include "NavigationSystem.generated.h"

/** Builds square tiles around invokers, a while after it has read them. They have polygons only once a test has laid out a level. */
UCLASS()
class UNavigationSystemV1 : public UObject
{
	GENERATED_BODY()

public:
	static UNavigationSystemV1* GetCurrent(UWorld* World);
	static void RegisterNavigationInvoker(AActor& Invoker, float TileGenerationRadius, float TileRemovalRadius);
	static void UnregisterNavigationInvoker(AActor& Invoker);
	bool ProjectPointToNavigation(const FVector& Point, FNavLocation& OutLocation, const FVector& Extent = INVALID_NAVEXTENT,
		const FNavAgentProperties* AgentProperties = nullptr)
	{
		OutLocation.Location = Point;
		return StandInHasNavmeshAt(Point);
	}
	bool IsActiveTilesGenerationEnabled() const { return bGenerateNavigationOnlyAroundNavigationInvokers; }
	virtual ANavigationData* GetNavDataForProps(const FNavAgentProperties& AgentProperties);
	virtual void Tick(float DeltaSeconds);

	UPROPERTY()
	TObjectPtr<ANavigationData> MainNavData;

protected:
	bool bGenerateNavigationOnlyAroundNavigationInvokers = true;

private:
	struct FStandInInvoker
	{
		TWeakObjectPtr<AActor> Actor;
		float GenerationRadius = 0;
		float RemovalRadius = 0;
	};
	void UpdateInvokers();
	bool StandInHasNavmeshAt(const FVector& Location) const;
	/** Returns the points after the start, which end early where the navmesh does, or none. */
	TArray<FVector> StandInFindPath(const FVector& Start, const FVector& Goal, bool bNeedsNavmeshAtGoal);
	/** Every path goes by these. */
	TArray<FVector> StandInCorners;
	int32 StandInSearches = 0;
	TMap<const AActor*, FStandInInvoker> Invokers;
	/** When each tile is, or will be, ready. */
	TMap<uint64, double> StandInTiles;
	double StandInNextReadSeconds = 0;
};
