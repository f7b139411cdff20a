#pragma once

#include "CoreMinimal.h"
#include "ZombieGameplayComponent.h"
#include "ZombieUpdateRateComponent.generated.h"

class FZombieUpdateRates;
class USkinnedMeshComponent;

/** Switches Update Rate Optimization on for a decorative actor's skinned meshes, while the frame rate needs it. */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Update Rate"))
class ZOMBIEOPTIMIZE_API UZombieUpdateRateComponent : public UZombieGameplayComponent
{
	GENERATED_BODY()

public:
	/** While it is set, as for a ride or a cutscene, the meshes update in every frame. It counts at once. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetAnimationOverridden(bool bNewOverridden);

private:
	friend class FZombieUpdateRates;

	virtual void OnJoinedWorld() override;
	virtual void OnLeavingWorld() override;
	void Review();

	/** What each mesh had before this component changed it. */
	TArray<TPair<TWeakObjectPtr<USkinnedMeshComponent>, bool>> DesignersValues;
	bool bIsOverridden = false;

	/** Set only while it is in play. */
	TSharedPtr<FZombieUpdateRates> UpdateRates;
};
