#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieOptimizeSubsystem.generated.h"

class AGameStateBase;
class FZombieSystems;

/** Owns a game world's FZombieSystems, and runs its frames. */
UCLASS()
class UZombieOptimizeSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void OnWorldBeginPlay(UWorld& InWorld) override;
	virtual void Deinitialize() override;

	const TSharedPtr<FZombieSystems>& GetSystems() const { return Systems; }

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	void AddManagerTo(AGameStateBase* GameState);
	void OnTickStart(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds);
	void OnPreActorTick(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds);
	void OnPostActorTick(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds);

	TSharedPtr<FZombieSystems> Systems;
	/** Whether start-up ran without a net driver, and must run again if the game starts to listen. */
	bool bAwaitsNetDriver = false;
};
