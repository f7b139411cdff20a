#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "TimerManager.h"
#include "ZombieOptimizeCharacter.h"
#include "HordeWaveZombie.generated.h"

class UAnimMontage;
class UEnvQuery;
struct FZombieQueryResult;

/** Walks its wave's route, then hunts. A Blueprint gives it a mesh, montages and a query. */
UCLASS()
class HORDEGAME_API AHordeWaveZombie : public AZombieOptimizeCharacter
{
	GENERATED_BODY()

public:
	AHordeWaveZombie(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Call both on the server. */
	void March(int32 Wave, const TArray<FVector>& Waypoints);
	void TakeHit(AActor* Attacker, float Damage, FGameplayTag BodyPart = FGameplayTag());

	UPROPERTY(EditDefaultsOnly, Category = "Horde")
	TObjectPtr<UAnimMontage> AttackMontage;

	/** Finds places to stand around the zombie's target. Without it, the zombie walks straight there. */
	UPROPERTY(EditDefaultsOnly, Category = "Horde")
	TObjectPtr<UEnvQuery> ApproachQuery;

private:
	void Think();
	void Approach(AActor& Prey);
	void WalkToAnswer(const FZombieQueryResult& Answer);
	void Decay();

	TArray<FVector> Route;
	FTimerHandle Timer;
	int64 QueryId = 0;
};
