#pragma once

#include "GameFramework/Info.h"
#include "GameModeBase.generated.h"

class AGameStateBase;
class APlayerController;
class APlayerState;

UCLASS()
class AGameModeBase : public AInfo
{
	GENERATED_BODY()

public:
	AGameModeBase(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	TSubclassOf<AGameStateBase> GameStateClass;
	TSubclassOf<APlayerController> PlayerControllerClass;
	TSubclassOf<APlayerState> PlayerStateClass;
	TSubclassOf<APawn> DefaultPawnClass;
	UPROPERTY()
	TObjectPtr<AGameStateBase> GameState;

	void PreInitializeComponents() override;
	virtual void StartPlay();
	virtual void PostLogin(APlayerController* NewPlayer) {}
	virtual void Logout(class AController* Exiting) {}
};
