#pragma once

#include "CoreMinimal.h"
#include "Misc/Optional.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "ZombieGameplayComponent.h"
#include "ZombieNavigationComponent.generated.h"

class FZombieNavigator;
class AActor;
class AAIController;
class AController;
class APawn;
class UPathFollowingComponent;
struct FAIRequestID;
struct FPathFollowingResult;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FZombieMoveRequestEndedSignature, bool, bHasStarted);

/**
 * Makes a zombie a navigation invoker from its first move request on the ground until it dies or is pooled.
 * It retries its own requests until the navmesh exists, and walks on where that ends short of the goal.
 * It works on the server, and needs an AI controller sooner or later.
 */
UCLASS(ClassGroup = ZombieOptimize, meta = (BlueprintSpawnableComponent, DisplayName = "Zombie Navigation"))
class ZOMBIEOPTIMIZE_API UZombieNavigationComponent : public UZombieGameplayComponent
{
	GENERATED_BODY()

public:
	UZombieNavigationComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Takes a number from Begin Wave. The wave's waypoints keep their invokers until this zombie has passed them or died. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void JoinWave(int32 NewWave);

	/**
	 * Replaces any request that has not started. One made while the zombie is inactive waits until it is active.
	 * Asking again for a move that is waiting, or has been resumed, changes nothing.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void MoveToLocation(FVector Goal, float AcceptanceRadiusCm = -1.0f);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void MoveToActor(AActor* Goal, float AcceptanceRadiusCm = -1.0f);

	/** Drops a request that has not started. A move that has is the controller's to stop, and is no longer resumed. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void CancelMoveRequest();

	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	bool IsWaitingToMove() const { return Request.IsSet(); }

	/** A request started, was given up or lost its goal. It may fire inside the call, and not for one that is dropped. */
	UPROPERTY(BlueprintAssignable, Category = "Zombie Optimize")
	FZombieMoveRequestEndedSignature OnMoveRequestEnded;

protected:
	virtual void OnRegister() override;

private:
	friend class FZombieNavigator;
	friend class UBTTask_ZombieStartMove;

	struct FMoveRequest
	{
		FVector GoalLocation = FVector::ZeroVector;
		TOptional<TWeakObjectPtr<AActor>> GoalActor;
		float AcceptanceRadiusCm = -1.0f;
		bool bWasRefused = false;
		/** It started, and ended short of its goal. */
		bool bIsResumed = false;

		bool AsksTheSameAs(const FMoveRequest& Other) const;
	};

	virtual void OnJoinedWorld() override;
	virtual void OnLeavingWorld() override;
	virtual void OnZombieActivated() override;
	virtual void OnZombieDeactivating() override;

	UFUNCTION()
	void OnControllerChanged(APawn* Pawn, AController* OldController, AController* NewController);
	void OnMoveFinished(FAIRequestID MoveId, const FPathFollowingResult& Result);
	/** Returns whether a move asked of the controller directly now calls for the invoker. */
	bool TakeStockMove();
	/** Leaves the move to the game, and returns true, if the controller could find a path to the goal as it is. */
	bool HandOverIfNavigable(const FVector& Goal);

	AAIController* FindController() const;
	bool IsInAir() const;
	bool IsUnderway() const;
	bool IsControllerBusy() const;
	bool IsResuming() const { return Request.IsSet() && Request->bIsResumed; }
	/** Whether that move is waiting, or has been resumed. */
	bool IsPursuing(const FMoveRequest& Move) const;
	/** Whether a path to the goal is whole or, if none has been tried, whether its own invoker reaches that far. */
	bool IsOnOwnIsland(const FVector& Goal) const;
	void Ask(const FMoveRequest& NewRequest);
	void TryMove();
	/** Returns a ZoptMoveOutcome. This runs game code. */
	uint32 AskController(const FMoveRequest& Move);
	void EndRequest(bool bHasStarted);
	void SwitchInvokerOn(float GenerationRadiusCm, float RemovalRadiusCm);
	void SwitchInvokerOnWithoutCore();
	void SwitchInvokerOff();

	TOptional<FMoveRequest> Request;
	/** The request that the controller is following, under its number for it. */
	TOptional<FMoveRequest> Underway;
	uint32 UnderwayId = 0;
	TWeakObjectPtr<UPathFollowingComponent> PathFollowing;
	uint32 RequestsMade = 0;
	int32 Wave = 0;
	bool bHasInvoker = false;
	bool bHasLastRequestStarted = false;
	bool bHasSeenStockMove = false;
	bool bIsTrying = false;

	/** Set only while it is in play. */
	TSharedPtr<FZombieNavigator> Navigator;
};
