#pragma once

#include "AITypes.h"
#include "GameFramework/Controller.h"
#include "AIController.generated.h"

class UAIPerceptionComponent;
class UBehaviorTree;
class UBlackboardComponent;
class UBlackboardData;
class UBrainComponent;
class UPathFollowingComponent;
struct FPathFollowingRequestResult;

namespace EPathFollowingRequestResult
{
enum Type : int;
}

namespace EPathFollowingStatus
{
enum Type : int;
}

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
	virtual FPathFollowingRequestResult MoveTo(const FAIMoveRequest& MoveRequest);
	EPathFollowingStatus::Type GetMoveStatus() const;
	UPathFollowingComponent* GetPathFollowingComponent() const { return PathFollowingComponent; }
	TSubclassOf<UNavigationQueryFilter> GetDefaultNavigationFilterClass() const { return {}; }
	void StopMovement() override;
	virtual bool RunBehaviorTree(UBehaviorTree* BTAsset);
	bool UseBlackboard(UBlackboardData* BlackboardAsset, UBlackboardComponent*& BlackboardComponent);
	UBlackboardComponent* GetBlackboardComponent() { return Blackboard; }
	const UBlackboardComponent* GetBlackboardComponent() const { return Blackboard; }
	UBrainComponent* GetBrainComponent() const { return BrainComponent; }
	UAIPerceptionComponent* GetAIPerceptionComponent() { return PerceptionComponent; }

protected:
	UPROPERTY()
	TObjectPtr<UBlackboardComponent> Blackboard;

private:
	UPROPERTY()
	TObjectPtr<UPathFollowingComponent> PathFollowingComponent;
};
