#pragma once

#include "CoreMinimal.h"
#include "Engine/NetSerialization.h"
#include "GameplayTagContainer.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieHitSubsystem.generated.h"

/** The details of a hit on a zombie, for blood, sounds and damage numbers. */
USTRUCT(BlueprintType)
struct FZombieHitDetails
{
	GENERATED_BODY()

	/** It is null on a client that does not have the zombie, as when it has gone since. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<AActor> Zombie = nullptr;

	/** It is null on a client that does not have this actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<AActor> Attacker = nullptr;

	/** Where it struck. Its distance from each player decides whether and how it is sent. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FVector_NetQuantize Location = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FVector_NetQuantizeNormal Direction = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	float Damage = 0.0f;

	/** The game's own: a kind of damage, or a part of the body. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FGameplayTag Tag;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieHitSignature, const FZombieHitDetails&, Hit);

/** Sends the details of hits to each connection that they concern, no faster than it can take them. */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieHitSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Call it on the server, as often as you like. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void ReportHit(const FZombieHitDetails& Hit);

	/** Fires on each client that a hit reaches, and at once on a server that has a screen. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieHitSignature OnHit;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;
};
