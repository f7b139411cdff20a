#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/NetSerialization.h"
#include "GameplayTagContainer.h"
#include "ZombieStatusComponent.generated.h"

class AActor;

/** How an actor died, for every machine to choose a death and an impulse by. */
USTRUCT(BlueprintType)
struct FZombieDeathInfo
{
	GENERATED_BODY()

	/** It is null on a client that does not have this actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<AActor> Killer = nullptr;

	/** The way that the blow travelled. It is kept as a unit vector, or as zero. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FVector_NetQuantizeNormal Direction = FVector::ZeroVector;

	/** The game's own, such as fire or a headshot. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FGameplayTag Cause;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FZombieStatusChangedSignature);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieDeathChangedSignature, bool, bIsDead);

/** Health, status and equipment that reach only the actor's owner, so a zombie's reach nobody. Death reaches everyone. */
UCLASS(Blueprintable, ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Status"))
class ZOMBIEOPTIMIZE_API UZombieStatusComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieStatusComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** A client that is not sent it reads the class's default. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	float GetHealth() const { return Health; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	FGameplayTagContainer GetStatusTags() const { return StatusTags; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	TArray<UObject*> GetEquipment() const;

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsDead() const { return bDead; }

	/** It is ready when On Death Changed fires. It is empty for the living, and after Set Dead. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	FZombieDeathInfo GetDeathInfo() const { return DeathInfo; }

	/** No value kills: call Kill or Set Dead. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetHealth(float NewHealth);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetStatusTags(const FGameplayTagContainer& NewStatusTags);

	/** Each item must be an asset or a replicated actor. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetEquipment(const TArray<UObject*>& NewEquipment);

	/**
	 * Kills or revives, and deactivates or activates the Zombie LOD component with it, on every machine.
	 * Keep the body for a few seconds: a death is not delivered if the actor is destroyed first.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetDead(bool bNewDead);

	/** Set Dead, with how it happened. That reaches everyone who sees the body. A second death changes nothing. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void Kill(const FZombieDeathInfo& Info);

	virtual void BeginPlay() override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Health, status or equipment changed: on the server, and on each client that is sent them. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieStatusChangedSignature OnStatusChanged;

	/** On every machine. For a body that arrives dead, it fires just after its actor has begun play. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieDeathChangedSignature OnDeathChanged;

protected:
	/** Whether a change is worth sending the actor for. */
	virtual bool HasStatusReceivers() const;

	UFUNCTION()
	void OnRep_Status();

	UPROPERTY(EditAnywhere, ReplicatedUsing = OnRep_Status, Category = "Zombie Optimize")
	float Health = 100.0f;

	UPROPERTY(EditAnywhere, ReplicatedUsing = OnRep_Status, Category = "Zombie Optimize")
	FGameplayTagContainer StatusTags;

	UPROPERTY(EditAnywhere, ReplicatedUsing = OnRep_Status, Category = "Zombie Optimize")
	TArray<TObjectPtr<UObject>> Equipment;

private:
	UFUNCTION()
	void OnRep_Dead();

	void ChangeDeath(bool bNewDead, const FZombieDeathInfo& Info);
	void ApplyDeathToLOD() const;
	void AnnounceDeath();
	bool CanChange() const;
	/** Has the actor sent if anyone receives its status. A dormant one must be woken before the change. */
	void PrepareStatusChange();

	UPROPERTY(ReplicatedUsing = OnRep_Dead)
	bool bDead = false;

	UPROPERTY(Transient, Replicated)
	FZombieDeathInfo DeathInfo;

	bool bIsAnnouncedDead = false;
};

/** The same, for players and followers: health, status and equipment reach everyone. */
UCLASS(Blueprintable, ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Player Status"))
class ZOMBIEOPTIMIZE_API UZombiePlayerStatusComponent : public UZombieStatusComponent
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual bool HasStatusReceivers() const override { return true; }
};
