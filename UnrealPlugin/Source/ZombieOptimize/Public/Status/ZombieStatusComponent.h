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
	bool IsDead() const { return DeathChanges % 2 != 0; }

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
	 * Kills or revives, and leaves the zombie as a corpse or activates it, on every machine.
	 * A death is not delivered if the actor is destroyed first, so keep the body for a few seconds, or park it.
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
	friend class UZombieLODComponent;

	UFUNCTION()
	void OnRep_Dead();

	UFUNCTION(NetMulticast, Reliable)
	void MulticastDeath(uint8 Change, const FZombieDeathInfo& Info);

	/** Sends the present death now, since it may be over before the actor is next sent. */
	void HurryDeath();
	/** Begins a new life, with the health and tags of the first. */
	void Renew();
	void ChangeDeath(bool bNewDead, const FZombieDeathInfo& Info);
	void ApplyDeathToLOD() const;
	void AnnounceDeath();
	void AnnounceUpTo(uint8 Change, const FZombieDeathInfo& Info);
	bool CanChange() const;
	/** Has the actor sent if anyone receives its status. A dormant one must be woken before the change. */
	void PrepareStatusChange();

	/** Counts deaths and revivals, and wraps. It is odd while the actor is dead. */
	UPROPERTY(Transient, ReplicatedUsing = OnRep_Dead)
	uint8 DeathChanges = 0;

	UPROPERTY(Transient, Replicated)
	FZombieDeathInfo DeathInfo;

	uint8 AnnouncedChanges = 0;
	bool bHasHurriedDeath = false;
	/** As they were when play began. */
	float FirstHealth = 0.0f;
	FGameplayTagContainer FirstStatusTags;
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
