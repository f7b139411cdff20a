#pragma once

#include "CoreMinimal.h"
#include "ZombieCoreSettings.h"
#include "ZombieOptimizeSettings.generated.h"

/** Project Settings > Plugins > Zombie Optimize. A world reads them when it starts. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Zombie Optimize"))
class ZOMBIEOPTIMIZE_API UZombieOptimizeSettings : public UZombieCoreSettings
{
	GENERATED_BODY()

public:
	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }
};
