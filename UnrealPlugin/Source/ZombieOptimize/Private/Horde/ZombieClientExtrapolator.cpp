#include "Horde/ZombieClientExtrapolator.h"

#include "Bridge/ZombieBridge.h"
#include "Components/SceneComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieMovementLOD.h"

bool FZombieClientExtrapolator::IsMovedByUpdates(const AActor& Zombie) const
{
	const USceneComponent* Root = Zombie.GetRootComponent();
	return !bIsFollowing && Zombie.GetLocalRole() == ROLE_SimulatedProxy && Zombie.IsReplicatingMovement() && Root &&
		!Root->GetAttachParent() && !Root->IsSimulatingPhysics();
}

/** The mesh would otherwise slide and turn from where it was to where updates have put its capsule. */
static void DropZombieSmoothing(const UCharacterMovementComponent& Movement)
{
	FNetworkPredictionData_Client_Character* Smoothing = Movement.GetPredictionData_Client_Character();
	Smoothing->MeshTranslationOffset = FVector::ZeroVector;
	Smoothing->OriginalMeshTranslationOffset = FVector::ZeroVector;
	Smoothing->MeshRotationOffset = Smoothing->MeshRotationTarget;
	Smoothing->OriginalMeshRotationOffset = Smoothing->MeshRotationTarget;
}

void FZombieClientExtrapolator::ReadUpdate(const AActor& Zombie)
{
	const FRepMovement& Update = Zombie.GetReplicatedMovement();
	if (Update.Location != UpdateLocation || Update.LinearVelocity != UpdateVelocity)
	{
		UpdateLocation = Update.Location;
		UpdateVelocity = Update.LinearVelocity;
		SecondsSinceUpdate = 0.0f;
		bHasUpdate = true;
	}
}

TOptional<FVector> FZombieClientExtrapolator::BeginPlainFrame(const AActor& Zombie, float DeltaSeconds)
{
	ReadUpdate(Zombie);
	const FVector Location = ExtrapolateUpdate();
	SecondsSinceUpdate += DeltaSeconds;
	if (!IsMovedByUpdates(Zombie))
	{
		return {};
	}
	// The engine gives the velocity only to a pawn's movement component.
	Zombie.GetRootComponent()->ComponentVelocity = UpdateVelocity;
	return UpdateVelocity.IsZero() ? TOptional<FVector>() : TOptional<FVector>(Location);
}

bool FZombieClientExtrapolator::BeginFrame(ACharacter& Zombie, float DeltaSeconds)
{
	UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!Movement)
	{
		return false;
	}
	ReadUpdate(Zombie);
	SecondsSinceUpdate += DeltaSeconds;
	if (bWasTeleported && Zombie.GetLocalRole() == ROLE_SimulatedProxy)
	{
		DropZombieSmoothing(*Movement);
	}
	bWasTeleported = false;

	TEnumAsByte<EMovementMode> ServerMode = MOVE_None;
	TEnumAsByte<EMovementMode> GroundMode = MOVE_None;
	uint8 CustomMode = 0;
	Movement->UnpackNetworkMovementMode(Zombie.GetReplicatedMovementMode(), ServerMode, CustomMode, GroundMode);
	bServerIsGrounded = ServerMode == MOVE_Walking || ServerMode == MOVE_NavWalking;
	bServerIsFalling = ServerMode == MOVE_Falling;

	// The client has not loaded its ground, or has carried it over an edge that the server's zombie turned at.
	const bool bFallsAlone = bServerIsGrounded && Movement->IsFalling() && Movement->Velocity.Z <= 0.0 && IsMovedByUpdates(Zombie);
	FFindFloorResult Floor;
	if (bFallsAlone)
	{
		Movement->Velocity.Z = 0.0;
		Movement->FindFloor(Zombie.GetActorLocation(), Floor, false);
	}
	HoldUp(Zombie, bFallsAlone && !Floor.IsWalkableFloor());
	// A walker hovers a little higher than the engine lands from, and one that stands still gets no update to correct its mode.
	return Floor.IsWalkableFloor();
}

void FZombieClientExtrapolator::HoldUp(const ACharacter& Zombie, bool bHolds)
{
	// Not by the character's bSimGravityDisabled, which to the engine means stuck, and zeroes the whole velocity.
	if (UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement())
	{
		GravityScale.Force(bHolds, 0.0f, Movement->GravityScale, [=](float Value) { Movement->GravityScale = Value; });
	}
}

void FZombieClientExtrapolator::Land(const ACharacter& Zombie)
{
	if (UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement())
	{
		Movement->ApplyNetworkMovementMode(Zombie.GetReplicatedMovementMode());
	}
}

bool FZombieClientExtrapolator::IsFalling(const ACharacter& Zombie) const
{
	return bHasUpdate && IsMovedByUpdates(Zombie) ? bServerIsFalling : Zombie.GetCharacterMovement()->MovementMode == MOVE_Falling;
}

TOptional<FVector> FZombieClientExtrapolator::Extrapolate(const ACharacter& Zombie) const
{
	if (Deferred.IsSet())
	{
		return Deferred->Location;
	}
	// On a base that moves, the engine goes by its place on that base, and an update's place in the world is soon wrong.
	if (!bHasUpdate || !IsMovedByUpdates(Zombie) || Zombie.GetBasedMovement().HasRelativeLocation())
	{
		return {};
	}
	return ExtrapolateUpdate();
}

FVector FZombieClientExtrapolator::ExtrapolateUpdate() const
{
	static const float LongestSeconds = []
	{
		float Seconds = 0.0f;
		zopt::actor_extrapolation_s(Seconds);
		return Seconds;
	}();
	return UpdateLocation + UpdateVelocity * FMath::Min(SecondsSinceUpdate, LongestSeconds);
}

void FZombieClientExtrapolator::Follow(const TOptional<FZombiePose>& NewDeferred)
{
	bIsFollowing = true;
	Deferred = NewDeferred;
}

void FZombieClientExtrapolator::StopFollowing(AActor& Zombie)
{
	bIsFollowing = false;
	ApplyDeferred(Zombie);
}

void FZombieClientExtrapolator::ApplyDeferred(AActor& Zombie)
{
	const TOptional<FZombiePose> Pose = Deferred;
	Deferred.Reset();
	// The stream keeps the replicated movement current, so any other place there is a newer update from the engine.
	if (Pose.IsSet() && Pose->Location == Zombie.GetReplicatedMovement().Location && !Zombie.GetAttachParentActor())
	{
		Zombie.SetActorLocationAndRotation(Pose->Location, Pose->Rotation);
	}
}

void FZombieClientExtrapolator::CatchUp(ACharacter& Zombie)
{
	if (bIsFollowing)
	{
		ApplyDeferred(Zombie);
		return;
	}
	UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!IsMovedByUpdates(Zombie) || !Movement || !Movement->IsComponentTickEnabled())
	{
		return;
	}
	// Its next tick would make up all the time since the last, though updates have moved it since.
	FZombieMovementLOD::DropSleptTime(*Movement);
	DropZombieSmoothing(*Movement);
	if (const TOptional<FVector> Location = Extrapolate(Zombie); Location.IsSet())
	{
		Zombie.SetActorLocation(Location.GetValue());
	}
}
