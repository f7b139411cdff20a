#include "Navigation/ZombieNavigationComponent.h"

#include "AIController.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Navigation/PathFollowingComponent.h"
#include "NavigationSystem.h"
#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieNavigationComponent)

UZombieNavigationComponent::UZombieNavigationComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bNeedsZombie = true;
}

void UZombieNavigationComponent::JoinWave(int32 NewWave)
{
	Wave = NewWave;
	if (Zombie != ZoptHandle_NULL && GetOwner()->HasAuthority())
	{
		ZombieWorld->Gameplay.Navigator.AddZombie(Zombie, *this, Wave);
	}
}

void UZombieNavigationComponent::MoveToLocation(FVector Goal, float AcceptanceRadiusCm)
{
	Ask({Goal, {}, AcceptanceRadiusCm});
}

void UZombieNavigationComponent::MoveToActor(AActor* Goal, float AcceptanceRadiusCm)
{
	Ask({FVector::ZeroVector, TWeakObjectPtr<AActor>(Goal), AcceptanceRadiusCm});
}

void UZombieNavigationComponent::CancelMoveRequest()
{
	if (Request.IsSet() && Zombie != ZoptHandle_NULL)
	{
		ZombieWorld->Gameplay.Navigator.ReportMove(Zombie, ZoptMoveOutcome_CANCELLED);
	}
	Request.Reset();
	bHasLastRequestStarted = false;
}

void UZombieNavigationComponent::OnJoinedWorld()
{
	FZombieNavigator::TakeOverInvoker(*GetOwner());
}

void UZombieNavigationComponent::OnLeavingWorld()
{
	SwitchInvokerOff();
}

void UZombieNavigationComponent::OnZombieActivated()
{
	JoinWave(Wave);
	// Not from here, where the zombie's other components may not have begun play.
	if (Request.IsSet())
	{
		ZombieWorld->Gameplay.Navigator.TryMoveSoon(Zombie);
	}
}

void UZombieNavigationComponent::OnZombieDeactivating()
{
	if (ZombieWorld->Horde.Manager.IsWorking())
	{
		CancelMoveRequest();
		SwitchInvokerOff();
	}
	else if (Request.IsSet())
	{
		// A failed manager drops the living too, and they still need their navmesh.
		SwitchInvokerOnWithoutCore();
		Request.Reset();
	}
	ZombieWorld->Gameplay.Navigator.RemoveZombie(Zombie);
	Wave = 0;
}

void UZombieNavigationComponent::Ask(const FMoveRequest& NewRequest)
{
	if (!GetOwner()->HasAuthority())
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Only the server can move %s."), *GetOwner()->GetName());
		return;
	}
	CancelMoveRequest();
	Request = NewRequest;
	++RequestsMade;
	if (ZombieWorld && (Zombie != ZoptHandle_NULL || !ZombieWorld->Horde.Manager.IsWorking()))
	{
		TryMove();
	}
}

void UZombieNavigationComponent::TryMove()
{
	if (!Request.IsSet())
	{
		return;
	}
	// A copy, because the controller runs game code, which may ask again or kill the zombie.
	const FMoveRequest Move = Request.GetValue();
	const uint32 RequestNumber = RequestsMade;
	const APawn* Pawn = GetOwner<APawn>();
	const ACharacter* Character = GetOwner<ACharacter>();
	AAIController* Controller = Pawn ? Pawn->GetController<AAIController>() : nullptr;
	ZoptMoveOutcome Outcome = ZoptMoveOutcome_FAILED;
	if (Move.GoalActor.IsSet() && !Move.GoalActor->IsValid())
	{
		Outcome = ZoptMoveOutcome_CANCELLED;
	}
	else if (Character && Character->GetCharacterMovement() && Character->GetCharacterMovement()->IsFalling())
	{
		Outcome = ZoptMoveOutcome_IN_AIR;
	}
	else if (Controller)
	{
		const EPathFollowingRequestResult::Type Result = Move.GoalActor.IsSet()
			? Controller->MoveToActor(Move.GoalActor->Get(), Move.AcceptanceRadiusCm)
			: Controller->MoveToLocation(Move.GoalLocation, Move.AcceptanceRadiusCm);
		Outcome = Result == EPathFollowingRequestResult::Failed ? ZoptMoveOutcome_FAILED : ZoptMoveOutcome_STARTED;
	}
	// A move that completes at once may have made the game ask for the next. This outcome is not that request's.
	if (!ZombieWorld || RequestsMade != RequestNumber)
	{
		return;
	}

	const bool bIsReported = Zombie != ZoptHandle_NULL && ZombieWorld->Gameplay.Navigator.ReportMove(Zombie, Outcome);
	if (!ZombieWorld->Gameplay.Navigator.IsWorking())
	{
		SwitchInvokerOnWithoutCore();
	}
	if (!bIsReported || Outcome == ZoptMoveOutcome_STARTED || Outcome == ZoptMoveOutcome_CANCELLED)
	{
		EndRequest(Outcome == ZoptMoveOutcome_STARTED);
	}
}

void UZombieNavigationComponent::EndRequest(bool bHasStarted)
{
	if (Request.IsSet())
	{
		Request.Reset();
		bHasLastRequestStarted = bHasStarted;
		OnMoveRequestEnded.Broadcast(bHasStarted);
	}
}

void UZombieNavigationComponent::SwitchInvokerOn(float GenerationRadiusCm, float RemovalRadiusCm)
{
	bHasInvoker = true;
	UNavigationSystemV1::RegisterNavigationInvoker(*GetOwner(), GenerationRadiusCm, RemovalRadiusCm);
}

void UZombieNavigationComponent::SwitchInvokerOnWithoutCore()
{
	// As the engine's own invoker component would have.
	constexpr float EngineGenerationRadiusCm = 3000.0f;
	constexpr float EngineRemovalRadiusCm = 5000.0f;
	SwitchInvokerOn(EngineGenerationRadiusCm, EngineRemovalRadiusCm);
}

void UZombieNavigationComponent::SwitchInvokerOff()
{
	if (bHasInvoker)
	{
		bHasInvoker = false;
		UNavigationSystemV1::UnregisterNavigationInvoker(*GetOwner());
	}
}
