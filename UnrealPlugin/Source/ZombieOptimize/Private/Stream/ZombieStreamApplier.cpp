#include "Stream/ZombieStreamApplier.h"

#include "Bridge/ZombieConversions.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieHorde.h"
#include "Stream/ZombieStreamTag.h"

/** The stream says whether it is falling, and sooner than the actor's channel does. Any other mode comes by the channel. */
static void ShowZombieMovementMode(const ACharacter& Character, UCharacterMovementComponent& Movement, bool bIsFalling)
{
	TEnumAsByte<EMovementMode> Mode = MOVE_None;
	TEnumAsByte<EMovementMode> GroundMode = MOVE_None;
	uint8 CustomMode = 0;
	Movement.UnpackNetworkMovementMode(Character.GetReplicatedMovementMode(), Mode, CustomMode, GroundMode);
	if (bIsFalling)
	{
		Mode = MOVE_Falling;
		CustomMode = 0;
	}
	else if (Mode == MOVE_Falling || Mode == MOVE_NavWalking)
	{
		// The engine's own proxies never walk on the navigation mesh either.
		Mode = MOVE_Walking;
	}
	if (Movement.MovementMode != Mode.GetValue() || Movement.CustomMovementMode != CustomMode)
	{
		Movement.SetMovementMode(Mode, CustomMode);
	}
}

/** The tick would move the zombie a second time, and apply a montage's root motion, which the stream holds already. */
static void StopZombieMovementTick(UZombieStreamTag& Tag, UCharacterMovementComponent& Movement)
{
	// Only the tick brings the mesh back onto its capsule after an update from the engine. BeginPlay and games start it again too.
	if (Movement.IsComponentTickEnabled() && Movement.bNetworkSmoothingComplete)
	{
		Movement.SetComponentTickEnabled(false);
		Tag.bHasStoppedMovementTick = true;
	}
	else if (Tag.bHasStoppedMovementTick && !Movement.bNetworkSmoothingComplete)
	{
		Movement.SetComponentTickEnabled(Movement.IsActive());
	}
}

static void ShowZombieVelocity(UCharacterMovementComponent& Movement, const FVector& Velocity)
{
	// On the ground the engine's velocity is level, even on a slope.
	Movement.Velocity = FVector(Velocity.X, Velocity.Y, Movement.IsMovingOnGround() ? 0.0 : Velocity.Z);
	Movement.UpdateComponentVelocity();
	// Many animation graphs walk only while there is some acceleration.
	Movement.UpdateProxyAcceleration();
}

/** The engine's movement leaves the same actors alone. */
static bool IsZombieMovedByServer(const AActor& Actor)
{
	const USceneComponent* Root = Actor.GetRootComponent();
	return Root && !Root->GetAttachParent() && Actor.GetLocalRole() == ROLE_SimulatedProxy && Actor.IsReplicatingMovement();
}

/** Returns whether the move can wait. The manager says so of a zombie that nobody sees, and has it caught up before anyone does. */
static bool DeferZombieMove(UZombieStreamTag& Tag, const FZombiePose& Pose, bool bIsTeleport, bool bIsMoveVisible)
{
	FZombieHordeMember* Zombie = Tag.FindZombie();
	if (!Zombie)
	{
		return false;
	}
	const UWorld& World = *Tag.GetWorld();
	const double WaitedSeconds = World.GetTimeSeconds() - Tag.MovedAtSeconds;
	const bool bIsUnseen = Zombie->Character && Zombie->bMovesRarely && WaitedSeconds < Zombie->Applier.MovementLOD.GetIntervalSeconds();
	// A camera can go anywhere in a replay, and in a pause, when the manager does not run.
	const bool bDefers = (bIsUnseen || !bIsMoveVisible) && !bIsTeleport && !World.IsPaused() && !World.IsRecordingClientReplay();
	Tag.MovedAtSeconds = bDefers ? Tag.MovedAtSeconds : World.GetTimeSeconds();
	Zombie->Extrapolator.Follow(bDefers ? TOptional<FZombiePose>(Pose) : TOptional<FZombiePose>());
	return bDefers;
}

bool ZombieStreamApplier::Hold(UZombieStreamTag& Tag)
{
	const ACharacter* Character = Tag.GetOwner<ACharacter>();
	UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr;
	if (Tag.bIsShown || !IsZombieMovedByServer(*Tag.GetOwner()))
	{
		return true;
	}
	if (FZombieHordeMember* Zombie = Tag.FindZombie())
	{
		Zombie->Extrapolator.Follow({});
	}
	if (!Movement)
	{
		return Tag.GetOwner()->HasActorBegunPlay();
	}
	StopZombieMovementTick(Tag, *Movement);
	ShowZombieVelocity(*Movement, FVector::ZeroVector);
	return Character->HasActorBegunPlay() && !Movement->IsComponentTickEnabled();
}

void ZombieStreamApplier::Show(UZombieStreamTag& Tag, const ZoptActorState& State, bool bIsMoveVisible)
{
	AActor& Actor = *Tag.GetOwner();
	// A record that gets an actor has been shown before, but this actor has not been there.
	const bool bIsTeleport = !Tag.bIsShown || (State.flags & ZoptActorFlags_TELEPORTED) != 0;
	Tag.bIsShown = true;
	Tag.ShowGameBits(ZombieBridge::ToGameBits(State.flags));
	Tag.ShowAttacking((State.flags & ZoptActorFlags_ATTACKING) != 0);
	if (!IsZombieMovedByServer(Actor))
	{
		return;
	}

	// Animation wants game time. In slower motion than this, the stream's velocity is mostly rounding.
	constexpr float LeastDilation = 0.05f;
	FVector Velocity = ZombieBridge::ToVector(State.velocity_cm_s) / FMath::Max(Actor.GetActorTimeDilation(), LeastDilation);
	const ACharacter* Character = Cast<ACharacter>(&Actor);
	if (UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr)
	{
		StopZombieMovementTick(Tag, *Movement);
		// A change of mode can move the capsule and clip the velocity, so it comes first.
		ShowZombieMovementMode(*Character, *Movement, (State.flags & ZoptActorFlags_FALLING) != 0);
		ShowZombieVelocity(*Movement, Velocity);
		Velocity = Movement->Velocity;
	}
	else
	{
		// A pawn gives its movement component's velocity, and any other actor its root's.
		Actor.GetRootComponent()->ComponentVelocity = Velocity;
		if (UPawnMovementComponent* PawnMovement = Actor.FindComponentByClass<UPawnMovementComponent>())
		{
			PawnMovement->Velocity = Velocity;
		}
	}
	if (!IsValid(&Actor))
	{
		return;
	}

	const FVector Location = ZombieBridge::ToVector(State.position_cm);
	const FRotator Rotation(0.0, State.yaw_degrees, 0.0);
	FRepMovement& Replicated = Actor.GetReplicatedMovement_Mutable();
	Replicated.Location = Location;
	Replicated.Rotation = Rotation;
	Replicated.LinearVelocity = Velocity;
	if (!DeferZombieMove(Tag, {Location, Rotation}, bIsTeleport, bIsMoveVisible))
	{
		Actor.SetActorLocationAndRotation(
			Location, Rotation, false, nullptr, bIsTeleport ? ETeleportType::TeleportPhysics : ETeleportType::None);
	}
}

void ZombieStreamApplier::Release(UZombieStreamTag& Tag)
{
	Tag.bIsShown = false;
	const ACharacter* Character = Tag.GetOwner<ACharacter>();
	UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr;
	if (FZombieHordeMember* Zombie = Tag.FindZombie())
	{
		Zombie->Extrapolator.StopFollowing(*Tag.GetOwner());
	}
	if (!Movement || !Tag.bHasStoppedMovementTick)
	{
		return;
	}
	Tag.bHasStoppedMovementTick = false;
	// Root motion has piled up with nothing to take it.
	if (USkeletalMeshComponent* Mesh = Character->GetMesh())
	{
		// Under either saving, a mesh gives up only one frame's share.
		const bool bUsesUpdateRate = Mesh->bEnableUpdateRateOptimizations != 0;
		const bool bIsBudgeted = Mesh->IsUsingExternalTickRateControl();
		Mesh->bEnableUpdateRateOptimizations = false;
		Mesh->EnableExternalTickRateControl(false);
		Mesh->ConsumeRootMotion();
		Mesh->bEnableUpdateRateOptimizations = bUsesUpdateRate;
		Mesh->EnableExternalTickRateControl(bIsBudgeted);
	}
	Movement->SetComponentTickEnabled(Movement->IsActive());
}
