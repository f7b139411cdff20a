#pragma once

#include "Components/ActorComponent.h"
#include "CharacterMovementComponent.generated.h"

class ACharacter;

enum class ENetworkSmoothingMode : uint8
{
	Disabled,
	Linear,
	Exponential
};

struct FFindFloorResult
{
	uint32 bWalkableFloor : 1 = false;
	float FloorDist = 0;
	bool IsWalkableFloor() const { return bWalkableFloor; }
};

/** Corrections add up to an offset, which each tick wears down. The mesh itself stays on its capsule. */
class FNetworkPredictionData_Client_Character
{
public:
	FVector OriginalMeshTranslationOffset{0, 0, 0};
	FVector MeshTranslationOffset{0, 0, 0};
	float SmoothNetUpdateTime = 0.1f;
	float SmoothNetUpdateRotationTime = 0.05f;
};

/** Moves its character by Velocity, in steps, and a proxy by its last update. Nothing accelerates, brakes or collides. */
UCLASS()
class UCharacterMovementComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UCharacterMovementComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	FVector Velocity{0, 0, 0};
	FRotator RotationRate{0, 360, 0};
	TEnumAsByte<EMovementMode> MovementMode = MOVE_Walking;
	ENetworkSmoothingMode NetworkSmoothingMode = ENetworkSmoothingMode::Exponential;
	uint8 CustomMovementMode = 0;
	uint8 bNetworkSmoothingComplete : 1 = true;
	uint8 bNetworkMovementModeChanged : 1 = false;
	float GravityScale = 1;
	float MaxWalkSpeed = 600;
	int32 MaxSimulationIterations = 8;
	float MaxSimulationTimeStep = 0.05f;
	uint8 bOrientRotationToMovement : 1 = false;
	uint8 bUseRVOAvoidance : 1 = false;
	uint8 bRunPhysicsWithNoController : 1 = false;

	ACharacter* GetCharacterOwner() const;
	virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode = 0);
	virtual void RequestDirectMove(const FVector& MoveVelocity, bool bForceMaxSpeed);
	void StopMovementKeepPathing();
	virtual float GetMaxSpeed() const { return MaxWalkSpeed; }
	virtual float GetGravityZ() const { return -980 * GravityScale; }
	float GetSimulationTimeStep(float RemainingTime, int32 Iterations) const;
	virtual void FindFloor(const FVector& CapsuleLocation, FFindFloorResult& OutFloorResult, bool bCanUseCachedLocation,
		const FHitResult* DownwardSweepResult = nullptr) const;
	virtual void ApplyNetworkMovementMode(const uint8 ReceivedMode) { SetMovementMode(EMovementMode(ReceivedMode)); }
	virtual bool IsFalling() const { return MovementMode == MOVE_Falling; }
	virtual bool IsMovingOnGround() const { return MovementMode == MOVE_Walking || MovementMode == MOVE_NavWalking; }
	bool HasAnimRootMotion() const;
	FVector GetCurrentAcceleration() const { return Acceleration; }
	virtual void UpdateProxyAcceleration() { Acceleration = Velocity.GetSafeNormal(); }
	virtual void UpdateComponentVelocity();
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	virtual void UnpackNetworkMovementMode(const uint8 ReceivedMode, TEnumAsByte<EMovementMode>& OutMode, uint8& OutCustomMode,
		TEnumAsByte<EMovementMode>& OutGroundMode) const;
	FNetworkPredictionData_Client_Character* GetPredictionData_Client_Character() const { return &StandInPredictionData; }

protected:
	virtual void PerformMovement(float DeltaTime);
	virtual void SimulatedTick(float DeltaSeconds);
	virtual void SimulateMovement(float DeltaTime);
	FVector Acceleration{0, 0, 0};
	bool bWasSimulatingRootMotion = false;

private:
	mutable FNetworkPredictionData_Client_Character StandInPredictionData;
	TOptional<FVector> StandInRequestedVelocity;
	void StandInApplyReceivedMode();
	void StandInFallOrLand(float DeltaTime);
	bool bStandInMovedByMontage = false;
};
