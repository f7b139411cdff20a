#pragma once

#include "Gameplay/TestWaveZombie.h"
#include "HordeWaveZombie.h"
#include "Net/UnrealNetwork.h"
#include "WatchedWaveZombie.generated.h"

/** What one machine saw of a wave. Zombies are named by their numbers, since their bodies go. */
struct FWaveLog
{
	/** By zombie and sequence. */
	TMap<uint64, const UAnimMontage*> HitReactions;
	/** On the server: those within the reliable distance of a player. */
	TArray<uint64> NearHitReactions;
	TSet<int32> Deaths;
	int32 Attacks = 0;
	int32 StatusChanges = 0;
};

/** Stands for the Blueprint that would give the example's zombie its assets, and logs what each copy sees. */
UCLASS()
class AWatchedWaveZombie : public AHordeWaveZombie
{
	GENERATED_BODY()

public:
	AWatchedWaveZombie(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	void PostInitializeComponents() override;

	static inline TMap<const UWorld*, FWaveLog> Logs;
	static inline int32 LastNumber = 0;
	static inline UEnvQuery* Query = nullptr;

	UFUNCTION()
	void LogEvent(const FZombieMontageEvent& Event);
	UFUNCTION()
	void LogDeath(bool bIsDead) { Logs.FindOrAdd(GetWorld()).Deaths.Add(Number); }
	UFUNCTION()
	void LogStatus() { ++Logs.FindOrAdd(GetWorld()).StatusChanges; }

	UPROPERTY(Replicated)
	int32 Number = 0;
};
