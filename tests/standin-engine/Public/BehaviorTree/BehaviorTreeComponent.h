#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "BrainComponent.h"
#include "BehaviorTreeComponent.generated.h"

class UBehaviorTree;
class UBTTaskNode;

/** Runs its tree's sequence once, starting at most one task a tick. */
UCLASS()
class UBehaviorTreeComponent : public UBrainComponent
{
	GENERATED_BODY()

public:
	UBehaviorTreeComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	void StartTree(UBehaviorTree& Asset);
	void StopTree();
	void RestartLogic() override { StandInLastTree ? StartTree(*StandInLastTree) : void(); }
	void StopLogic(const FString& Reason) override { StopTree(); }
	void OnTaskFinished(const UBTTaskNode* TaskNode, EBTNodeResult::Type TaskResult);
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	void UninitializeComponent() override;

private:
	UPROPERTY()
	TObjectPtr<UBehaviorTree> StandInTree;
	UPROPERTY()
	TObjectPtr<UBehaviorTree> StandInLastTree;
	TArray<uint8> StandInMemory;
	int32 StandInTaskIndex = 0;
	bool bStandInTaskRuns = false;
	EBTNodeResult::Type StandInResult = EBTNodeResult::InProgress;
};
