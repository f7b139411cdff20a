#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Character.h"
#include "ZombieOptimizeCharacter.generated.h"

class UZombieAnimationComponent;
class UZombieLODComponent;
class UZombieMontageComponent;
class UZombieNavigationComponent;
class UZombieStatusComponent;
class UZombieTargetingComponent;

/**
 * An optional base for zombies: every component, a budgeted mesh, an AI controller when spawned, and no replicated root motion.
 * A subclass can drop or replace a component by its name, through its object initializer.
 */
UCLASS(Blueprintable)
class ZOMBIEOPTIMIZE_API AZombieOptimizeCharacter : public ACharacter
{
	GENERATED_BODY()

public:
	AZombieOptimizeCharacter(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** For a player's class to pass to Super. It keeps the montages, takes the player's status, and drops what only zombies need. */
	static const FObjectInitializer& AsPlayer(const FObjectInitializer& ObjectInitializer);

	UZombieLODComponent* GetZombieLOD() const { return ZombieLOD; }
	UZombieAnimationComponent* GetZombieAnimation() const { return ZombieAnimation; }
	UZombieMontageComponent* GetZombieMontages() const { return ZombieMontages; }
	UZombieStatusComponent* GetZombieStatus() const { return ZombieStatus; }
	UZombieNavigationComponent* GetZombieNavigation() const { return ZombieNavigation; }
	UZombieTargetingComponent* GetZombieTargeting() const { return ZombieTargeting; }

	virtual void PostInitializeComponents() override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	static const FName LODComponentName;
	static const FName AnimationComponentName;
	static const FName MontageComponentName;
	static const FName StatusComponentName;
	static const FName NavigationComponentName;
	static const FName TargetingComponentName;

protected:
	/** Set it for a player's class. The engine reads it once for each class, so an instance cannot change it. */
	UPROPERTY(EditDefaultsOnly, Category = "Zombie Optimize")
	bool bReplicateRootMotion = false;

private:
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieLODComponent> ZombieLOD;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieAnimationComponent> ZombieAnimation;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieMontageComponent> ZombieMontages;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieStatusComponent> ZombieStatus;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieNavigationComponent> ZombieNavigation;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (AllowPrivateAccess = "true"))
	TObjectPtr<UZombieTargetingComponent> ZombieTargeting;
};
