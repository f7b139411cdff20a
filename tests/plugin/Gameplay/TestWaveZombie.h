#pragma once

#include "AIController.h"
#include "Animation/ZombieAnimationComponent.h"
#include "Events/ZombieHitSubsystem.h"
#include "Events/ZombieMontageComponent.h"
#include "Navigation/ZombieNavigationComponent.h"
#include "Queries/ZombieQueryCache.h"
#include "StandInGameplay.h"
#include "Status/ZombieStatusComponent.h"
#include "Support/TestSupport.h"
#include "Targeting/ZombieTargetingComponent.h"
#include "ZombieOptimizeCharacter.h"
#include "TestWaveZombie.generated.h"

/** The assets that every machine has. */
struct FTestAssets
{
	static const FTestAssets& Get();
	/** Gives a character an animation instance, four hit reactions and two groans. */
	void Dress(AZombieOptimizeCharacter& Character) const;

	/** Lasts 2 s. */
	UAnimMontage* Attack;
	/** Lasts 1 s, and carries its zombie 600 cm. */
	UAnimMontage* Lunge;
	TArray<UAnimMontage*> Hits;
	TArray<UAnimMontage*> Groans;
	FGameplayTag GroanTag;
	/** Has TargetActor, Other and Template (objects), Spot (vector), Radius (float), Count (integer) and bFlank. */
	UBlackboardData* Blackboard;
};

UCLASS()
class ATestPerceivingController : public AAIController
{
	GENERATED_BODY()

public:
	ATestPerceivingController();
};

/** The base character, noting what it hears. */
UCLASS()
class ATestWaveZombie : public AZombieOptimizeCharacter
{
	GENERATED_BODY()

public:
	ATestWaveZombie(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	void PostInitializeComponents() override;

	AAIController* GetAI() const { return GetController<AAIController>(); }
	UAnimInstance* GetAnimation() const;
	FStandInMeshState InspectMesh() const;

	UFUNCTION()
	void NoteEvent(const FZombieMontageEvent& Event) { Events.Add(Event); }
	UFUNCTION()
	void NoteDeath(bool bIsDead)
	{
		DeathChanges.Add(bIsDead);
		HeardDeath = GetZombieStatus()->GetDeathInfo();
		if (bIsDead)
		{
			LastDeath = HeardDeath;
			LastDeathLocation = GetActorLocation();
			DeathsOnClients += !HasAuthority();
		}
		bHeardDeathBeforePlay |= !HasActorBegunPlay();
	}
	UFUNCTION()
	void NoteStatus() { ++StatusChanges; }
	UFUNCTION()
	void NoteMove(bool bHasStarted) { MoveEnds.Add(bHasStarted); }
	UFUNCTION()
	void NoteTarget(AActor* NewTarget) { ++TargetChanges; }
	UFUNCTION()
	void NoteAnswer(const FZombieQueryResult& Result) { Answers.Add(Result); }

	TArray<FZombieMontageEvent> Events;
	TArray<bool> DeathChanges;
	TArray<bool> MoveEnds;
	TArray<FZombieQueryResult> Answers;
	int32 StatusChanges = 0;
	int32 TargetChanges = 0;
	FZombieDeathInfo HeardDeath;
	FZombieDeathInfo LastDeath;
	FVector LastDeathLocation{0, 0, 0};
	static inline int32 DeathsOnClients = 0;
	bool bHeardDeathBeforePlay = false;
};

/** A player's class that shares the zombies' base, as the manual shows. */
UCLASS()
class ATestSurvivor : public ATestWaveZombie
{
	GENERATED_BODY()

public:
	ATestSurvivor(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(AsPlayer(ObjectInitializer))
	{
		bReplicateRootMotion = true;
	}
};

/** Notes the hits that reach one world. */
UCLASS()
class ATestHitListener : public AActor
{
	GENERATED_BODY()

public:
	static ATestHitListener* In(UWorld* World);

	UFUNCTION()
	void NoteHit(const FZombieHitDetails& Hit) { Hits.Add(Hit); }

	UPROPERTY()
	TArray<FZombieHitDetails> Hits;
};

template <typename T>
T* AddComponent(AActor* Actor)
{
	T* Component = NewObject<T>(Actor);
	Component->RegisterComponent();
	return Component;
}

inline FZombieHitDetails MakeHit(AActor* Zombie, float Damage)
{
	FZombieHitDetails Hit;
	Hit.Zombie = Zombie;
	Hit.Location = Zombie->GetActorLocation();
	Hit.Damage = Damage;
	return Hit;
}
