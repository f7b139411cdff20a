#pragma once

#include "IAnimationBudgetAllocator.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/ObjectKey.h"
#include "StandInWorldSystems.generated.h"

class UEnvQueryManager;
class UNavigationSystemV1;
class USignificanceManager;

/** Updates the most significant meshes every frame and the rest every fourth, while both its switches are on. */
class FStandInBudgetAllocator final : public IAnimationBudgetAllocator
{
public:
	void RegisterComponent(USkeletalMeshComponentBudgeted* InComponent) override;
	void UnregisterComponent(USkeletalMeshComponentBudgeted* InComponent) override;
	void SetComponentSignificance(USkeletalMeshComponentBudgeted* Component, float Significance, bool bNeverSkip,
		bool bTickEvenIfNotRendered, bool bAllowReducedWork, bool bForceInterpolate) override;
	bool IsComponentTickEnabled(USkeletalMeshComponentBudgeted* Component) const override;
	void Update(float DeltaSeconds) override;
	void SetEnabled(bool bInEnabled) override { bEnabled = bInEnabled; }
	bool GetEnabled() const override { return bEnabled; }

	TArray<USkeletalMeshComponentBudgeted*> Meshes;
	/** Those that began play before the world had. */
	TArray<USkeletalMeshComponentBudgeted*> DeferredMeshes;
	bool bEnabled = false;
};

/** Owns what the engine and its plugins keep for each game world. Clients have no AI and no navigation. */
UCLASS()
class UStandInWorldSystems : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	static UStandInWorldSystems* Of(const UWorld* World);
	void Initialize(FSubsystemCollectionBase& Collection) override;
	void Deinitialize() override;
	void Tick(float DeltaTime) override;
	TStatId GetStatId() const override { return TStatId(); }

	UPROPERTY()
	TObjectPtr<UNavigationSystemV1> Navigation;
	UPROPERTY()
	TObjectPtr<UEnvQueryManager> Queries;
	UPROPERTY()
	TObjectPtr<USignificanceManager> Significance;
	FStandInBudgetAllocator Budget;
	/** Every other pawn can be seen. */
	TSet<FObjectKey> UnseenActors;

protected:
	bool DoesSupportWorldType(const EWorldType::Type Type) const override { return Type == EWorldType::Game || Type == EWorldType::PIE; }

private:
	void BeforeActorsTick(UWorld* World, ELevelTick TickType, float DeltaSeconds);
};
