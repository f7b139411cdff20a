#pragma once

#include "CoreMinimal.h"
#include "ZombieGameplayComponent.h"
#include "ZombieAnimationComponent.generated.h"

class FZombieAnimator;
class UAnimMontage;

/**
 * Animates a zombie only as much as it must. A server ticks its pose only while its bones can matter.
 * A machine with a screen ranks it for the Animation Budget Allocator and the Significance Manager.
 */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Animation"))
class ZOMBIEOPTIMIZE_API UZombieAnimationComponent : public UZombieGameplayComponent
{
	GENERATED_BODY()

public:
	UZombieAnimationComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** A server keeps the bones of a zombie in combat fresh. Attacking counts without this. Death ends it. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetInCombat(bool bNewInCombat);

	/** Keeps the bones fresh for at least this long, in or out of combat. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void RequestPose(float GraceSeconds);

	/**
	 * Brings the bones and their hitboxes up to date before it returns. It costs one evaluation of the animation.
	 * The engine forbids that while this mesh is being animated, as in its own notifies. Then it is done by the end of the frame.
	 */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void RefreshPoseNow();

	/** Refreshes each stale zombie along a trace, and returns how many. Call it before a shot that no player was aiming. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize", meta = (WorldContext = "WorldContextObject"))
	static int32 RefreshPosesAlong(const UObject* WorldContextObject, FVector Start, FVector End, float RadiusCm = 0.0f);

	/** Whether its bones are refreshed in every frame, seen or not. It never is on a client. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsPoseKeptFresh() const { return bIsPoseKeptFresh; }

	/** Higher matters more. It is 0 on a dedicated server. The Significance Manager holds it under this component. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	float GetSignificance() const { return Significance; }

private:
	friend class FZombieAnimator;

	virtual void OnJoinedWorld() override;
	virtual void OnLeavingWorld() override;
	virtual void OnZombieActivated() override;
	virtual void OnZombieDeactivating() override;

	UFUNCTION()
	void OnMontageStarted(UAnimMontage* Montage);

	float Significance = 0.0f;
	/** Asked for before the zombie was active. */
	float EarlyGraceSeconds = 0.0f;
	bool bIsInCombat = false;
	bool bIsPoseKeptFresh = false;
	bool bIsRefreshing = false;

	/** Set only while it is in play. */
	TSharedPtr<FZombieAnimator> Animator;
};
