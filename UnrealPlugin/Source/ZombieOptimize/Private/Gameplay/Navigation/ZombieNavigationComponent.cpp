#include "Navigation/ZombieNavigationComponent.h"

#include "AIController.h"
#include "AITypes.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Gameplay/Navigation/ZombieNavigator.h"
#include "Horde/ZombieHorde.h"
#include "Navigation/PathFollowingComponent.h"
#include "NavigationSystem.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieNavigationComponent)

static bool HasNavmeshForZombieAt(const AAIController& Controller, const FVector& Location)
{
	UNavigationSystemV1* Navigation = UNavigationSystemV1::GetCurrent(Controller.GetWorld());
	FNavLocation Projected;
	return Navigation &&
		Navigation->ProjectPointToNavigation(Location, Projected, INVALID_NAVEXTENT, &Controller.GetNavAgentPropertiesRef());
}

bool UZombieNavigationComponent::FMoveRequest::AsksTheSameAs(const FMoveRequest& Other) const
{
	return GoalLocation == Other.GoalLocation && AcceptanceRadiusCm == Other.AcceptanceRadiusCm &&
		GoalActor.IsSet() == Other.GoalActor.IsSet() && (!GoalActor.IsSet() || GoalActor->Get() == Other.GoalActor->Get());
}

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
		Navigator->AddZombie(Zombie, *this, Wave);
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
	if (Zombie != ZoptHandle_NULL)
	{
		Navigator->ReportMove(Zombie, ZoptMoveOutcome_CANCELLED);
	}
	Request.Reset();
	Underway.Reset();
	bHasLastRequestStarted = false;
}

void UZombieNavigationComponent::OnRegister()
{
	// Not at BeginPlay, since a controller may ask for its first move as it takes the pawn.
	if (APawn* Pawn = GetOwner<APawn>(); Pawn && GetWorld() && GetWorld()->IsGameWorld())
	{
		Pawn->ReceiveControllerChangedDelegate.AddUniqueDynamic(this, &UZombieNavigationComponent::OnControllerChanged);
		OnControllerChanged(Pawn, nullptr, Pawn->GetController());
	}
	Super::OnRegister();
}

void UZombieNavigationComponent::OnControllerChanged(APawn* Pawn, AController* OldController, AController* NewController)
{
	if (PathFollowing.IsValid())
	{
		PathFollowing->OnRequestFinished.RemoveAll(this);
	}
	const AAIController* Controller = Cast<AAIController>(NewController);
	PathFollowing = Controller ? Controller->GetPathFollowingComponent() : nullptr;
	if (PathFollowing.IsValid())
	{
		PathFollowing->OnRequestFinished.AddUObject(this, &UZombieNavigationComponent::OnMoveFinished);
	}
}

void UZombieNavigationComponent::OnMoveFinished(FAIRequestID MoveId, const FPathFollowingResult& Result)
{
	if (Underway.IsSet() && MoveId.GetID() == UnderwayId)
	{
		// The engine calls the end of a partial path a success.
		const bool bFellShort =
			Result.IsSuccess() ? !PathFollowing->DidMoveReachGoal() : Result.HasFlag(FPathFollowingResultFlags::InvalidPath);
		if (bFellShort && Zombie != ZoptHandle_NULL && Navigator->ReportMove(Zombie, ZoptMoveOutcome_FELL_SHORT))
		{
			Request = Underway;
			Request->bIsResumed = true;
		}
		Underway.Reset();
	}
	else if (!bIsTrying && Result.Code != EPathFollowingResult::Aborted)
	{
		bHasSeenStockMove = true;
		if (IsResuming())
		{
			CancelMoveRequest();
		}
		if (Navigator && !Navigator->IsWorking())
		{
			SwitchInvokerOnWithoutCore();
		}
	}
}

bool UZombieNavigationComponent::TakeStockMove()
{
	if (bHasInvoker || Request.IsSet())
	{
		return false;
	}
	// The engine announces a move's end, which for one that fails is at once, and not its start.
	bHasSeenStockMove |= IsControllerBusy();
	return bHasSeenStockMove && !IsInAir();
}

bool UZombieNavigationComponent::IsOnOwnIsland(const FVector& Goal) const
{
	// Another invoker can give a far goal navmesh of its own, and a stock Move To would call the end of this island success.
	if (IsUnderway())
	{
		const AActor* GoalActor = Underway->GoalActor.IsSet() ? Underway->GoalActor->Get() : nullptr;
		if ((GoalActor ? GoalActor->GetActorLocation() : Underway->GoalLocation) == Goal)
		{
			return !PathFollowing->HasPartialPath();
		}
	}
	return !IsResuming() && FVector::Dist2D(GetOwner()->GetActorLocation(), Goal) <= FZombieNavigator::GetGenerationRadiusCm(*GetOwner());
}

bool UZombieNavigationComponent::HandOverIfNavigable(const FVector& Goal)
{
	const AAIController* Controller = FindController();
	if (!Controller || IsInAir() || !IsOnOwnIsland(Goal) || !HasNavmeshForZombieAt(*Controller, Goal) ||
		!HasNavmeshForZombieAt(*Controller, Controller->GetNavAgentLocation()))
	{
		return false;
	}
	CancelMoveRequest();
	bHasSeenStockMove = true;
	return true;
}

AAIController* UZombieNavigationComponent::FindController() const
{
	const APawn* Pawn = GetOwner<APawn>();
	return Pawn ? Pawn->GetController<AAIController>() : nullptr;
}

bool UZombieNavigationComponent::IsInAir() const
{
	const ACharacter* Character = GetOwner<ACharacter>();
	return Character && Character->GetCharacterMovement() && Character->GetCharacterMovement()->IsFalling();
}

bool UZombieNavigationComponent::IsUnderway() const
{
	return Underway.IsSet() && PathFollowing.IsValid() && PathFollowing->GetCurrentRequestId().GetID() == UnderwayId;
}

bool UZombieNavigationComponent::IsControllerBusy() const
{
	return PathFollowing.IsValid() && PathFollowing->GetStatus() != EPathFollowingStatus::Idle;
}

void UZombieNavigationComponent::OnJoinedWorld()
{
	Navigator = TZombiePerWorld<FZombieNavigator>::Find(this);
	FZombieNavigator::TakeOverInvoker(*GetOwner());
}

void UZombieNavigationComponent::OnLeavingWorld()
{
	SwitchInvokerOff();
	Navigator.Reset();
}

void UZombieNavigationComponent::OnZombieActivated()
{
	JoinWave(Wave);
	// Not from here, where the zombie's other components may not have begun play.
	if (Request.IsSet())
	{
		Navigator->TryMoveSoon(*this);
	}
}

void UZombieNavigationComponent::OnZombieDeactivating()
{
	if (Horde->Manager.IsWorking())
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
	Navigator->RemoveZombie(Zombie);
	Wave = 0;
	bHasSeenStockMove = false;
}

void UZombieNavigationComponent::Ask(const FMoveRequest& NewRequest)
{
	if (!GetOwner()->HasAuthority())
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Only the server can move %s."), *GetOwner()->GetName());
		return;
	}
	// A move that fails, or ends an earlier one, tells the game from inside the call. Asking from there must not start another.
	if (bIsTrying ? Request.IsSet() && Request->AsksTheSameAs(NewRequest) : IsPursuing(NewRequest))
	{
		return;
	}
	// The game has heard of this move's end first, and whether it fell short is not known yet.
	const bool bIsEnding = !bIsTrying && Navigator && Underway.IsSet() && Underway->AsksTheSameAs(NewRequest) && !IsControllerBusy();
	if (!bIsTrying && !bIsEnding)
	{
		CancelMoveRequest();
	}
	Request = NewRequest;
	++RequestsMade;
	bIsEnding ? Navigator->TryMoveSoon(*this) : TryMove();
}

bool UZombieNavigationComponent::IsPursuing(const FMoveRequest& Move) const
{
	// Starting anew would forget that it gets nowhere, and a search that cannot reach its goal is the dearest.
	return Request.IsSet() ? Request->AsksTheSameAs(Move) && !(IsResuming() && IsControllerBusy())
						   : IsUnderway() && Underway->bIsResumed && Underway->AsksTheSameAs(Move);
}

void UZombieNavigationComponent::TryMove()
{
	const auto IsActiveZombie = [this] { return Navigator && (Zombie != ZoptHandle_NULL || !Horde->Manager.IsWorking()); };
	if (!Request.IsSet() || bIsTrying || !IsActiveZombie())
	{
		return;
	}
	if (IsResuming() && IsControllerBusy())
	{
		// The game has given the controller another move since.
		CancelMoveRequest();
		return;
	}
	const TGuardValue<bool> Trying(bIsTrying, true);
	const uint32 RequestNumber = RequestsMade;
	// A copy, because game code may ask again or kill the zombie.
	const ZoptMoveOutcome Outcome = AskController(FMoveRequest(Request.GetValue()));
	if (!Request.IsSet() || !IsActiveZombie())
	{
		Underway.Reset();
		return;
	}

	const bool bIsReported = Navigator->ReportMove(Zombie, Outcome);
	if (!Navigator->IsWorking())
	{
		SwitchInvokerOnWithoutCore();
	}
	if (bIsReported && (Outcome == ZoptMoveOutcome_FAILED || Outcome == ZoptMoveOutcome_IN_AIR))
	{
		// The core's retry takes whichever request is waiting by then.
		return;
	}
	if (RequestsMade == RequestNumber)
	{
		EndRequest(Outcome == ZoptMoveOutcome_STARTED);
	}
	if (Request.IsSet() && Navigator)
	{
		Underway.Reset();
		Navigator->TryMoveSoon(*this);
	}
}

uint32 UZombieNavigationComponent::AskController(const FMoveRequest& Move)
{
	AAIController* Controller = FindController();
	if (Move.GoalActor.IsSet() && !Move.GoalActor->IsValid())
	{
		return ZoptMoveOutcome_CANCELLED;
	}
	if (IsInAir())
	{
		return ZoptMoveOutcome_IN_AIR;
	}
	// Each try that fails would reach the game as a completed move.
	if (!Controller || (Move.bWasRefused && !HasNavmeshForZombieAt(*Controller, Controller->GetNavAgentLocation())))
	{
		return ZoptMoveOutcome_FAILED;
	}

	// As the controller's own Move To Location and Move To Actor ask, but for a goal that may have no navmesh yet.
	FAIMoveRequest Asked = Move.GoalActor.IsSet() ? FAIMoveRequest(Move.GoalActor->Get()) : FAIMoveRequest(Move.GoalLocation);
	Asked.SetAcceptanceRadius(Move.AcceptanceRadiusCm)
		.SetNavigationFilter(Controller->GetDefaultNavigationFilterClass())
		.SetCanStrafe(true);
	Asked.SetProjectGoalLocation(false).SetRequireNavigableEndLocation(false);
	if (UPathFollowingComponent* Following = Controller->GetPathFollowingComponent())
	{
		Following->AbortMove(*Controller, FPathFollowingResultFlags::ForcedScript | FPathFollowingResultFlags::NewRequest,
			FAIRequestID::CurrentRequest, EPathFollowingVelocityMode::Keep);
	}
	const FPathFollowingRequestResult Result = Controller->MoveTo(Asked);
	if (Result.Code == EPathFollowingRequestResult::RequestSuccessful)
	{
		Underway = Move;
		UnderwayId = Result.MoveId.GetID();
	}
	const bool bIsRefused = Result.Code == EPathFollowingRequestResult::Failed;
	if (Request.IsSet())
	{
		Request->bWasRefused = bIsRefused;
	}
	return bIsRefused ? ZoptMoveOutcome_FAILED : ZoptMoveOutcome_STARTED;
}

void UZombieNavigationComponent::EndRequest(bool bHasStarted)
{
	if (Request.IsSet())
	{
		const bool bIsNews = !bHasStarted || !Request->bIsResumed;
		Request.Reset();
		bHasLastRequestStarted = bHasStarted;
		if (bIsNews)
		{
			OnMoveRequestEnded.Broadcast(bHasStarted);
		}
	}
}

void UZombieNavigationComponent::SwitchInvokerOn(float GenerationRadiusCm, float RemovalRadiusCm)
{
	bHasInvoker = true;
	FZombieNavigator::SwitchInvokerOn(*GetOwner(), GenerationRadiusCm, RemovalRadiusCm);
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
		FZombieNavigator::SwitchInvokerOff(*GetOwner());
	}
}
