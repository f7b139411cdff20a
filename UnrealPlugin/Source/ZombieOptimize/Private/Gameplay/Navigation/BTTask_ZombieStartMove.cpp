#include "Navigation/BTTask_ZombieStartMove.h"

#include "AIController.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "Bridge/ZombieBridge.h"
#include "GameFramework/Pawn.h"
#include "Navigation/ZombieNavigationComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(BTTask_ZombieStartMove)

static UZombieNavigationComponent* FindZombieNavigation(const UBehaviorTreeComponent& Tree)
{
	const APawn* Pawn = Tree.GetAIOwner() ? Tree.GetAIOwner()->GetPawn() : nullptr;
	return Pawn ? Pawn->FindComponentByClass<UZombieNavigationComponent>() : nullptr;
}

UBTTask_ZombieStartMove::UBTTask_ZombieStartMove(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	NodeName = TEXT("Zombie Start Move");
	bNotifyTick = true;
	BlackboardKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieStartMove, BlackboardKey), AActor::StaticClass());
	BlackboardKey.AddVectorFilter(this, GET_MEMBER_NAME_CHECKED(UBTTask_ZombieStartMove, BlackboardKey));
}

EBTNodeResult::Type UBTTask_ZombieStartMove::ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	UZombieNavigationComponent* Navigation = FindZombieNavigation(OwnerComp);
	const UBlackboardComponent* Blackboard = OwnerComp.GetBlackboardComponent();
	if (!Navigation || !Blackboard)
	{
		UE_LOG(LogZombieOptimize, Warning,
			TEXT("Zombie Start Move needs a blackboard, and a Zombie Navigation component on the pawn of %s."),
			*GetNameSafe(OwnerComp.GetOwner()));
		return EBTNodeResult::Failed;
	}
	if (HandsOver(OwnerComp))
	{
		return EBTNodeResult::Succeeded;
	}
	const FName Key = BlackboardKey.SelectedKeyName;
	if (Blackboard->IsVectorValueSet(Key))
	{
		Navigation->MoveToLocation(Blackboard->GetValueAsVector(Key));
	}
	else
	{
		Navigation->MoveToActor(Cast<AActor>(Blackboard->GetValueAsObject(Key)));
	}
	return GetResult(OwnerComp);
}

EBTNodeResult::Type UBTTask_ZombieStartMove::AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	if (UZombieNavigationComponent* Navigation = FindZombieNavigation(OwnerComp))
	{
		const bool bIsUnderway = Navigation->IsUnderway();
		Navigation->CancelMoveRequest();
		if (bIsUnderway)
		{
			OwnerComp.GetAIOwner()->StopMovement();
		}
	}
	return EBTNodeResult::Aborted;
}

void UBTTask_ZombieStartMove::TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds)
{
	if (const EBTNodeResult::Type Result = HandsOver(OwnerComp) ? EBTNodeResult::Succeeded : GetResult(OwnerComp);
		Result != EBTNodeResult::InProgress)
	{
		FinishLatentTask(OwnerComp, Result);
	}
}

bool UBTTask_ZombieStartMove::HandsOver(UBehaviorTreeComponent& OwnerComp) const
{
	UZombieNavigationComponent* Navigation = FindZombieNavigation(OwnerComp);
	const UBlackboardComponent* Blackboard = OwnerComp.GetBlackboardComponent();
	if (!Navigation || !Blackboard)
	{
		return false;
	}
	const FName Key = BlackboardKey.SelectedKeyName;
	if (Blackboard->IsVectorValueSet(Key))
	{
		return Navigation->HandOverIfNavigable(Blackboard->GetValueAsVector(Key));
	}
	const AActor* Goal = Cast<AActor>(Blackboard->GetValueAsObject(Key));
	return Goal && Navigation->HandOverIfNavigable(Goal->GetActorLocation());
}

EBTNodeResult::Type UBTTask_ZombieStartMove::GetResult(const UBehaviorTreeComponent& OwnerComp)
{
	const UZombieNavigationComponent* Navigation = FindZombieNavigation(OwnerComp);
	if (Navigation && (Navigation->IsWaitingToMove() || Navigation->IsUnderway()))
	{
		return EBTNodeResult::InProgress;
	}
	return Navigation && Navigation->bHasLastRequestStarted ? EBTNodeResult::Succeeded : EBTNodeResult::Failed;
}
