#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "GameplayTagContainer.h"
#include "ZombieStatusComponent.generated.h"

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

	/** No value kills: call Set Dead. */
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

	virtual void BeginPlay() override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Health, status or equipment changed: on the server, and on each client that is sent them. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieStatusChangedSignature OnStatusChanged;

	/** On every machine. For a body that arrives dead, it fires as this component begins play. */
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

	bool CanChange() const;
	/** Has the actor sent if anyone receives its status. A dormant one must be woken before the change. */
	void PrepareStatusChange();

	UPROPERTY(ReplicatedUsing = OnRep_Dead)
	bool bDead = false;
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
