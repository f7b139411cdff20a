#include "GameFramework/Character.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Net/UnrealNetwork.h"

DEFINE_LOG_CATEGORY_STATIC(LogCharacterMovement, Log, All);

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
	DOREPLIFETIME_CONDITION(ACharacter, bIsCrouched, COND_SimulatedOnly);
	DOREPLIFETIME_CONDITION(ACharacter, RepRootMotion, COND_SimulatedOnly);
	DOREPLIFETIME_CONDITION(ACharacter, ReplicatedBasedMovement, COND_SimulatedOnly);
}

bool FBasedMovementInfo::HasRelativeLocation() const
{
	return IsValid(MovementBase) && MovementBase->Mobility == EComponentMobility::Movable;
}

void ACharacter::SetBase(UPrimitiveComponent* NewBase, const FName BoneName, bool bNotifyActor)
{
	BasedMovement.MovementBase = NewBase;
	BasedMovement.BoneName = BoneName;
}

FVector ACharacter::GetVelocity() const
{
	return CharacterMovement->Velocity;
}

void ACharacter::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	Super::PreReplication(ChangedPropertyTracker);
	ReplicatedMovementMode = CharacterMovement->MovementMode;
	const bool bWasInRootMotion = std::exchange(RepRootMotion.bIsActive, IsReplicatingMovement() && StandInRootMotionSpeed() != 0);
	DOREPLIFETIME_ACTIVE_OVERRIDE(ACharacter, RepRootMotion, bWasInRootMotion || RepRootMotion.bIsActive);
	ReplicatedBasedMovement = IsReplicatingMovement() ? BasedMovement : ReplicatedBasedMovement;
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
	const bool bTakesMontages = Animation && Animation->RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly;
	return bTakesMontages ? Animation->StandInMontageRootMotionSpeed() : 0;
}

void ACharacter::OnRep_ReplicatedMovement()
{
	if (!IsPlayingNetworkedRootMotionMontage())
	{
		const FVector OldLocation = GetActorLocation();
		Super::OnRep_ReplicatedMovement();
		if (IsReplicatingMovement() && GetLocalRole() == ROLE_SimulatedProxy)
		{
			StandInOnUpdateSimulatedPosition(OldLocation);
		}
	}
}

void ACharacter::StandInOnUpdateSimulatedPosition(const FVector& OldLocation)
{
	// Nothing collides here, so an update never finds it stuck.
	bSimGravityDisabled = false;
	constexpr double FarthestSmoothedCm = 384;
	const FVector Correction = OldLocation - GetActorLocation();
	FVector& Offset = CharacterMovement->StandInPredictionData.MeshTranslationOffset;
	Offset = Correction.Size() > FarthestSmoothedCm ? FVector::ZeroVector : Offset + Correction;
	StandInNoteMovementMode();
}

void ACharacter::PostNetReceiveVelocity(const FVector& NewVelocity)
{
	CharacterMovement->Velocity = NewVelocity;
}

void ACharacter::StandInNoteMovementMode()
{
	// The mode is applied only as the proxy is next simulated.
	CharacterMovement->bNetworkMovementModeChanged |= CharacterMovement->MovementMode != ReplicatedMovementMode;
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
		Velocity.Z = NewMovementMode == MOVE_Walking || NewMovementMode == MOVE_NavWalking ? 0 : Velocity.Z;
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

void UCharacterMovementComponent::FindFloor(const FVector& CapsuleLocation, FFindFloorResult& OutFloorResult, bool bCanUseCachedLocation,
	const FHitResult* DownwardSweepResult) const
{
	constexpr double HoverCm = 2.15;
	constexpr double StepHeightCm = 45;
	// The ground has no shape. It is wherever the server has the character standing, unless this world lacks it there.
	const ACharacter* Character = GetCharacterOwner();
	const bool bIsProxy = Character->GetLocalRole() == ROLE_SimulatedProxy;
	const uint8 ServerMode = bIsProxy ? Character->GetReplicatedMovementMode() : uint8(MovementMode);
	const double StandingZ = bIsProxy ? Character->GetReplicatedMovement().Location.Z : CapsuleLocation.Z;
	OutFloorResult.FloorDist = float(CapsuleLocation.Z - StandingZ + HoverCm);
	OutFloorResult.bWalkableFloor = (ServerMode == MOVE_Walking || ServerMode == MOVE_NavWalking) &&
		FMath::Abs(OutFloorResult.FloorDist) < StepHeightCm && !IsGroundMissing(*Character->GetWorld(), CapsuleLocation);
}

float UCharacterMovementComponent::GetSimulationTimeStep(float RemainingTime, int32 Iterations) const
{
	if (RemainingTime <= MaxSimulationTimeStep)
	{
		return RemainingTime;
	}
	if (Iterations < MaxSimulationIterations)
	{
		return FMath::Min(MaxSimulationTimeStep, RemainingTime / 2);
	}
	UE_LOG(
		LogCharacterMovement, Warning, TEXT("%s ran out of movement iterations with %.3f s left."), *GetOwner()->GetName(), RemainingTime);
	return RemainingTime;
}

void UCharacterMovementComponent::StopMovementKeepPathing()
{
	Velocity = FVector::ZeroVector;
	StandInRequestedVelocity.Reset();
	UpdateComponentVelocity();
}

void UCharacterMovementComponent::RequestDirectMove(const FVector& MoveVelocity, bool bForceMaxSpeed)
{
	// Only its speed is limited. It holds for all of the next tick, however long that is.
	const double Speed = bForceMaxSpeed ? GetMaxSpeed() : FMath::Min<double>(GetMaxSpeed(), MoveVelocity.Size2D());
	StandInRequestedVelocity = MoveVelocity.GetSafeNormal2D() * Speed;
}

void UCharacterMovementComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	const FVector Input = ConsumeInputVector();
	if (std::exchange(bStandInHadInput, !Input.IsZero()) || bStandInHadInput)
	{
		StandInRequestedVelocity = Input.GetSafeNormal2D() * GetMaxSpeed();
	}
	GetOwner()->GetLocalRole() == ROLE_SimulatedProxy ? SimulatedTick(DeltaTime) : PerformMovement(DeltaTime);
	ClearAccumulatedForces();
}

FVector UCharacterMovementComponent::ConsumeInputVector()
{
	return std::exchange(StandInPendingInput, FVector::ZeroVector);
}

void UCharacterMovementComponent::ClearAccumulatedForces()
{
	PendingImpulseToApply = PendingForceToApply = PendingLaunchVelocity = FVector::ZeroVector;
}

void UCharacterMovementComponent::StandInApplyForces(float DeltaTime)
{
	Velocity += PendingImpulseToApply + PendingForceToApply * DeltaTime;
	if (!PendingLaunchVelocity.IsZero())
	{
		Velocity = PendingLaunchVelocity;
		SetMovementMode(MOVE_Falling);
	}
}

void UCharacterMovementComponent::TickCharacterPose(float DeltaTime)
{
	// Under the budget allocator a pose ticks by the allocator's time, whoever asks.
	if (USkeletalMeshComponent* Mesh = GetCharacterOwner()->GetMesh(); !Mesh->IsUsingExternalTickRateControl())
	{
		Mesh->bIsAutonomousTickPose = true;
		Mesh->TickPose(DeltaTime, true);
		Mesh->bIsAutonomousTickPose = false;
	}
	GetCharacterOwner()->GetMesh()->ConsumeRootMotion();
}

void UCharacterMovementComponent::SimulatedTick(float DeltaSeconds)
{
	ACharacter* Character = GetCharacterOwner();
	const bool bIsInMontage = Character->IsPlayingNetworkedRootMotionMontage();
	if (std::exchange(bWasSimulatingRootMotion, bIsInMontage) && !bIsInMontage)
	{
		// It jumps to the last of the updates that it ignored.
		bStandInMovedByMontage = false;
		Character->OnRep_ReplicatedMovement();
		ApplyNetworkMovementMode(Character->GetReplicatedMovementMode());
	}
	if (bIsInMontage)
	{
		StandInApplyReceivedMode();
		PerformMovement(DeltaSeconds);
	}
	else if (Character->IsReplicatingMovement())
	{
		SimulateMovement(DeltaSeconds);
	}
	FVector& Offset = StandInPredictionData.MeshTranslationOffset;
	Offset = Offset * FMath::Max(1 - DeltaSeconds / StandInPredictionData.SmoothNetUpdateTime, 0.f);
}

void UCharacterMovementComponent::StandInApplyReceivedMode()
{
	if (bNetworkMovementModeChanged)
	{
		bNetworkMovementModeChanged = false;
		ApplyNetworkMovementMode(GetCharacterOwner()->GetReplicatedMovementMode());
	}
}

void UCharacterMovementComponent::SimulateMovement(float DeltaTime)
{
	ACharacter* Character = GetCharacterOwner();
	const FRepMovement& Update = Character->GetReplicatedMovement();
	const bool bHadNoUpdate = Update.Location.IsZero() && Update.LinearVelocity.IsZero() && Update.Rotation == FRotator::ZeroRotator;
	if (bHadNoUpdate || Character->GetRootComponent()->IsSimulatingPhysics())
	{
		return;
	}
	StandInApplyReceivedMode();
	if (MovementMode == MOVE_None)
	{
		return;
	}
	if (Character->bSimGravityDisabled || (IsMovingOnGround() && Update.LinearVelocity.IsZero()))
	{
		Velocity = FVector::ZeroVector;
	}
	UpdateProxyAcceleration();
	// A walker moves along its floor, and so not at all without one.
	FFindFloorResult Floor;
	FindFloor(Character->GetActorLocation(), Floor, false);
	if (!IsMovingOnGround() || Floor.IsWalkableFloor())
	{
		Character->SetActorLocation(
			Character->GetActorLocation() + FVector(Velocity.X, Velocity.Y, IsMovingOnGround() ? 0 : Velocity.Z) * DeltaTime);
	}
	if (IsMovingOnGround() || IsFalling())
	{
		StandInFallOrLand(DeltaTime);
	}
	UpdateComponentVelocity();
}

void UCharacterMovementComponent::StandInFallOrLand(float DeltaTime)
{
	constexpr float LandsWithinCm = 1.9f;
	const ACharacter* Character = GetCharacterOwner();
	FFindFloorResult Floor;
	if (IsMovingOnGround() || Velocity.Z <= UE_KINDA_SMALL_NUMBER)
	{
		FindFloor(Character->GetActorLocation(), Floor, false);
	}
	if (Floor.IsWalkableFloor() && IsMovingOnGround())
	{
		return;
	}
	if (Floor.IsWalkableFloor() && (Floor.FloorDist <= LandsWithinCm || Character->bSimGravityDisabled))
	{
		return SetMovementMode(MOVE_Walking);
	}
	Velocity.Z += Character->bSimGravityDisabled ? 0 : GetGravityZ() * DeltaTime;
	SetMovementMode(MOVE_Falling);
}

void UCharacterMovementComponent::PerformMovement(float DeltaTime)
{
	ACharacter* Character = GetCharacterOwner();
	if (MovementMode == MOVE_None)
	{
		return;
	}
	if (const auto Requested = std::exchange(StandInRequestedVelocity, {}); Requested && IsMovingOnGround())
	{
		Velocity = *Requested;
	}
	StandInApplyForces(DeltaTime);
	const float RootMotionSpeed = Character->StandInRootMotionSpeed();
	if (RootMotionSpeed != 0)
	{
		TickCharacterPose(DeltaTime);
	}
	if (std::exchange(bStandInMovedByMontage, RootMotionSpeed != 0) || RootMotionSpeed != 0)
	{
		Velocity = Character->GetActorForwardVector() * RootMotionSpeed;
	}
	// The floor is looked for only where a step ends.
	FVector Location = Character->GetActorLocation();
	float RemainingTime = DeltaTime;
	for (int32 Iterations = 1; RemainingTime > 0 && Iterations <= MaxSimulationIterations; ++Iterations)
	{
		const float Step = GetSimulationTimeStep(RemainingTime, Iterations);
		RemainingTime -= Step;
		Velocity.Z += IsFalling() ? GetGravityZ() * Step : 0;
		Location += Velocity * Step;
		if (MovementMode == MOVE_Walking && IsGroundMissing(*Character->GetWorld(), Location))
		{
			SetMovementMode(MOVE_Falling);
		}
	}
	FRotator Rotation = Character->GetActorRotation();
	if (bOrientRotationToMovement && Character->HasAuthority() && Velocity.SizeSquared2D() > 0)
	{
		const double LimitDegrees = RotationRate.Yaw < 0 ? 360 : RotationRate.Yaw * DeltaTime;
		Rotation.Yaw = FRotator::NormalizeAxis(
			Rotation.Yaw + FMath::Clamp(FRotator::NormalizeAxis(Velocity.Rotation().Yaw - Rotation.Yaw), -LimitDegrees, LimitDegrees));
	}
	Character->SetActorLocationAndRotation(Location, Rotation);
	// As in the engine, the root learns the velocity only after the move has been announced.
	UpdateComponentVelocity();
}

void UCharacterMovementComponent::StopMovementImmediately()
{
	Super::StopMovementImmediately();
	StandInRequestedVelocity.Reset();
}

void UMovementComponent::StopMovementImmediately()
{
	Velocity = FVector::ZeroVector;
	UpdateComponentVelocity();
}

void UMovementComponent::UpdateComponentVelocity()
{
	GetOwner()->GetRootComponent()->ComponentVelocity = Velocity;
}
