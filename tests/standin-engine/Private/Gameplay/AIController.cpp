#include "AIController.h"

#include "AI/Navigation/NavigationTypes.h"
#include "BehaviorTree/BehaviorTree.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "GameFramework/Pawn.h"
#include "Gameplay/StandInWorldSystems.h"
#include "NavFilters/NavigationQueryFilter.h"
#include "Navigation/PathFollowingComponent.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AIPerceptionSystem.h"
#include "Perception/AISense_Sight.h"

const FNavAgentProperties& AController::GetNavAgentPropertiesRef() const
{
	static const FNavAgentProperties Properties;
	return Properties;
}

FVector AController::GetNavAgentLocation() const
{
	return GetPawn() ? GetPawn()->GetActorLocation() : FVector::ZeroVector;
}

AAIController::AAIController(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PathFollowingComponent = CreateDefaultSubobject<UPathFollowingComponent>("PathFollowingComponent");
}

EPathFollowingRequestResult::Type AAIController::MoveToActor(AActor* Goal, float AcceptanceRadius)
{
	PathFollowingComponent->AbortMove(*this, FPathFollowingResultFlags::ForcedScript | FPathFollowingResultFlags::NewRequest,
		FAIRequestID::CurrentRequest, EPathFollowingVelocityMode::Keep);
	return MoveTo(FAIMoveRequest(Goal).SetAcceptanceRadius(AcceptanceRadius)).Code;
}

EPathFollowingRequestResult::Type AAIController::MoveToLocation(const FVector& Dest, float AcceptanceRadius)
{
	PathFollowingComponent->AbortMove(*this, FPathFollowingResultFlags::ForcedScript | FPathFollowingResultFlags::NewRequest,
		FAIRequestID::CurrentRequest, EPathFollowingVelocityMode::Keep);
	return MoveTo(FAIMoveRequest(Dest).SetProjectGoalLocation(false).SetAcceptanceRadius(AcceptanceRadius)).Code;
}

FPathFollowingRequestResult AAIController::MoveTo(const FAIMoveRequest& MoveRequest)
{
	return MoveRequest.IsValid() ? PathFollowingComponent->StandInRequest(MoveRequest) : FPathFollowingRequestResult();
}

void AAIController::StopMovement()
{
	PathFollowingComponent->AbortMove(*this, FPathFollowingResultFlags::MovementStop | FPathFollowingResultFlags::ForcedScript);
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

EPathFollowingStatus::Type AAIController::GetMoveStatus() const
{
	return PathFollowingComponent->GetStatus();
}

FVector FAIMoveRequest::GetDestination() const
{
	return GoalActor.IsValid() ? GoalActor->GetActorLocation() : GoalLocation;
}
