#pragma once

#include "AI/Navigation/NavigationTypes.h"
#include "GameFramework/PawnMovementComponent.h"
#include "Math/Quat.h"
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
	/** Turns are not smoothed here. */
	FQuat OriginalMeshRotationOffset, MeshRotationOffset, MeshRotationTarget;
	float SmoothNetUpdateTime = 0.1f;
	float SmoothNetUpdateRotationTime = 0.05f;
};

/** Moves its character by Velocity, in steps, and a proxy by its last update. Input starts and stops it at once. Nothing collides. */
UCLASS()
class UCharacterMovementComponent : public UPawnMovementComponent
{
	GENERATED_BODY()

public:
	UCharacterMovementComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	FVector PendingLaunchVelocity{0, 0, 0};
	float Mass = 100;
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
	/** Input adds up until the next tick, and no stop clears it. */
	virtual void RequestPathMove(const FVector& MoveInput) { StandInPendingInput += MoveInput; }
	FVector GetPendingInputVector() const { return StandInPendingInput; }
	virtual FVector ConsumeInputVector();
	virtual FNavMovementProperties* GetNavMovementProperties() { return &NavMovementProperties; }
	bool UseAccelerationForPathFollowing() const { return NavMovementProperties.bUseAccelerationForPaths; }
	/** These three wait for the next tick, and a force acts for the whole of it. */
	virtual void Launch(const FVector& LaunchVel) { PendingLaunchVelocity = LaunchVel; }
	virtual void AddImpulse(FVector Impulse, bool bVelocityChange = false)
	{
		PendingImpulseToApply += Impulse / (bVelocityChange ? 1 : Mass);
	}
	virtual void AddForce(FVector Force) { PendingForceToApply += Force / Mass; }
	virtual void ClearAccumulatedForces();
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
	void StopMovementImmediately() override;
	virtual void SetDefaultMovementMode() { SetMovementMode(MOVE_Walking); }
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	virtual void UnpackNetworkMovementMode(const uint8 ReceivedMode, TEnumAsByte<EMovementMode>& OutMode, uint8& OutCustomMode,
		TEnumAsByte<EMovementMode>& OutGroundMode) const;
	FNetworkPredictionData_Client_Character* GetPredictionData_Client_Character() const { return &StandInPredictionData; }

protected:
	virtual void PerformMovement(float DeltaTime);
	virtual void SimulatedTick(float DeltaSeconds);
	virtual void SimulateMovement(float DeltaTime);
	void TickCharacterPose(float DeltaTime);
	FNavMovementProperties NavMovementProperties;
	FVector Acceleration{0, 0, 0};
	FVector PendingImpulseToApply{0, 0, 0};
	FVector PendingForceToApply{0, 0, 0};
	bool bWasSimulatingRootMotion = false;

private:
	mutable FNetworkPredictionData_Client_Character StandInPredictionData;
	TOptional<FVector> StandInRequestedVelocity;
	FVector StandInPendingInput{0, 0, 0};
	void StandInApplyForces(float DeltaTime);
	void StandInApplyReceivedMode();
	void StandInFallOrLand(float DeltaTime);
	bool bStandInMovedByMontage = false;
	bool bStandInHadInput = false;
};
