#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/EngineTypes.h"
#include "GameplayTagContainer.h"
#include "Templates/PimplPtr.h"
#include "TimerManager.h"
#include "ZombieMontageComponent.generated.h"

class FZombieMontagePlayer;
class UAnimInstance;
class UAnimMontage;

UENUM(BlueprintType)
enum class EZombieMontageKind : uint8
{
	Attack,
	Hit,
	Tagged
};

/** The side of a zombie that a blow strikes. Left and right are the zombie's own. */
UENUM(BlueprintType)
enum class EZombieHitSide : uint8
{
	Any,
	Front,
	Right,
	Back,
	Left
};

/** A hit reaction that is made for one side, one body part, or both. */
USTRUCT(BlueprintType)
struct FZombieHitReaction
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<UAnimMontage> Montage = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	EZombieHitSide Side = EZombieHitSide::Any;

	/** It also suits the tags under this one. With none, it suits every part. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FGameplayTag BodyPart;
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

	/** A tagged montage's tag, or a hit's body part. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	FGameplayTag Tag;

	/** The way that a hit's blow travelled, to about a degree and the same on every machine. It is zero if none was given. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	FVector Direction = FVector::ZeroVector;

	/** The side that the blow struck, as the server saw it. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	EZombieHitSide Side = EZombieHitSide::Any;

	/** Its place among its tag's montages, or among Hit Reactions followed by Directed Hit Reactions. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	int32 Index = 0;

	/** Counts up with each of the zombie's events. One that arrives after a later one of its slot group is announced, but not played. */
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

	UPROPERTY()
	EZombieHitSide Side = EZombieHitSide::Any;

	UPROPERTY()
	uint8 BlowYaw = 0;

	UPROPERTY()
	uint8 BlowPitch = 0;
};

/** Where one montage was on the server, and where it was heading. Not for games. */
USTRUCT()
struct FZombieRunningMontage
{
	GENERATED_BODY()

	UPROPERTY()
	FZombieMontageMessage Message;

	UPROPERTY()
	double ServerSeconds = 0.0;

	UPROPERTY()
	float PositionSeconds = 0.0f;

	UPROPERTY()
	float PlayRate = 1.0f;

	UPROPERTY()
	bool bIsPaused = false;

	/** For each section, the one that follows it. It is empty if the server's mesh could not play the montage. */
	UPROPERTY()
	TArray<int32> NextSections;

	/** That of the snapshot which last told of a change to it, or 0. */
	UPROPERTY()
	uint32 Revision = 0;
};

/** Every montage that was running on the server. Any other event up to the last sequence was over. Not for games. */
USTRUCT()
struct FZombieMontageSnapshot
{
	GENERATED_BODY()

	UPROPERTY()
	TArray<FZombieRunningMontage> Montages;

	UPROPERTY()
	uint32 LastSequence = 0;

	/** Counts the corrections. */
	UPROPERTY()
	uint32 Revision = 0;

	/** That of the montage which was stopped last. */
	UPROPERTY()
	float BlendOutSeconds = 0.0f;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieMontageEventSignature, const FZombieMontageEvent&, Event);

/**
 * Plays a zombie's montages on the server and on every client that has it, including one that arrives mid-montage.
 * Clients follow when the server's anim instance stops, pauses or redirects one of them.
 */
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

	/** The same, but picks among the reactions that best fit the body part, and the way that the blow travelled. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	bool PlayDirectedHitReaction(FVector Direction, FGameplayTag BodyPart);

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

	/** Each is preferred to Hit Reactions for the hits that it fits. It must be the same on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	TArray<FZombieHitReaction> DirectedHitReactions;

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

	UFUNCTION()
	void OnBlendingOut(UAnimMontage* Montage, bool bWasInterrupted);

	bool Send(FZombieMontageMessage Message);
	void Receive(const TArray<FZombieMontageMessage>& Messages);
	FZombieMontageEvent Resolve(const FZombieMontageMessage& Message) const;
	void ResolveHit(const FZombieMontageMessage& Message, FZombieMontageEvent& Event) const;
	FZombieMontagePlayer& GetPlayer();
	/** Has the world call Follow in each frame, until no montage is running. */
	void BeginFollowing();
	void Follow(float DeltaSeconds);
	/** Tells clients what is running now. */
	void Correct();
	FZombieMontageSnapshot TakeSnapshot() const;
	UAnimInstance* PrepareAnimInstance();
	double GetServerSeconds() const;
	void MarkAttack(bool bIsAttacking);
	void MarkNotifies(bool bNewHasNotifies);

	/** For a client that first receives the zombie. */
	UPROPERTY(Transient, ReplicatedUsing = OnRep_Running)
	FZombieMontageSnapshot Running;

	/** For clients that have it. It changes only when they could not foresee what happened, and unlike an event it cannot be lost. */
	UPROPERTY(Transient, ReplicatedUsing = OnRep_Running)
	FZombieMontageSnapshot Correction;

	/** This frame's events, which leave together because the engine queues only two calls of a multicast. */
	UPROPERTY(Transient)
	TArray<FZombieMontageMessage> Unsent;

	/** Made for the first montage. */
	TPimplPtr<FZombieMontagePlayer> Player;
	/** On a server, that of the last event. On a client, that of the last snapshot. */
	uint32 LastSequence = 0;
	FTimerHandle CatchUpTimer;
	/** Where the zombie was a frame ago, while root motion moves it on the server. */
	TOptional<FVector> RootMotionLocation;
	bool bIsFollowed = false;
	bool bHasMarkedAttack = false;
	bool bHasNotifies = false;
};
