#include "AIController.h"

#include "BehaviorTree/BehaviorTree.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Gameplay/StandInWorldSystems.h"
#include "Navigation/PathFollowingComponent.h"
#include "NavigationSystem.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AIPerceptionSystem.h"
#include "Perception/AISense_Sight.h"

AAIController::AAIController(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryActorTick.bCanEverTick = true;
}

EPathFollowingRequestResult::Type AAIController::MoveToActor(AActor* Goal, float AcceptanceRadius)
{
	const auto Result = Goal ? MoveToLocation(Goal->GetActorLocation(), AcceptanceRadius) : EPathFollowingRequestResult::Failed;
	StandInGoalActor = Goal;
	return Result;
}

EPathFollowingRequestResult::Type AAIController::MoveToLocation(const FVector& Dest, float AcceptanceRadius)
{
	constexpr float DefaultRadiusCm = 50;
	StopMovement();
	StandInGoalActor.Reset();
	StandInGoal = Dest;
	StandInAcceptanceRadius = AcceptanceRadius < 0 ? DefaultRadiusCm : AcceptanceRadius;
	if (GetPawn() && FVector::Dist2D(GetPawn()->GetActorLocation(), Dest) <= StandInAcceptanceRadius)
	{
		if (const TFunction<void()> OnMoveCompleted = std::exchange(StandInOnAlreadyAtGoal, {}))
		{
			OnMoveCompleted();
		}
		return EPathFollowingRequestResult::AlreadyAtGoal;
	}
	bStandInIsMoving = GetPawn() && UNavigationSystemV1::GetCurrent(GetWorld())->StandInHasNavmeshAt(GetPawn()->GetActorLocation());
	return bStandInIsMoving ? EPathFollowingRequestResult::RequestSuccessful : EPathFollowingRequestResult::Failed;
}

EPathFollowingStatus::Type AAIController::GetMoveStatus() const
{
	return bStandInIsMoving ? EPathFollowingStatus::Moving : EPathFollowingStatus::Idle;
}

void AAIController::StopMovement()
{
	if (const ACharacter* Walker = Cast<ACharacter>(GetPawn()); std::exchange(bStandInIsMoving, false) && Walker)
	{
		Walker->GetCharacterMovement()->Velocity = FVector::ZeroVector;
	}
}

void AAIController::Tick(float DeltaSeconds)
{
	constexpr double WalkCmPerSecond = 300;
	const ACharacter* Walker = Cast<ACharacter>(GetPawn());
	if (!bStandInIsMoving || !Walker)
	{
		return;
	}
	const FVector ToGoal = (StandInGoalActor.IsValid() ? StandInGoalActor->GetActorLocation() : StandInGoal) - Walker->GetActorLocation();
	Walker->GetCharacterMovement()->Velocity = ToGoal.GetSafeNormal2D() * WalkCmPerSecond;
	if (ToGoal.Size2D() <= StandInAcceptanceRadius)
	{
		StopMovement();
	}
}

bool AAIController::UseBlackboard(UBlackboardData* BlackboardAsset, UBlackboardComponent*& BlackboardComponent)
{
	if (!Blackboard)
	{
		Blackboard = NewObject<UBlackboardComponent>(this);
		Blackboard->RegisterComponent();
	}
	if (std::exchange(Blackboard->BlackboardAsset, BlackboardAsset) != BlackboardAsset)
	{
		Blackboard->StandInValues.Reset();
	}
	BlackboardComponent = Blackboard;
	return true;
}

bool AAIController::RunBehaviorTree(UBehaviorTree* BTAsset)
{
	UBlackboardComponent* Unused = nullptr;
	UseBlackboard(BTAsset->BlackboardAsset, Unused);
	if (!BrainComponent)
	{
		BrainComponent = NewObject<UBehaviorTreeComponent>(this);
		BrainComponent->RegisterComponent();
	}
	CastChecked<UBehaviorTreeComponent>(BrainComponent)->StartTree(*BTAsset);
	return true;
}

void UAIPerceptionComponent::OnRegister()
{
	Super::OnRegister();
	if (AAIController* Controller = GetOwner<AAIController>())
	{
		Controller->PerceptionComponent = this;
	}
}

void UAIPerceptionComponent::OnUnregister()
{
	const AController* Controller = GetOwner<AController>();
	const AActor* Body = Controller ? Controller->GetPawn() : GetOwner();
	if (UStandInWorldSystems* Systems = UStandInWorldSystems::Of(GetWorld()); Systems && Body && !Body->IsActorBeingDestroyed())
	{
		Systems->UnseenActors.Add(Body);
	}
	Super::OnUnregister();
}

bool UAIPerceptionSystem::RegisterPerceptionStimuliSource(UObject* WorldContextObject, TSubclassOf<UAISense> Sense, AActor* Target)
{
	if (Sense == UAISense_Sight::StaticClass())
	{
		UStandInWorldSystems::Of(WorldContextObject->GetWorld())->UnseenActors.Remove(Target);
	}
	return Sense && Target;
}
