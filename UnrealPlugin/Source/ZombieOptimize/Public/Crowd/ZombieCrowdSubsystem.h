#pragma once

#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieCrowdSubsystem.generated.h"

class APlayerController;

/**
 * A world's crowd: zombies that are plain records, drawn as instances, and that have an actor only near a player.
 * A call that is refused logs why, and changes nothing. Any call may be made from inside any event.
 */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieCrowdSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/** The location is that of the capsule's centre, as for a character. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	FZombieCrowdHandle SpawnZombie(UZombieCrowdKind* Kind, FVector Location, float YawDegrees = 0.0f);

	/** Spreads zombies evenly over a level disc. Those past the world's limit are left out. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	TArray<FZombieCrowdHandle> SpawnWave(UZombieCrowdKind* Kind, int32 Count, FVector Centre, float RadiusCm = 5000.0f);

	/** For a game that moves its own crowd: call it in each frame, with any of the zombies. One that has an actor follows that. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void MoveZombies(const TArray<FZombieCrowdPose>& Poses);

	/** Returns whether that killed it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	bool DamageZombie(FZombieCrowdHandle Zombie, float Damage);

	/** Returns whether it was alive. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	bool KillZombie(FZombieCrowdHandle Zombie);

	/** Takes it away with no death. Destroying or parking its actor does the same. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void RemoveZombie(FZombieCrowdHandle Zombie);

	/** While its actor has a Zombie Status component, this is that component's health. */
	UFUNCTION(BlueprintPure, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	float GetHealth(FZombieCrowdHandle Zombie) const;

	/** 0 or less kills it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void SetHealth(FZombieCrowdHandle Zombie, float Health);

	UFUNCTION(BlueprintPure, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	int32 GetGameBits(FZombieCrowdHandle Zombie) const;

	/** Keeps 32 bits of the game's own with the zombie. They stay on the server. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void SetGameBits(FZombieCrowdHandle Zombie, int32 Bits);

	/** Its own, from its kind's range. */
	UFUNCTION(BlueprintPure, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	float GetTopSpeed(FZombieCrowdHandle Zombie) const;

	/** From 0 to 1, and the same for life on every machine. Its instance's material has it as custom data 2. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	static float GetVariation(FZombieCrowdHandle Zombie);

	/** Gives a living zombie an actor now, however far it is, for a few seconds at least. Returns null if there is none to be had. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	AActor* DemandActor(FZombieCrowdHandle Zombie);

	/** A pinned zombie keeps its actor once it has one, even as a corpse. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void SetPinned(FZombieCrowdHandle Zombie, bool bIsPinned);

	/** Zombies near an anchor get actors, as they do near a player. The manager's anchors and followers are anchors too. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void AddAnchor(AActor* Anchor);

	/** A destroyed anchor needs no call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Crowd")
	void RemoveAnchor(AActor* Anchor);

	/**
	 * Finds the first living zombie on a line, or in the way of a sphere. It knows of no walls, so trace the world first.
	 * On a server, As Seen By puts zombies back where that player saw them. A client finds them where it shows them.
	 */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Crowd")
	bool TraceZombie(FVector Start, FVector End, FZombieCrowdHit& OutHit, float RadiusCm = 0.0f, APlayerController* AsSeenBy = nullptr);

	/** The same for all of them, nearest first. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Crowd")
	TArray<FZombieCrowdHit> TraceZombies(FVector Start, FVector End, float RadiusCm = 0.0f, APlayerController* AsSeenBy = nullptr);

	/** The same for a sphere that stays where it is. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Crowd")
	TArray<FZombieCrowdHit> OverlapZombies(FVector Centre, float RadiusCm, APlayerController* AsSeenBy = nullptr);

	/** Whether it lives and, on a client, is in range. This never logs. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	bool IsAlive(FZombieCrowdHandle Zombie) const;

	/** Counts those that Is Alive is true of. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	int32 CountZombies() const;

	/** Counts those that have an actor on this machine, corpses included. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	int32 CountActors() const;

	/** Each of these three gives nothing, in silence, if there is none on this machine. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	UZombieCrowdKind* FindKind(FZombieCrowdHandle Zombie) const;

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	AActor* FindActor(FZombieCrowdHandle Zombie) const;

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Crowd")
	FZombieCrowdHandle FindZombie(const AActor* Actor) const;

	/** Replaces the array's contents with every living zombie on this machine, in no order. Keep the array, and it allocates nothing. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Crowd")
	void GetPoses(TArray<FZombieCrowdPose>& OutPoses);

	/** On the server: the actor is in place, with the zombie's velocity and health. Carry the rest across now. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdSwapSignature OnGotActor;

	/** On the server: a living zombie's actor is about to be parked. Demand Actor here prevents that. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdSwapSignature OnLosingActor;

	/** On the server: an actor stands for its zombie no more, be that alive, dead or removed. It is parked or destroyed next. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdSwapSignature OnReleasedActor;

	/** On the server at once, while its game bits can still be read, and on each client that has it in range. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdPlaceSignature OnDied;

	/** On every machine, as a frame ends: it has spawned, or has come into a client's range. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdPlaceSignature OnEntered;

	/** Follows each On Entered once, unless the world ends first. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize|Crowd")
	FZombieCrowdLeaveSignature OnLeft;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;
};
