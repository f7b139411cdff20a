#pragma once

#include "GameFramework/Actor.h"
#include "Pawn.generated.h"

class AController;
class APlayerState;

enum class EAutoPossessAI : uint8
{
	Disabled,
	PlacedInWorld,
	Spawned,
	PlacedInWorldOrSpawned
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FPawnControllerChangedSignature, APawn*, Pawn, AController*, OldController, AController*, NewController);

UCLASS()
class APawn : public AActor
{
	GENERATED_BODY()

public:
	APawn(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY(Replicated)
	TObjectPtr<AController> Controller;
	EAutoPossessAI AutoPossessAI = EAutoPossessAI::PlacedInWorld;
	/** The engine's default is AAIController. Here a pawn has none unless it asks. */
	TSubclassOf<AController> AIControllerClass;
	FPawnControllerChangedSignature ReceiveControllerChangedDelegate;

	AController* GetController() const { return Controller; }
	template <class T>
	T* GetController() const
	{
		return Cast<T>((UObject*)GetController());
	}
	APlayerState* GetPlayerState() const { return PlayerState; }
	virtual bool IsPlayerControlled() const { return PlayerState != nullptr; }
	virtual bool IsLocallyControlled() const;
	virtual void PossessedBy(AController* NewController);
	virtual void UnPossessed();
	virtual void SpawnDefaultController();
	virtual void DetachFromControllerPendingDestroy();
	bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const override;
	FVector GetVelocity() const override;
	void PostNetReceiveVelocity(const FVector& NewVelocity) override;
	const AActor* GetNetOwner() const override { return this; }
	void PostInitializeComponents() override;
	void Destroyed() override;

private:
	UPROPERTY(Replicated)
	TObjectPtr<APlayerState> PlayerState;
};
