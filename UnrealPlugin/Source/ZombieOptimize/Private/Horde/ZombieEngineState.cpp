#include "Horde/ZombieEngineState.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/GameNetworkManager.h"

#include <limits>

FZombieEngineState FZombieEngineState::Read(const AActor& Actor, const ACharacter* Character)
{
	const USceneComponent* Root = Actor.GetRootComponent();
	FZombieEngineState State;
	State.AttachParent = Root ? Root->GetAttachParent() : nullptr;
	State.Owner = Actor.GetOwner();
	State.CullDistanceSquared = Actor.bAlwaysRelevant ? std::numeric_limits<float>::infinity() : Actor.GetNetCullDistanceSquared();
	if (const UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr)
	{
		State.MovementMode = static_cast<uint8>(Movement->MovementMode.GetValue());
		State.CustomMovementMode = Movement->CustomMovementMode;
	}
	for (const bool bIsOn : {Actor.IsHidden(), Actor.GetActorEnableCollision(), Actor.CanBeDamaged(), Actor.GetTearOff(),
			 Actor.IsReplicatingMovement(), Root && Root->IsSimulatingPhysics(), Character && Character->bIsCrouched})
	{
		State.Switches = static_cast<uint8>(State.Switches << 1 | (bIsOn ? 1 : 0));
	}
	return State;
}

float FZombieEngineState::GetCullDistanceCm() const
{
	const bool bCulls = GetDefault<AGameNetworkManager>()->bUseDistanceBasedRelevancy;
	return bCulls ? FMath::Sqrt(FMath::Max(CullDistanceSquared, 0.0f)) : std::numeric_limits<float>::infinity();
}
