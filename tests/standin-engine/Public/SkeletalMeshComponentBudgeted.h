#pragma once

#include "Components/SkeletalMeshComponent.h"
#include "SkeletalMeshComponentBudgeted.generated.h"

UCLASS()
class USkeletalMeshComponentBudgeted : public USkeletalMeshComponent
{
	GENERATED_BODY()

public:
	USkeletalMeshComponentBudgeted(const FObjectInitializer& ObjectInitializer)
		: Super(ObjectInitializer)
	{
	}
	void SetAutoRegisterWithBudgetAllocator(bool bInAutoRegister) { bAutoRegisterWithBudgetAllocator = bInAutoRegister; }
	void SetAutoCalculateSignificance(bool bInAutoCalculate) { bAutoCalculateSignificance = bInAutoCalculate; }
	bool GetAutoCalculateSignificance() const { return bAutoCalculateSignificance; }
	void SetComponentSignificance(float Significance, bool bNeverSkip = false, bool bTickEvenIfNotRendered = false,
		bool bAllowReducedWork = true, bool bForceInterpolate = false);
	void SetComponentTickEnabled(bool bEnabled) override;

protected:
	void BeginPlay() override;
	void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	bool bAutoRegisterWithBudgetAllocator = true;
	bool bAutoCalculateSignificance = false;
	bool bStandInIsRegistered = false;
	/** What the game asked for. The allocator switches the tick itself on and off from frame to frame. */
	bool bStandInWantsTicks = true;
	bool bStandInCalculatesSignificance = false;
	bool bStandInNeverSkips = false;
	float StandInSignificance = 1;
};
