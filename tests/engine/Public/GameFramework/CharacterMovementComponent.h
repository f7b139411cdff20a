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

/** Nothing is smoothed, so this only holds the settings that smoothing would read. */
class FNetworkPredictionData_Client_Character
{
public:
	float SmoothNetUpdateTime = 0.1f;
	float SmoothNetUpdateRotationTime = 0.05f;
};

/** Moves its character by Velocity. Nothing accelerates, brakes or collides. */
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
	int32 MaxSimulationIterations = 8;
	float MaxSimulationTimeStep = 0.05f;
	uint8 bOrientRotationToMovement : 1 = false;
	uint8 bRunPhysicsWithNoController : 1 = false;

	ACharacter* GetCharacterOwner() const;
	virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode = 0);
	virtual void RequestDirectMove(const FVector& MoveVelocity, bool bForceMaxSpeed) { StandInRequestedVelocity = MoveVelocity; }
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
	FVector Acceleration{0, 0, 0};

private:
	mutable FNetworkPredictionData_Client_Character StandInPredictionData;
	TOptional<FVector> StandInRequestedVelocity;
	void StandInApplyRootMotion();
	bool bStandInMovedByMontage = false;
};
