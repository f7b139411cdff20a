#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"
#include "ZombieCrowdTypes.generated.h"

class AActor;
class UZombieCrowdKind;

/** One zombie of a crowd, with or without an actor. It is the same on every machine, so it can be sent in a call. */
USTRUCT(BlueprintType)
struct FZombieCrowdHandle
{
	GENERATED_BODY()

	/** It is 0 for no zombie. A world never gives two zombies the same one. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	int64 Id = 0;

	bool IsSet() const { return Id != 0; }
	bool operator==(const FZombieCrowdHandle& Other) const { return Id == Other.Id; }
	friend uint32 GetTypeHash(const FZombieCrowdHandle& Handle) { return GetTypeHash(Handle.Id); }
};

/** Where a zombie is, and how it moves. */
USTRUCT(BlueprintType)
struct FZombieCrowdPose
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FZombieCrowdHandle Zombie;

	/** Of its capsule's centre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FVector Location = FVector::ZeroVector;

	/** Clients move it on by this, so a true one saves bytes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FVector Velocity = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	float YawDegrees = 0.0f;

	/** Four bits, 0 to 15, that clients get with the movement. On an actor they are the Zombie LOD component's game bits. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	uint8 StreamBits = 0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bIsAttacking = false;

	/** It jumped here in this frame, and is not to slide. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bHasTeleported = false;

	/** An actor stands for it on this machine, so it needs no other drawing. Move Zombies does not read this. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	bool bHasActor = false;
};

USTRUCT(BlueprintType)
struct FZombieCrowdHit
{
	GENERATED_BODY()

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	FZombieCrowdHandle Zombie;

	/** Where its capsule was first touched. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	FVector ImpactPoint = FVector::ZeroVector;

	/** Where the capsule's centre was then. The point's height over it tells a head from a leg. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	FVector Centre = FVector::ZeroVector;

	/** From the start of a trace, or from the centre of an overlap. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (ForceUnits = "cm"))
	float DistanceCm = 0.0f;

	/** It is null if the zombie has no actor on this machine. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Zombie Optimize")
	TObjectPtr<AActor> Actor = nullptr;
};

UENUM(BlueprintType)
enum class EZombieCrowdLeave : uint8
{
	/** Only on a client. It may enter again. */
	OutOfRange,
	Died,
	Removed
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FZombieCrowdSwapSignature, FZombieCrowdHandle, Zombie, AActor*, Actor);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FZombieCrowdPlaceSignature, FZombieCrowdHandle, Zombie, UZombieCrowdKind*, Kind, FVector, Location);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FZombieCrowdLeaveSignature, FZombieCrowdHandle, Zombie, EZombieCrowdLeave, Reason);
