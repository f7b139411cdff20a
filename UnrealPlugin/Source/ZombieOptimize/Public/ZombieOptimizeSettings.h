#pragma once

#include "CoreMinimal.h"
#include "ZombieCoreSettings.h"
#include "ZombieNetTypes.h"
#include "ZombieOptimizeSettings.generated.h"

class UZombieReplicationGraph;

/** Project Settings > Plugins > Zombie Optimize. A world reads them when it starts. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Zombie Optimize", PrioritizeCategories = "Replication"))
class ZOMBIEOPTIMIZE_API UZombieOptimizeSettings : public UZombieCoreSettings
{
	GENERATED_BODY()

public:
	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }

	/** Replicates the whole game through the plugin's graph. When off, zombies still get their LODs and update frequencies. */
	UPROPERTY(Config, EditAnywhere, Category = "Replication")
	bool bEnableReplicationGraph = false;

	/** The game's own subclass of the graph, if it has one. */
	UPROPERTY(Config, EditAnywhere, Category = "Replication", meta = (EditCondition = "bEnableReplicationGraph"))
	TSoftClassPtr<UZombieReplicationGraph> ReplicationGraphClass;

	/** Routes and settings for classes whose own defaults do not say enough. */
	UPROPERTY(Config, EditAnywhere, Category = "Replication", meta = (TitleProperty = "ActorClass"))
	TArray<FZombieClassRule> ClassRules;

	/** Of the recordings that saturation has caused, in any run, this many of the newest stay on the disk. */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (ClampMin = "1"))
	int32 SaturationFilesKept = 3;

	/** Calls the Significance Manager's Update each frame with the local cameras. The engine never does. Leave it off if the game does. */
	UPROPERTY(Config, EditAnywhere, Category = "Significance")
	bool bUpdateSignificanceManager = false;
};
