#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "HordeWave.generated.h"

class AHordeWaveZombie;
class UZombieSiteComponent;

/** A spawner that sends one wave at a time down a route, and ends it at the last death. It reuses the dead. */
UCLASS()
class HORDEGAME_API AHordeWave : public AActor
{
	GENERATED_BODY()

public:
	AHordeWave();

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Horde")
	void Start();

	bool IsRunning() const { return Living > 0; }
	virtual void Tick(float DeltaSeconds) override;

	UPROPERTY(EditAnywhere, Category = "Horde")
	TSubclassOf<AHordeWaveZombie> ZombieClass;

	UPROPERTY(EditAnywhere, Category = "Horde")
	int32 ZombieCount = 500;

	UPROPERTY(EditAnywhere, Category = "Horde")
	TArray<FVector> Waypoints;

	UPROPERTY(Transient)
	TArray<TObjectPtr<AHordeWaveZombie>> Zombies;

private:
	UFUNCTION()
	void CountDeath(bool bIsDead);

	AHordeWaveZombie* ReuseOrSpawn(const FVector& Location, const FRotator& Rotation);

	/** The dead of earlier waves. */
	UPROPERTY(Transient)
	TArray<TObjectPtr<AHordeWaveZombie>> Pool;

	UPROPERTY(VisibleAnywhere, Category = "Horde")
	TObjectPtr<UZombieSiteComponent> Site;

	int32 Wave = 0;
	/** Includes those that have not spawned yet. */
	int32 Living = 0;
};
