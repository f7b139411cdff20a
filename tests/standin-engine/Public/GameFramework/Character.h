#pragma once

#include "Components/PrimitiveComponent.h"
#include "GameFramework/Pawn.h"
#include "Character.generated.h"

class ACharacter;
class UCapsuleComponent;
class UCharacterMovementComponent;
class USkeletalMeshComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FMovementModeChangedSignature, ACharacter*, Character, EMovementMode, PrevMovementMode, uint8, PreviousCustomMode);

USTRUCT()
struct FRepRootMotionMontage
{
	GENERATED_BODY()

	UPROPERTY()
	bool bIsActive = false;
	UPROPERTY()
	FVector Location{0, 0, 0};
};

USTRUCT()
struct FBasedMovementInfo
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UPrimitiveComponent> MovementBase;
	FName BoneName;
	bool HasRelativeLocation() const;
};

UCLASS()
class ACharacter : public APawn
{
	GENERATED_BODY()

public:
	ACharacter(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	static FName MeshComponentName, CharacterMovementComponentName, CapsuleComponentName;
	FMovementModeChangedSignature MovementModeChangedDelegate;
	/** A proxy is stuck in something. It does not move at all, until its next update. */
	uint32 bSimGravityDisabled : 1 = false;
	UPROPERTY(Replicated)
	uint8 bIsCrouched : 1 = false;
	UPROPERTY(ReplicatedUsing = OnRep_RootMotion)
	FRepRootMotionMontage RepRootMotion;

	USkeletalMeshComponent* GetMesh() const { return Mesh; }
	UCharacterMovementComponent* GetCharacterMovement() const { return CharacterMovement; }
	UCapsuleComponent* GetCapsuleComponent() const { return CapsuleComponent; }
	const FBasedMovementInfo& GetBasedMovement() const { return BasedMovement; }
	const FBasedMovementInfo& GetReplicatedBasedMovement() const { return ReplicatedBasedMovement; }
	/** A base carries nobody here. */
	virtual void SetBase(UPrimitiveComponent* NewBase, const FName BoneName = NAME_None, bool bNotifyActor = true);
	uint8 GetReplicatedMovementMode() const { return ReplicatedMovementMode; }
	bool IsPlayingRootMotion() const { return IsPlayingNetworkedRootMotionMontage(); }
	bool HasAnyRootMotion() const { return IsPlayingNetworkedRootMotionMontage(); }
	bool IsPlayingNetworkedRootMotionMontage() const { return bStandInInRootMotion || StandInRootMotionSpeed() != 0; }
	void OnRep_RootMotion();
	virtual void OnMovementModeChanged(EMovementMode PrevMovementMode, uint8 PreviousCustomMode = 0)
	{
		MovementModeChangedDelegate.Broadcast(this, PrevMovementMode, PreviousCustomMode);
	}
	FVector GetVelocity() const override;
	void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker) override;
	void OnRep_ReplicatedMovement() override;
	void PostNetReceiveVelocity(const FVector& NewVelocity) override;

protected:
	UPROPERTY()
	FBasedMovementInfo BasedMovement;
	UPROPERTY(Replicated)
	FBasedMovementInfo ReplicatedBasedMovement;
	UPROPERTY(ReplicatedUsing = StandInNoteMovementMode)
	uint8 ReplicatedMovementMode = MOVE_Walking;

private:
	void StandInNoteMovementMode();
	void StandInOnUpdateSimulatedPosition(const FVector& OldLocation);
	/** How fast a montage carries it forward, in centimetres a second. */
	float StandInRootMotionSpeed() const;
	UPROPERTY()
	TObjectPtr<USkeletalMeshComponent> Mesh;
	UPROPERTY()
	TObjectPtr<UCharacterMovementComponent> CharacterMovement;
	UPROPERTY()
	TObjectPtr<UCapsuleComponent> CapsuleComponent;
	bool bStandInInRootMotion = false;
};
