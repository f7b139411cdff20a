#pragma once

#include "GameFramework/Info.h"
#include "GameNetworkManager.generated.h"

UCLASS(Config = Game)
class AGameNetworkManager : public AInfo
{
	GENERATED_BODY()

public:
	UPROPERTY(Config)
	bool bUseDistanceBasedRelevancy = true;
};
