#pragma once

#include "CoreMinimal.h"
#include "BehaviorTree/Tasks/BTTask_BlackboardBase.h"
#include "Queries/ZombieQueryCache.h"
#include "BTTask_ZombieCachedQuery.generated.h"

class UBlackboardComponent;

/** Replaces Run EQS Query. It writes a neighbour's answer to the blackboard where it may, and runs the query where it may not. */
UCLASS()
class ZOMBIEOPTIMIZE_API UBTTask_ZombieCachedQuery : public UBTTask_BlackboardBase
{
	GENERATED_BODY()

public:
	UBTTask_ZombieCachedQuery(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual void InitializeFromAsset(UBehaviorTree& Asset) override;
	virtual EBTNodeResult::Type ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;
	virtual uint16 GetInstanceMemorySize() const override;
	virtual FString GetStaticDescription() const override;
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
#endif

	UPROPERTY(EditAnywhere, Category = "EQS")
	FEQSParametrizedQueryExecutionRequest EQSRequest;

	/** Clears the key when the query fails. As for Run EQS Query, the default comes from the project's AI System settings. */
	UPROPERTY(EditAnywhere, Category = "EQS")
	bool bUpdateBBOnFail = true;

	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	FZombieQuerySharing Sharing;

	/** Needed to share by main target or by approach. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	FBlackboardKeySelector MainTargetKey;

	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	FBlackboardKeySelector AlternateTargetKey;

protected:
	virtual EBTNodeResult::Type AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;

private:
	FZombieQueryRequest ReadRequest(const UBlackboardComponent& Blackboard) const;
	EBTNodeResult::Type WriteResult(UBehaviorTreeComponent& OwnerComp, const FZombieQueryResult& Result) const;
};
