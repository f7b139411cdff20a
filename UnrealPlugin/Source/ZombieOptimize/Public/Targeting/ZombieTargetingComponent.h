#pragma once

#include "CoreMinimal.h"
#include "Templates/SubclassOf.h"
#include "ZombieGameplayComponent.h"
#include "ZombieTargetingComponent.generated.h"

class FZombieTargeter;
class AAIController;
class UAISense;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieTargetChangedSignature, AActor*, NewTarget);

/** Gives a wave zombie the nearest living player or follower as its target, in place of AI Perception. It works on the server. */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Targeting"))
class ZOMBIEOPTIMIZE_API UZombieTargetingComponent : public UZombieGameplayComponent
{
	GENERATED_BODY()

public:
	UZombieTargetingComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Starts or stops choosing targets. Stopping clears the target, and does not bring perception back. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void SetWaveZombie(bool bNewWaveZombie);

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	AActor* GetTarget() const { return Target.Get(); }

	/** The target may be null. It does not fire when the zombie dies, is pooled or stops. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieTargetChangedSignature OnTargetChanged;

	/** The object key of the controller's blackboard that is kept at the target. None writes nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FName TargetKey = TEXT("TargetActor");

	/** Losing its perception would hide the zombie from others. These senses are told of it again. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TArray<TSubclassOf<UAISense>> PerceivedBy;

private:
	friend class FZombieTargeter;

	virtual void OnJoinedWorld() override;
	virtual void OnLeavingWorld() override;
	virtual void OnZombieActivated() override;
	virtual void OnZombieDeactivating() override;

	/** The controller and its blackboard can appear, or be replaced, at any time. */
	void CatchUpController();
	void RemovePerception(const AAIController* Controller);
	void WriteTarget();
	void Stop();

	/** Clear it for a class that also roams with perception of its own, and call Set Wave Zombie on those that a wave spawns. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	bool bWaveZombie = true;

	TWeakObjectPtr<AActor> Target;
	/** The last controller that was searched for perception, if any search was made. */
	TOptional<TWeakObjectPtr<const AAIController>> SearchedController;

	/** Set only while it is in play. */
	TSharedPtr<FZombieTargeter> Targeter;
};
