#include "LOD/ZombieProxy.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

void FZombieProxy::BeginFrame(ACharacter& Zombie, float DeltaSeconds)
{
	const UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!Movement)
	{
		return;
	}
	TEnumAsByte<EMovementMode> ServerMode = MOVE_None;
	TEnumAsByte<EMovementMode> GroundMode = MOVE_None;
	uint8 CustomMode = 0;
	Movement->UnpackNetworkMovementMode(Zombie.GetReplicatedMovementMode(), ServerMode, CustomMode, GroundMode);
	const bool bIsGrounded = Zombie.GetLocalRole() == ROLE_SimulatedProxy && (ServerMode == MOVE_Walking || ServerMode == MOVE_NavWalking);
	// Each movement update clears the engine's flag, so it is set again in every frame.
	if (bIsGrounded || bIsHeldUp)
	{
		Zombie.bSimGravityDisabled = bIsGrounded;
	}
	bIsHeldUp = bIsGrounded;

	const FRepMovement& Update = Zombie.GetReplicatedMovement();
	if (Update.Location != UpdateLocation || Update.LinearVelocity != UpdateVelocity)
	{
		UpdateLocation = Update.Location;
		UpdateVelocity = Update.LinearVelocity;
		SecondsSinceUpdate = 0.0f;
		bHasUpdate = true;
	}
	SecondsSinceUpdate += DeltaSeconds;
}

TOptional<FVector> FZombieProxy::Extrapolate(const ACharacter& Zombie) const
{
	if (!bHasUpdate || !bIsHeldUp || !Zombie.IsReplicatingMovement())
	{
		return {};
	}
	// Updates that stop for longer, as for a dormant zombie, say nothing of where it went.
	constexpr float LongestSeconds = 4.0f;
	return UpdateLocation + UpdateVelocity * FMath::Min(SecondsSinceUpdate, LongestSeconds);
}

void FZombieProxy::CatchUp(ACharacter& Zombie) const
{
	const TOptional<FVector> Location = Extrapolate(Zombie);
	UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!Location.IsSet() || !Movement || !Movement->IsComponentTickEnabled())
	{
		return;
	}
	// Its next tick would make up all the time since the last, though updates have moved it since. This drops that time.
	Movement->SetComponentTickEnabled(false);
	Movement->SetComponentTickEnabled(true);
	Zombie.SetActorLocation(Location.GetValue());
}
