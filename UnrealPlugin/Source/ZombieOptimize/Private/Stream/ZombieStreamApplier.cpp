#include "Stream/ZombieStreamApplier.h"

#include "Bridge/ZombieConversions.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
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

void ZombieStreamApplier::Show(UZombieStreamTag& Tag, const ZoptActorState& State)
{
	AActor& Actor = *Tag.GetOwner();
	USceneComponent* Root = Actor.GetRootComponent();
	Tag.ShowGameBits(ZombieBridge::ToGameBits(State.flags));
	Tag.ShowAttacking((State.flags & ZoptActorFlags_ATTACKING) != 0);
	// The engine's movement leaves the same actors alone.
	if (!Root || Root->GetAttachParent() || Actor.GetLocalRole() != ROLE_SimulatedProxy)
	{
		return;
	}

	// Animation wants game time. In slower motion than this, the stream's velocity is mostly rounding.
	constexpr float LeastDilation = 0.05f;
	const FVector Velocity = ZombieBridge::ToVector(State.velocity_cm_s) / FMath::Max(Actor.GetActorTimeDilation(), LeastDilation);
	const ACharacter* Character = Cast<ACharacter>(&Actor);
	if (UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr)
	{
		// It would still apply a montage's root motion, which the stream holds already. But stopping it in the middle of
		// smoothing would leave the mesh off its capsule. BeginPlay and games start it again, so this is checked each time.
		if (Movement->IsComponentTickEnabled() && Movement->bNetworkSmoothingComplete)
		{
			Movement->SetComponentTickEnabled(false);
			Tag.bHasStoppedMovementTick = true;
		}
		// A change of mode can move the capsule and clip the velocity, so it comes first.
		ShowZombieMovementMode(*Character, *Movement, (State.flags & ZoptActorFlags_FALLING) != 0);
		Movement->Velocity = Velocity;
		Movement->UpdateComponentVelocity();
		// Many animation graphs walk only while there is some acceleration.
		Movement->UpdateProxyAcceleration();
	}
	else
	{
		// A pawn gives its movement component's velocity, and any other actor its root's.
		Root->ComponentVelocity = Velocity;
		if (UPawnMovementComponent* PawnMovement = Actor.FindComponentByClass<UPawnMovementComponent>())
		{
			PawnMovement->Velocity = Velocity;
		}
	}

	const FVector Location = ZombieBridge::ToVector(State.position_cm);
	FRotator Rotation = Root->GetComponentRotation();
	Rotation.Yaw = State.yaw_degrees;
	const ETeleportType Teleport = (State.flags & ZoptActorFlags_TELEPORTED) ? ETeleportType::TeleportPhysics : ETeleportType::None;
	if (IsValid(&Actor))
	{
		Actor.SetActorLocationAndRotation(Location, Rotation, false, nullptr, Teleport);
	}
}

void ZombieStreamApplier::Release(UZombieStreamTag& Tag)
{
	const ACharacter* Character = Tag.GetOwner<ACharacter>();
	UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr;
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
