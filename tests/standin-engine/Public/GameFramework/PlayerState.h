#pragma once

#include "GameFramework/Info.h"
#include "PlayerState.generated.h"

UCLASS()
class APlayerState : public AInfo
{
	GENERATED_BODY()

public:
	APlayerState(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	float ExactPing = 0;
	float GetPingInMilliseconds() const { return ExactPing; }
	APawn* GetPawn() const;
	FString GetPlayerName() const { return PlayerNamePrivate; }
	virtual void SetPlayerName(const FString& S) { PlayerNamePrivate = S; }

private:
	FString PlayerNamePrivate;
};
