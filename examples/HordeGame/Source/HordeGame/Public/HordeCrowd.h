#pragma once

#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdTypes.h"
#include "GameFramework/Actor.h"
#include "HordeCrowd.generated.h"

class UZombieCrowdKind;

/** Spawns a crowd around itself. Place it at the height of a zombie's middle, and give it a kind whose class is a Horde Zombie. */
UCLASS()
class HORDEGAME_API AHordeCrowd : public AActor
{
	GENERATED_BODY()

public:
	AHordeCrowd();

	UPROPERTY(EditAnywhere, Category = "Horde")
	TObjectPtr<UZombieCrowdKind> Kind;

	UPROPERTY(EditAnywhere, Category = "Horde")
	int32 ZombieCount = 10000;

	UPROPERTY(EditAnywhere, Category = "Horde", meta = (ForceUnits = "cm"))
	float RadiusCm = 14000.0f;

protected:
	virtual void BeginPlay() override;

private:
	UFUNCTION()
	void CarryToActor(FZombieCrowdHandle Zombie, AActor* Actor);

	UFUNCTION()
	void CarryFromActor(FZombieCrowdHandle Zombie, AActor* Actor);
};
