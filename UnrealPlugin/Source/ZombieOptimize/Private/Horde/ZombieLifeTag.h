#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ZombieLifeTag.generated.h"

/** Tells clients that its owner was teleported, parked or left as a corpse. The server adds one to a zombie when it first needs one. */
UCLASS()
class UZombieLifeTag : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieLifeTag(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	// Call these on the server. Each has the zombie sent if there is news.
	static void CountTeleport(AActor& Zombie);
	static void SetParked(AActor& Zombie, bool bNewParked);
	static void SetCorpse(AActor& Zombie, bool bNewCorpse);

	virtual void BeginPlay() override;

private:
	/** Gives the zombie's tag, ready to be changed. If it has none and needs none, gives null. */
	static UZombieLifeTag* Edit(AActor& Zombie, bool bIsNeeded);

	/** Does nothing. The engine opens a channel for it to each client that the zombie is relevant to. */
	UFUNCTION(NetMulticast, Reliable)
	void MulticastOpenChannels();

	UFUNCTION()
	void OnRep_Teleports();
	UFUNCTION()
	void OnRep_Stage();

	UPROPERTY(ReplicatedUsing = OnRep_Teleports)
	uint8 Teleports = 0;

	UPROPERTY(ReplicatedUsing = OnRep_Stage)
	bool bIsParked = false;

	UPROPERTY(ReplicatedUsing = OnRep_Stage)
	bool bIsCorpse = false;
};
