#pragma once

#include "Components/ActorComponent.h"
#include "SceneComponent.generated.h"

class USceneComponent;

enum class EUpdateTransformFlags : int32
{
	None = 0,
	SkipPhysicsUpdate = 1,
	PropagateFromParent = 2
};

using FTransformUpdated = TMulticastDelegate<void(USceneComponent*, EUpdateTransformFlags, ETeleportType)>;

UCLASS()
class USceneComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	FBoxSphereBounds Bounds{};
	FVector ComponentVelocity{0, 0, 0};
	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Movable;
	FTransformUpdated TransformUpdated;
	uint8 bHiddenInGame : 1 = false;

	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	FVector GetComponentLocation() const { return StandInLocation; }
	FRotator GetComponentRotation() const { return StandInRotation; }
	virtual FVector GetComponentVelocity() const { return ComponentVelocity; }
	void SetWorldLocation(FVector NewLocation) { SetWorldLocationAndRotation(NewLocation, StandInRotation); }
	/** A parent's rotation and scale are left out. */
	FVector GetRelativeLocation() const { return AttachParent ? StandInLocation - AttachParent->StandInLocation : StandInLocation; }
	void SetRelativeLocation(FVector NewLocation) { SetWorldLocation(StandInLocation - GetRelativeLocation() + NewLocation); }
	void SetWorldLocationAndRotation(FVector NewLocation, FRotator NewRotation, bool bSweep = false,
		FHitResult* OutSweepHitResult = nullptr, ETeleportType Teleport = ETeleportType::None);
	void SetupAttachment(USceneComponent* InParent, FName InSocketName = NAME_None);
	USceneComponent* GetAttachParent() const { return AttachParent; }
	/** Every primitive collides, unless it or its actor has switched collision off. */
	bool IsCollisionEnabled() const;
	virtual bool IsSimulatingPhysics(FName BoneName = NAME_None) const { return false; }
	virtual bool IsAnySimulatingPhysics() const { return IsSimulatingPhysics(); }
	virtual bool IsVisible() const { return bVisible && !bHiddenInGame; }
	bool GetVisibleFlag() const { return bVisible; }
	void SetVisibility(bool bNewVisibility, bool bPropagateToChildren = false);
	void SetHiddenInGame(bool NewHidden, bool bPropagateToChildren = false);

protected:
	virtual void OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags, ETeleportType Teleport = ETeleportType::None) {}

private:
	FVector StandInLocation{0, 0, 0};
	FRotator StandInRotation{0, 0, 0};
	UPROPERTY(Replicated)
	bool bVisible = true;
	UPROPERTY()
	TObjectPtr<USceneComponent> AttachParent;
	UPROPERTY()
	TArray<TObjectPtr<USceneComponent>> AttachChildren;
};
