#pragma once

#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BTTaskNode.generated.h"

UCLASS(Abstract)
class UBTNode : public UObject
{
	GENERATED_BODY()

public:
	FString NodeName;

	virtual void InitializeFromAsset(UBehaviorTree& Asset) { TreeAsset = &Asset; }
	virtual uint16 GetInstanceMemorySize() const { return 0; }
	virtual FString GetStaticDescription() const { return NodeName; }
	UBlackboardData* GetBlackboardAsset() const;
	template <class T>
	T* CastInstanceNodeMemory(uint8* NodeMemory) const
	{
		check(sizeof(T) <= GetInstanceMemorySize());
		return reinterpret_cast<T*>(NodeMemory);
	}

private:
	UPROPERTY()
	TObjectPtr<UBehaviorTree> TreeAsset;
};

UCLASS(Abstract)
class UBTTaskNode : public UBTNode
{
	GENERATED_BODY()

public:
	UBTTaskNode(const FObjectInitializer& ObjectInitializer)
		: Super(ObjectInitializer)
	{
	}
	virtual EBTNodeResult::Type ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) { return EBTNodeResult::Succeeded; }
	void FinishLatentTask(UBehaviorTreeComponent& OwnerComp, EBTNodeResult::Type TaskResult) const
	{
		OwnerComp.OnTaskFinished(this, TaskResult);
	}

protected:
	virtual EBTNodeResult::Type AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) { return EBTNodeResult::Aborted; }
	virtual void TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds) {}
	uint32 bNotifyTick : 1 = false;
};
