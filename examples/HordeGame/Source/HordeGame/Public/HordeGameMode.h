#pragma once

#include "CoreMinimal.h"
#include "GameFramework/GameModeBase.h"
#include "HordeGameMode.generated.h"

class AHordeSquadBanner;
class AHordeZombie;

/** Puts players in squads of four, and sets a horde on them. */
UCLASS(Config = Game)
class HORDEGAME_API AHordeGameMode : public AGameModeBase
{
	GENERATED_BODY()

public:
	AHordeGameMode();

	virtual void PostLogin(APlayerController* NewPlayer) override;
	virtual void Tick(float DeltaSeconds) override;
	AActor* FindNearestPawn(const FVector& Location) const;

	UPROPERTY(Config, EditAnywhere, Category = "Horde")
	int32 HordeSize = 2000;

	/** The horde starts spread over a disc of this radius around the origin. */
	UPROPERTY(Config, EditAnywhere, Category = "Horde", meta = (ForceUnits = "cm"))
	float HordeRadiusCm = 14000.0f;

	UPROPERTY()
	TArray<TObjectPtr<AHordeZombie>> Horde;

	UPROPERTY()
	TArray<TObjectPtr<AHordeSquadBanner>> Banners;

protected:
	virtual void BeginPlay() override;

private:
	int32 PlayersJoined = 0;
};
