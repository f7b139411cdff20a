// A game written against the public headers of 0.1.0. Every later version must compile and run it unchanged.
#pragma once

#include "Events/ZombieHitSubsystem.h"
#include "Events/ZombieMontageComponent.h"
#include "Queries/ZombieQueryCache.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieLODComponent.h"
#include "ZombieOptimizeCharacter.h"
#include "ZombieReplicationGraph.h"
#include "FrozenGame.generated.h"

UCLASS()
class AFrozenZombie : public AZombieOptimizeCharacter
{
	GENERATED_BODY()

public:
	AFrozenZombie(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer.DoNotCreateDefaultSubobject(TargetingComponentName))
	{
		bReplicateRootMotion = false;
	}

	UFUNCTION()
	void OnLOD(EZombieOptimizeLOD NewLOD, EZombieOptimizeLOD OldLOD) {}
	UFUNCTION()
	void OnGrade(EZombieOptimizeGrade NewGrade, EZombieOptimizeGrade OldGrade) {}
	UFUNCTION()
	void OnMontage(const FZombieMontageEvent& Event) {}
	UFUNCTION()
	void OnHit(const FZombieHitDetails& Hit) {}
	UFUNCTION()
	void OnQuery(const FZombieQueryResult& Result) {}
	UFUNCTION()
	void OnTarget(AActor* NewTarget) {}
	UFUNCTION()
	void OnStatus() {}
	UFUNCTION()
	void OnFlag(bool bValue) { bLastFlag = bValue; }

	bool bLastFlag = false;
};

UCLASS()
class AFrozenPlayer : public AZombieOptimizeCharacter
{
	GENERATED_BODY()

public:
	AFrozenPlayer(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(AsPlayer(ObjectInitializer))
	{
	}
};

UCLASS()
class UFrozenStatus : public UZombiePlayerStatusComponent
{
	GENERATED_BODY()

protected:
	virtual bool HasStatusReceivers() const override { return Health > 0.0f || StatusTags == FGameplayTagContainer() || Equipment.Num() > 0; }
};

UCLASS()
class UFrozenGraph : public UZombieReplicationGraph
{
	GENERATED_BODY()

protected:
	virtual void ConfigureClass(const UClass* ActorClass, FZombieClassRule& Rule) override
	{
		if (ActorClass->IsChildOf<AFrozenZombie>())
		{
			Rule.Route = EZombieNetRoute::Spatial;
			Rule.Settings.WithCullDistanceCm(30000.0f);
			Rule.bAskIsNetRelevantFor = Rule.bAskGetNetDormancy = Rule.bKeepDormantCopies = false;
		}
	}
};
