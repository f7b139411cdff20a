#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/TimerHandle.h"
#include "Templates/PimplPtr.h"
#include "ZombieLODComponent.generated.h"

class FZombieHorde;
class FZombieParking;

/** A zombie's level of detail, nearest first. */
UENUM(BlueprintType)
enum class EZombieOptimizeLOD : uint8
{
	LOD0,
	LOD1,
	LOD2,
	LOD3,
	/** Beyond LOD3, or beyond LOD1 and outside every local camera's view. */
	Invisible
};

/** A zombie's send rate, fastest first. Project Settings gives each grade its rate. */
UENUM(BlueprintType)
enum class EZombieOptimizeGrade : uint8
{
	Grade0,
	Grade1,
	Grade2,
	Grade3,
	Grade4,
	Invisible
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FZombieLODChangedSignature, EZombieOptimizeLOD, NewLOD, EZombieOptimizeLOD, OldLOD);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FZombieGradeChangedSignature, EZombieOptimizeGrade, NewGrade, EZombieOptimizeGrade, OldGrade);

/**
 * Makes its owner a zombie: far ones move, draw and replicate more cheaply. It does not tick or replicate.
 * Leave a dead zombie as a corpse, and park one that goes back to a pool. Deactivating restores what the designer set.
 */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie LOD"))
class ZOMBIEOPTIMIZE_API UZombieLODComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieLODComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** The LOD that it moves, hits and is sent by. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	EZombieOptimizeLOD GetLOD() const { return LOD; }

	/** The LOD that it is drawn by. It differs from the LOD only on a listen server. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	EZombieOptimizeLOD GetDrawLOD() const { return DrawLOD; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	EZombieOptimizeGrade GetGrade() const { return Grade; }

	/** Its place by distance, from 0 for the nearest zombie. It is -1 for the first few frames, and while deactivated. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	int32 GetRank() const;

	/** Whether this machine has set it. On a client it is also true while the movement stream says that the server has. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsAttacking() const { return bAttacking || bAttackingInStream; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsGiant() const { return bGiant; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsMelee() const { return bMelee; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool MarksChanges() const { return bMarksChanges; }

	/** An attacking zombie moves every frame and is sent sooner. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetAttacking(bool bNewAttacking);

	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetGiant(bool bNewGiant);

	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetMelee(bool bNewMelee);

	/** Promises, or stops promising, to call Mark Changed. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void SetMarksChanges(bool bNewMarksChanges);

	/** Holds the zombie at one grade, whatever its LOD, rank or attack. Invisible undoes that. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void PinGrade(EZombieOptimizeGrade NewGrade);

	/** Call it on the server after changing a replicated property, to have the zombie sent at once. Movement needs no call. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize")
	void MarkChanged();

	/**
	 * Puts the zombie away for reuse: hidden, without collision, ticks or AI, and on no client. A death that came first still arrives.
	 * It logs why and returns false for an actor that was placed in the level, is torn off or is a player's.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Life")
	bool Park();

	/** Brings the zombie back at a place: alive, at rest, and with its first health. One that is not parked is parked first. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Life")
	bool Unpark(FVector Location, FRotator Rotation);

	/** Moves the zombie so that clients show a jump, and no slide. It keeps its velocity and path, and nothing checks that it fits. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Life")
	bool Teleport(FVector Location, FRotator Rotation);

	/**
	 * Deactivates the zombie on every machine, and makes it cheap once it lies still. Activating it undoes that.
	 * A death on the Zombie Status component does this by itself.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Life")
	void LeaveAsCorpse();

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Life")
	bool IsParked() const { return bIsParked; }

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Life")
	bool IsCorpse() const { return bIsCorpse; }

	/** Whether the movement stream carries it now, in place of the engine's movement replication. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Stream")
	bool IsMovementStreamed() const;

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Stream")
	bool AllowsStreaming() const { return bAllowsStreaming; }

	/** Call it on the server. Turning it off gives the zombie's movement back to the engine at once. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Stream")
	void SetAllowsStreaming(bool bNewAllowsStreaming);

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Stream")
	int32 GetGameBits() const { return GameBits; }

	/** Sets four bits, 0 to 15, that clients get with the zombie's movement, such as its gait. They also arrive without the stream. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize|Stream")
	void SetGameBits(int32 NewBits);

	virtual void Activate(bool bReset = false) override;
	virtual void Deactivate() override;
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieLODChangedSignature OnLODChanged;

	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieGradeChangedSignature OnGradeChanged;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

private:
	friend class FZombieHorde;
	friend class UZombieGameplayComponent;
	friend class UZombieLifeTag;
	friend class UZombieStatusComponent;
	friend class UZombieStreamTag;

	void JoinWorld();
	void LeaveWorld();
	void NotifyHorde();
	void ReplicateGameBits();
	/** These two change this machine alone. */
	void BecomeCorpse();
	void SetParked(bool bNewParked);
	void FollowServer(bool bIsParkedThere, bool bIsCorpseThere);
	void StartParkingTimer();
	void FinishParking();
	/** Logs why not, if the zombie cannot be moved there. */
	bool CanMoveTo(const FVector& Location, const FRotator& Rotation) const;

	/** A giant keeps its animation for longer, and shares queries only with giants. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	bool bGiant = false;

	/** Melee and ranged zombies do not share queries. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	bool bMelee = true;

	/** Promises that the game calls Mark Changed whenever a replicated property changes. A near zombie is then sent much less. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize")
	bool bMarksChanges = false;

	/** Turn it off for a zombie that needs the movement component to tick on clients. */
	UPROPERTY(EditAnywhere, Category = "Zombie Optimize|Stream")
	bool bAllowsStreaming = true;

	bool bIsParked = false;
	bool bIsCorpse = false;
	bool bAttacking = false;
	/** Kept apart, so that neither the stream nor the client's own code ends the other's attack. */
	bool bAttackingInStream = false;
	uint8 GameBits = 0;
	EZombieOptimizeGrade PinnedGrade = EZombieOptimizeGrade::Invisible;
	EZombieOptimizeLOD LOD = EZombieOptimizeLOD::LOD0;
	EZombieOptimizeLOD DrawLOD = EZombieOptimizeLOD::LOD0;
	EZombieOptimizeGrade Grade = EZombieOptimizeGrade::Grade0;

	/** Made when it is first parked. */
	TPimplPtr<FZombieParking> Parking;
	FTimerHandle ParkingTimer;

	/** Both are set only while it is in play. */
	TSharedPtr<FZombieHorde> Horde;
	uint64 Handle = 0;
	/** While it is unregistered: the crowd's record that it stood for. */
	uint64 LeftRecord = 0;
};
