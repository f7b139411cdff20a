#pragma once

#include "CoreMinimal.h"
#include "BehaviorTree/Tasks/BTTask_BlackboardBase.h"
#include "BTTask_ZombieStartMove.generated.h"

/**
 * Waits until the pawn and its goal both have navmesh, and has its Zombie Navigation component walk it toward the goal meanwhile.
 * Put it before Move To, with the same key.
 */
UCLASS()
class ZOMBIEOPTIMIZE_API UBTTask_ZombieStartMove : public UBTTask_BlackboardBase
{
	GENERATED_BODY()

public:
	UBTTask_ZombieStartMove(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual EBTNodeResult::Type ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;

protected:
	virtual EBTNodeResult::Type AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;
	virtual void TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds) override;

private:
	bool HandsOver(UBehaviorTreeComponent& OwnerComp) const;
	static EBTNodeResult::Type GetResult(const UBehaviorTreeComponent& OwnerComp);
};
