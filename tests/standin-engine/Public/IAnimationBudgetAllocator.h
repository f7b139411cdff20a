#pragma once

class USkeletalMeshComponentBudgeted;
class UWorld;

class IAnimationBudgetAllocator
{
public:
	static IAnimationBudgetAllocator* Get(UWorld* InWorld);
	virtual void RegisterComponent(USkeletalMeshComponentBudgeted* InComponent) = 0;
	virtual void UnregisterComponent(USkeletalMeshComponentBudgeted* InComponent) = 0;
	virtual void SetComponentSignificance(USkeletalMeshComponentBudgeted* Component, float Significance, bool bNeverSkip = false,
		bool bTickEvenIfNotRendered = false, bool bAllowReducedWork = true, bool bForceInterpolate = false) = 0;
	virtual bool IsComponentTickEnabled(USkeletalMeshComponentBudgeted* Component) const = 0;
	virtual void Update(float DeltaSeconds) = 0;
	virtual void SetEnabled(bool bInEnabled) = 0;
	virtual bool GetEnabled() const = 0;
};
