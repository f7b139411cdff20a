#include "GameFramework/Character.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Net/UnrealNetwork.h"

FName ACharacter::MeshComponentName("CharacterMesh0");
FName ACharacter::CharacterMovementComponentName("CharMoveComp");
FName ACharacter::CapsuleComponentName("CollisionCylinder");

ACharacter::ACharacter(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	RootComponent = CapsuleComponent = CreateDefaultSubobject<UCapsuleComponent>(CapsuleComponentName);
	CharacterMovement = CreateDefaultSubobject<UCharacterMovementComponent>(CharacterMovementComponentName);
	Mesh = CreateDefaultSubobject<USkeletalMeshComponent>(MeshComponentName);
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPose;
	Mesh->Bounds = CapsuleComponent->Bounds;
	Mesh->SetupAttachment(CapsuleComponent);
}

void ACharacter::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ACharacter, ReplicatedMovementMode);
	DOREPLIFETIME_CONDITION(ACharacter, RepRootMotion, COND_SimulatedOnly);
}

bool FBasedMovementInfo::HasRelativeLocation() const
{
	return StandInBase.IsValid() && StandInBase->Mobility == EComponentMobility::Movable;
}

void ACharacter::SetBase(UPrimitiveComponent* NewBase, const FName BoneName, bool bNotifyActor)
{
	BasedMovement.StandInBase = NewBase;
}

FVector ACharacter::GetVelocity() const
{
	return CharacterMovement->Velocity;
}

void ACharacter::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	Super::PreReplication(ChangedPropertyTracker);
	ReplicatedMovementMode = CharacterMovement->MovementMode;
	RepRootMotion.bIsActive = StandInRootMotionSpeed() != 0;
	RepRootMotion.Location = RepRootMotion.bIsActive ? GetActorLocation() : FVector::ZeroVector;
}

void ACharacter::OnRep_RootMotion()
{
	if (RepRootMotion.bIsActive && IsPlayingNetworkedRootMotionMontage())
	{
		SetActorLocation(RepRootMotion.Location);
	}
}

float ACharacter::StandInRootMotionSpeed() const
{
	const UAnimInstance* Animation = Mesh ? Mesh->GetAnimInstance() : nullptr;
	if (!Animation || !Animation->StandInMontage || Animation->RootMotionMode != ERootMotionMode::RootMotionFromMontagesOnly)
	{
		return 0;
	}
	return Animation->StandInMontage->StandInRootMotionSpeed * Animation->StandInPlayRate;
}

void ACharacter::OnRep_ReplicatedMovement()
{
	if (!IsPlayingNetworkedRootMotionMontage())
	{
		Super::OnRep_ReplicatedMovement();
		bSimGravityDisabled = false;
	}
}

void ACharacter::PostNetReceiveVelocity(const FVector& NewVelocity)
{
	CharacterMovement->Velocity = NewVelocity;
	StandInApplyMovementMode();
}

void ACharacter::StandInApplyMovementMode()
{
	// The engine applies it only while it simulates the proxy.
	if (IsReplicatingMovement())
	{
		CharacterMovement->SetMovementMode(EMovementMode(ReplicatedMovementMode));
	}
}

UCharacterMovementComponent::UCharacterMovementComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PrePhysics;
	bAutoActivate = true;
}

ACharacter* UCharacterMovementComponent::GetCharacterOwner() const
{
	return static_cast<ACharacter*>(GetOwner());
}

bool UCharacterMovementComponent::HasAnimRootMotion() const
{
	return GetCharacterOwner()->IsPlayingRootMotion();
}

void UCharacterMovementComponent::SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode)
{
	if (MovementMode != NewMovementMode)
	{
		GetCharacterOwner()->OnMovementModeChanged(std::exchange(MovementMode, NewMovementMode));
	}
}

void UCharacterMovementComponent::UnpackNetworkMovementMode(
	const uint8 ReceivedMode, TEnumAsByte<EMovementMode>& OutMode, uint8& OutCustomMode, TEnumAsByte<EMovementMode>& OutGroundMode) const
{
	OutMode = EMovementMode(ReceivedMode);
	OutCustomMode = 0;
	OutGroundMode = MOVE_Walking;
}

static bool IsGroundMissing(const UWorld& World, const FVector& Point)
{
	for (const auto& Level : World.StandInMissingGround)
	{
		for (const FBox& Ground : Level.Value)
		{
			if (Point.X >= Ground.Min.X && Point.X <= Ground.Max.X && Point.Y >= Ground.Min.Y && Point.Y <= Ground.Max.Y)
			{
				return true;
			}
		}
	}
	return false;
}

void UCharacterMovementComponent::StandInApplyRootMotion()
{
	ACharacter* Character = GetCharacterOwner();
	const float Speed = Character->StandInRootMotionSpeed();
	if (std::exchange(bStandInMovedByMontage, Speed != 0) || Speed != 0)
	{
		Velocity = Character->GetActorForwardVector() * Speed;
		if (Speed == 0 && !Character->HasAuthority())
		{
			// A proxy jumps to the last of the updates that it ignored.
			Character->OnRep_ReplicatedMovement();
		}
	}
}

void UCharacterMovementComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	constexpr double GravityCmPerSecondSquared = 980;
	ACharacter* Character = GetCharacterOwner();
	// A proxy whose movement is not replicated is simulated only for a montage's root motion.
	const bool bIsIdleProxy =
		Character->GetLocalRole() == ROLE_SimulatedProxy && !Character->IsReplicatingMovement() && !HasAnimRootMotion();
	if (MovementMode == MOVE_None || bIsIdleProxy)
	{
		return;
	}
	if (StandInRequestedVelocity && IsMovingOnGround())
	{
		Velocity = *std::exchange(StandInRequestedVelocity, {});
	}
	if (MovementMode == MOVE_Walking && IsGroundMissing(*Character->GetWorld(), Character->GetActorLocation()))
	{
		SetMovementMode(MOVE_Falling);
	}
	StandInApplyRootMotion();
	if (IsFalling() && !(Character->bSimGravityDisabled && Character->GetLocalRole() == ROLE_SimulatedProxy))
	{
		Velocity.Z -= GravityCmPerSecondSquared * DeltaTime;
	}
	FRotator Rotation = Character->GetActorRotation();
	if (bOrientRotationToMovement && Character->HasAuthority() && Velocity.SizeSquared2D() > 0)
	{
		const double LimitDegrees = RotationRate.Yaw < 0 ? 360 : RotationRate.Yaw * DeltaTime;
		Rotation.Yaw = FRotator::NormalizeAxis(
			Rotation.Yaw + FMath::Clamp(FRotator::NormalizeAxis(Velocity.Rotation().Yaw - Rotation.Yaw), -LimitDegrees, LimitDegrees));
	}
	Character->SetActorLocationAndRotation(Character->GetActorLocation() + Velocity * DeltaTime, Rotation);
	// As in the engine, the root learns the velocity only after the move has been announced.
	UpdateComponentVelocity();
}

void UCharacterMovementComponent::UpdateComponentVelocity()
{
	GetOwner()->GetRootComponent()->ComponentVelocity = Velocity;
}
