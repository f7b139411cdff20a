#pragma once

#include "UObject/Object.h"
#include "Player.generated.h"

class APlayerController;

UCLASS()
class UPlayer : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TObjectPtr<APlayerController> PlayerController;
	int32 CurrentNetSpeed = 100000;
};
