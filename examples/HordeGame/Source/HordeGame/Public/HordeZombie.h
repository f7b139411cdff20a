#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Character.h"
#include "HordeZombie.generated.h"

class UZombieLODComponent;

/** Shambles toward its prey, and attacks once it is there. A real game would give it a mesh and a behaviour tree. */
UCLASS()
class HORDEGAME_API AHordeZombie : public ACharacter
{
	GENERATED_BODY()

public:
	AHordeZombie();

	virtual void Tick(float DeltaSeconds) override;

	/** Call both on the server. */
	void Wound();
	void Die();

	UPROPERTY(VisibleAnywhere, Category = "Horde")
	TObjectPtr<UZombieLODComponent> ZombieLOD;

	UPROPERTY(Replicated)
	int32 Wounds = 0;

	TWeakObjectPtr<AActor> Prey;
	float SpeedCmPerSecond = 150.0f;
	/** Where it is in its sway from side to side, in radians. */
	float SwayPhase = 0.0f;
};
