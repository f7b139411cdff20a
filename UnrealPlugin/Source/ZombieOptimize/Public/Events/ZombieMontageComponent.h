#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/EngineTypes.h"
#include "GameplayTagContainer.h"
#include "TimerManager.h"
#include "ZombieMontageComponent.generated.h"

class UAnimInstance;
class UAnimMontage;

UENUM(BlueprintType)
enum class EZombieMontageKind : uint8
{
	Attack,
	Hit,
	Tagged
};

/** A montage that the server played on a zombie. */
USTRUCT(BlueprintType)
struct FZombieMontageEvent
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	EZombieMontageKind Kind = EZombieMontageKind::Attack;

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	TObjectPtr<UAnimMontage> Montage = nullptr;

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	float PlayRate = 1.0f;

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	FGameplayTag Tag;

	/** Its place among the hit reactions, or among its tag's montages. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	int32 Index = 0;

	/** Counts up with each of the zombie's events. One that arrives after a later one is announced, but not played. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	int32 Sequence = 0;
};

USTRUCT(BlueprintType)
struct FZombieMontageList
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TArray<TObjectPtr<UAnimMontage>> Montages;
};

/** An event as it travels. Not for games. */
USTRUCT()
struct FZombieMontageMessage
{
	GENERATED_BODY()

	UPROPERTY()
	uint32 Sequence = 0;

	UPROPERTY()
	EZombieMontageKind Kind = EZombieMontageKind::Attack;

	UPROPERTY()
	TObjectPtr<UAnimMontage> AttackMontage = nullptr;

	UPROPERTY()
	float PlayRate = 1.0f;

	UPROPERTY()
	FGameplayTag Tag;

	UPROPERTY()
	uint16 SeedOrIndex = 0;
};

/** What a client that arrives now must catch up with. Not for games. */
USTRUCT()
struct FZombieRunningMontage
{
	GENERATED_BODY()

	UPROPERTY()
	FZombieMontageMessage Message;

	UPROPERTY()
	double StartedServerSeconds = 0.0;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieMontageEventSignature, const FZombieMontageEvent&, Event);

/** Plays a zombie's montages on the server and on every client that has it, including one that arrives mid-montage. */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Montages"))
class ZOMBIEOPTIMIZE_API UZombieMontageComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieMontageComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** It is sent reliably if a player is near. Like the others, it logs why and returns false if it cannot play. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	bool PlayAttack(UAnimMontage* Montage, float PlayRate = 1.0f);

	/** Plays one of Hit Reactions, the same on every machine. It is sent reliably if a player is near. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	bool PlayHitReaction();

	/** Plays one of Tagged Montages. It is always sent unreliably. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	bool PlayTagged(FGameplayTag Tag, int32 Index = 0);

	virtual void BeginPlay() override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	virtual void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Fires once for each event, on the server and on each client that it reaches. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieMontageEventSignature OnMontageEvent;

	/** It does not replicate, so it must be the same on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	TArray<TObjectPtr<UAnimMontage>> HitReactions;

	/** It does not replicate, so it must be the same on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	TMap<FGameplayTag, FZombieMontageList> TaggedMontages;

	/** Marks the Zombie LOD component as attacking, on every machine, for as long as an attack's montage lasts. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	bool bMarksAttacks = true;

	/** Clients show root motion without applying it, and follow the server's movement. Clear it if the class replicates root motion. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	bool bClientsIgnoreRootMotion = true;

protected:
	virtual void OnUnregister() override;

private:
	friend class FZombieEvents;

	UFUNCTION(NetMulticast, Reliable)
	void MulticastReliably(const TArray<FZombieMontageMessage>& Messages);

	UFUNCTION(NetMulticast, Unreliable)
	void MulticastUnreliably(const TArray<FZombieMontageMessage>& Messages);

	UFUNCTION()
	void OnRep_Running();

	bool Send(FZombieMontageMessage Message);
	void Receive(const TArray<FZombieMontageMessage>& Messages);
	FZombieMontageEvent Resolve(const FZombieMontageMessage& Message) const;
	/** Returns false for an event that is over, or older than the last one played. */
	bool Play(const FZombieMontageEvent& Event, double StartedSeconds, double NowSeconds);
	UAnimInstance* PrepareAnimInstance() const;
	double GetServerSeconds() const;
	void MarkAttackFor(float Seconds);
	void EndAttack();

	UPROPERTY(ReplicatedUsing = OnRep_Running)
	FZombieRunningMontage Running;

	/** This frame's events, which leave together because the engine queues only two calls of a multicast. */
	UPROPERTY(Transient)
	TArray<FZombieMontageMessage> Unsent;

	uint32 LastSequence = 0;
	uint32 CaughtUpSequence = 0;
	FTimerHandle AttackTimer;
	FTimerHandle CatchUpTimer;
	/** Where the zombie was a frame ago, while root motion moves it on the server. */
	TOptional<FVector> RootMotionLocation;
	bool bHasMarkedAttack = false;
	bool bIsRunningOnMesh = false;
};
