#pragma once

#include "GameFramework/Controller.h"
#include "AIController.generated.h"

class UAIPerceptionComponent;
class UBehaviorTree;
class UBlackboardComponent;
class UBlackboardData;
class UBrainComponent;

namespace EPathFollowingRequestResult
{
enum Type : int;
}
namespace EPathFollowingStatus
{
enum Type : int;
}

/** Walks its character in a straight line, from wherever there is navmesh. */
UCLASS()
class AAIController : public AController
{
	GENERATED_BODY()

public:
	AAIController(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY()
	TObjectPtr<UBrainComponent> BrainComponent;
	UPROPERTY()
	TObjectPtr<UAIPerceptionComponent> PerceptionComponent;

	EPathFollowingRequestResult::Type MoveToActor(AActor* Goal, float AcceptanceRadius = -1);
	EPathFollowingRequestResult::Type MoveToLocation(const FVector& Dest, float AcceptanceRadius = -1);
	EPathFollowingStatus::Type GetMoveStatus() const;
	void StopMovement() override;
	virtual bool RunBehaviorTree(UBehaviorTree* BTAsset);
	bool UseBlackboard(UBlackboardData* BlackboardAsset, UBlackboardComponent*& BlackboardComponent);
	UBlackboardComponent* GetBlackboardComponent() { return Blackboard; }
	const UBlackboardComponent* GetBlackboardComponent() const { return Blackboard; }
	UBrainComponent* GetBrainComponent() const { return BrainComponent; }
	UAIPerceptionComponent* GetAIPerceptionComponent() { return PerceptionComponent; }
	void Tick(float DeltaSeconds) override;

protected:
	UPROPERTY()
	TObjectPtr<UBlackboardComponent> Blackboard;

private:
	TWeakObjectPtr<AActor> StandInGoalActor;
	FVector StandInGoal{0, 0, 0};
	float StandInAcceptanceRadius = 0;
	bool bStandInIsMoving = false;
	TFunction<void()> StandInOnAlreadyAtGoal;
};
