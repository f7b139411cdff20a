#include "Horde/ZombieLeg.h"

#include "AIController.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Navigation/PathFollowingComponent.h"

#include <limits>

/** The engine has no getter for these two, and a subclass may name them. */
struct FZombiePendingForces : UCharacterMovementComponent
{
	static constexpr FVector UCharacterMovementComponent::* Impulse = &FZombiePendingForces::PendingImpulseToApply;
	static constexpr FVector UCharacterMovementComponent::* Force = &FZombiePendingForces::PendingForceToApply;
};

bool IsZombiePushPending(const ACharacter& Zombie)
{
	const UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	return Movement &&
		!(Movement->PendingLaunchVelocity.IsZero() && (Movement->*FZombiePendingForces::Impulse).IsZero() &&
			(Movement->*FZombiePendingForces::Force).IsZero());
}

ZoptLeg ReadZombieLeg(const ACharacter& Zombie, bool bIsPushed)
{
	ZoptLeg Leg{};
	Leg.length_cm = std::numeric_limits<float>::infinity();
	const UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!Movement)
	{
		return Leg;
	}
	double Speed = Movement->Velocity.Size();
	const AAIController* Controller = Zombie.GetController<AAIController>();
	const UPathFollowingComponent* Path = Controller ? Controller->GetPathFollowingComponent() : nullptr;
	const bool bFollowsPath = Path && Path->GetStatus() == EPathFollowingStatus::Moving;
	// Such a path's input adds up until movement ticks, and outlasts the move.
	const bool bIsSteered = Movement->UseAccelerationForPathFollowing() && (bFollowsPath || !Movement->GetPendingInputVector().IsZero());
	if (bIsPushed || bIsSteered)
	{
		// Even one that cannot walk is about to move.
		Leg.length_cm = 0.0f;
		Speed = FMath::Max(Speed, FMath::Max(static_cast<double>(Movement->GetMaxSpeed()), 1.0));
	}
	else if (bFollowsPath)
	{
		// Path following asks only for a direction, which movement keeps for the whole of its next tick.
		const FVector Location = Zombie.GetActorLocation();
		const double ToCorner = FVector::Dist2D(Location, Path->GetCurrentTargetLocation());
		const double ToGoal = FVector::Dist2D(Location, Path->GetPathDestination()) - Path->GetAcceptanceRadius();
		// Avoidance, and subclasses such as the crowd's, turn where the path has no point.
		const bool bGoesStraight = Path->GetClass() == UPathFollowingComponent::StaticClass() && !Movement->bUseRVOAvoidance;
		Leg.length_cm = bGoesStraight ? static_cast<float>(FMath::Max(FMath::Min(ToCorner, ToGoal), 0.0)) : 0.0f;
		Speed = FMath::Max(Speed, static_cast<double>(Movement->GetMaxSpeed()));
	}
	// In whole centimetres, so that a steady walk is not news in every frame.
	Leg.speed_cm_s = static_cast<float>(FMath::RoundToInt32(Speed * Zombie.CustomTimeDilation));
	return Leg;
}
