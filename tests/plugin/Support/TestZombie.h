#pragma once

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "ZombieLODComponent.h"
#include "TestZombie.generated.h"

/** A character with the LOD component and nothing else of the plugin's. It counts what it hears. */
UCLASS()
class ATestZombie : public ACharacter
{
	GENERATED_BODY()

public:
	ATestZombie();

	void Walk(const FVector& Velocity) { GetCharacterMovement()->Velocity = Velocity; }

	UFUNCTION(NetMulticast, Unreliable)
	void Groan();
	UFUNCTION(NetMulticast, Reliable)
	void Roar();
	UFUNCTION()
	void NoteLOD(EZombieOptimizeLOD NewLOD, EZombieOptimizeLOD OldLOD);

	UPROPERTY()
	TObjectPtr<UZombieLODComponent> LOD;
	UPROPERTY(Replicated)
	int32 Wounds = 0;
	int32 Groans = 0;
	int32 Roars = 0;
	TArray<EZombieOptimizeLOD> LODChanges;
	TFunction<void()> AfterLODChange;
};
