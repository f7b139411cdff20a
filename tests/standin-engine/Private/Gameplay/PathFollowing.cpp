#include "Navigation/PathFollowingComponent.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Controller.h"
#include "NavigationSystem.h"

const FAIRequestID FAIRequestID::CurrentRequest(0);

static constexpr float LeastAcceptanceRadiusCm = 5;
/** The goal is reached when the capsule, with a tenth to spare, touches its radius. */
static constexpr float AgentReachCm = 34 * 1.1f;

UPathFollowingComponent::UPathFollowingComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	bAutoActivate = true;
}

UCharacterMovementComponent* UPathFollowingComponent::StandInMovement() const
{
	const ACharacter* Walker = Cast<ACharacter>(GetOwner<AController>()->GetPawn());
	return Walker ? Walker->GetCharacterMovement() : nullptr;
}

FPathFollowingRequestResult UPathFollowingComponent::StandInRequest(const FAIMoveRequest& Request)
{
	static uint32 LastRequestId = 0;
	const FVector Goal = Request.GetDestination();
	const float Radius = Request.AcceptanceRadius < 0 ? LeastAcceptanceRadiusCm : Request.AcceptanceRadius;
	const bool bMayAsk = StandInMovement() &&
		(Request.bMoveToActor || !Request.bProjectGoalOnNavigation ||
			UNavigationSystemV1::GetCurrent(GetWorld())->StandInHasNavmeshAt(Goal));
	const bool bIsThere = bMayAsk && FVector::Dist2D(StandInMovement()->GetOwner()->GetActorLocation(), Goal) <= Radius + AgentReachCm;
	AbortMove(*this, FPathFollowingResultFlags::NewRequest, FAIRequestID::CurrentRequest, EPathFollowingVelocityMode::Keep);

	const FAIRequestID MoveId = CurrentRequestId = ++LastRequestId;
	AcceptanceRadius = Radius;
	bStandInIsPartial = false;
	if (bMayAsk && !bIsThere && StandInFindPath(Request))
	{
		return {MoveId, EPathFollowingRequestResult::RequestSuccessful};
	}
	// Both are announced from inside the call.
	StandInFinish(bIsThere ? EPathFollowingResult::Success : EPathFollowingResult::Invalid, FPathFollowingResultFlags::None, true);
	return {MoveId, bIsThere ? EPathFollowingRequestResult::AlreadyAtGoal : EPathFollowingRequestResult::Failed};
}

bool UPathFollowingComponent::StandInFindPath(const FAIMoveRequest& Request)
{
	StandInMove = Request;
	StandInSearchedGoal = Request.GetDestination();
	StandInSegmentStart = GetOwner<AController>()->GetNavAgentLocation();
	UNavigationSystemV1* Navigation = UNavigationSystemV1::GetCurrent(GetWorld());
	const TArray<FVector> Found =
		Navigation->StandInFindPath(StandInSegmentStart, StandInSearchedGoal, Request.bRequireNavigableEndLocation);
	if (!Found.IsEmpty())
	{
		StandInPath = Found;
		bStandInIsPartial = Found.Last() != StandInSearchedGoal;
	}
	return !Found.IsEmpty();
}

void UPathFollowingComponent::AbortMove(
	const UObject& Instigator, FPathFollowingResultFlags::Type AbortFlags, FAIRequestID RequestID, EPathFollowingVelocityMode VelocityMode)
{
	if (!StandInPath.IsEmpty() && (RequestID == FAIRequestID::CurrentRequest || RequestID == CurrentRequestId))
	{
		StandInFinish(EPathFollowingResult::Aborted, AbortFlags, VelocityMode == EPathFollowingVelocityMode::Reset);
	}
}

void UPathFollowingComponent::StandInFinish(EPathFollowingResult::Type Code, FPathFollowingResultFlags::Type Flags, bool bStops)
{
	// The end of a partial path is a success too.
	bLastMoveReachedGoal = Code == EPathFollowingResult::Success && !bStandInIsPartial;
	StandInPath.Reset();
	if (UCharacterMovementComponent* Movement = StandInMovement(); Movement && bStops)
	{
		Movement->StopMovementKeepPathing();
	}
	OnRequestFinished.Broadcast(std::exchange(CurrentRequestId, {}), {Flags, Code});
}

void UPathFollowingComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	constexpr double TetherCm = 100;
	UCharacterMovementComponent* Movement = StandInMovement();
	if (!Movement || StandInPath.IsEmpty())
	{
		// Losing its pawn ends a move without a word.
		return StandInPath.Reset();
	}
	const bool bGoalHasMoved = StandInMove.IsValid() && FVector::Dist(StandInMove.GetDestination(), StandInSearchedGoal) > TetherCm;
	if (bGoalHasMoved && !StandInFindPath(StandInMove))
	{
		return StandInFinish(EPathFollowingResult::Aborted, FPathFollowingResultFlags::InvalidPath, true);
	}
	const FVector Location = Movement->GetOwner()->GetActorLocation();
	if (FVector::Dist2D(Location, StandInPath.Last()) <= (bStandInIsPartial ? LeastAcceptanceRadiusCm : AcceptanceRadius) + AgentReachCm)
	{
		return StandInFinish(EPathFollowingResult::Success, FPathFollowingResultFlags::None, true);
	}
	// Having passed a corner counts as reaching it. Having passed the goal does not.
	if (StandInPath.Num() > 1 && ((StandInPath[0] - Location) | (StandInPath[0] - StandInSegmentStart)) <= 0)
	{
		StandInSegmentStart = StandInPath[0];
		StandInPath.RemoveAt(0);
	}
	if (Movement->UseAccelerationForPathFollowing())
	{
		return Movement->RequestPathMove((StandInPath[0] - Location).GetSafeNormal());
	}
	Movement->RequestDirectMove((StandInPath[0] - Location) / DeltaTime, StandInPath.Num() > 1);
}
