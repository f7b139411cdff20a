#include "Engine/NetConnection.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/GameStateBase.h"
#include "GameFramework/PawnMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/PlayerState.h"
#include "GameFramework/WorldSettings.h"
#include "Net/UnrealNetwork.h"

APawn::APawn(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bReplicates = true;
	NetPriority = 3;
	SetReplicatingMovement(true);
	GetReplicatedMovement_Mutable().LocationQuantizationLevel = EVectorQuantization::RoundTwoDecimals;
}

void APawn::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(APawn, Controller);
	DOREPLIFETIME(APawn, PlayerState);
}

FVector APawn::GetVelocity() const
{
	if (RootComponent && RootComponent->IsSimulatingPhysics())
	{
		return Super::GetVelocity();
	}
	const UPawnMovementComponent* Movement = FindComponentByClass<UPawnMovementComponent>();
	return Movement ? Movement->Velocity : FVector::ZeroVector;
}

void APawn::PostNetReceiveVelocity(const FVector& NewVelocity)
{
	if (UPawnMovementComponent* Movement = FindComponentByClass<UPawnMovementComponent>(); Movement && Role == ROLE_SimulatedProxy)
	{
		Movement->Velocity = NewVelocity;
	}
}

bool APawn::IsLocallyControlled() const
{
	return Controller && Controller->IsLocalController();
}

void APawn::PossessedBy(AController* NewController)
{
	SetOwner(NewController);
	Controller = NewController;
	PlayerState = NewController->PlayerState;
	ForceNetUpdate();
	ReceiveControllerChangedDelegate.Broadcast(this, nullptr, NewController);
}

void APawn::UnPossessed()
{
	ForceNetUpdate();
	SetOwner(nullptr);
	PlayerState = nullptr;
	ReceiveControllerChangedDelegate.Broadcast(this, std::exchange(Controller, nullptr), nullptr);
}

void APawn::SpawnDefaultController()
{
	if (!Controller && !IsNetMode(NM_Client) && AIControllerClass)
	{
		GetWorld()->SpawnActor<AController>(AIControllerClass)->Possess(this);
	}
}

void APawn::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	if (AutoPossessAI == EAutoPossessAI::PlacedInWorldOrSpawned ||
		AutoPossessAI == (IsNetStartupActor() ? EAutoPossessAI::PlacedInWorld : EAutoPossessAI::Spawned))
	{
		SpawnDefaultController();
	}
}

void APawn::DetachFromControllerPendingDestroy()
{
	if (AController* Possessor = Controller; Possessor && Possessor->GetPawn() == this)
	{
		Possessor->UnPossess();
		if (!Possessor->IsPlayerController())
		{
			Possessor->Destroy();
		}
	}
}

void APawn::Destroyed()
{
	DetachFromControllerPendingDestroy();
	Super::Destroyed();
}

AController::AController(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bOnlyRelevantToOwner = true;
	RootComponent = CreateDefaultSubobject<USceneComponent>("TransformComponent0");
}

void AController::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AController, PlayerState);
	DOREPLIFETIME(AController, Pawn);
}

void AController::Possess(APawn* InPawn)
{
	UnPossess();
	if (InPawn->Controller)
	{
		InPawn->Controller->UnPossess();
	}
	Pawn = InPawn;
	InPawn->PossessedBy(this);
}

void AController::UnPossess()
{
	if (APawn* Released = std::exchange(Pawn, nullptr))
	{
		SetActorLocation(Released->GetActorLocation());
		Released->UnPossessed();
	}
}

bool AController::IsPlayerController() const
{
	return IsA<APlayerController>();
}

AActor* AController::GetViewTarget() const
{
	return IsValid(Pawn) ? static_cast<AActor*>(Pawn) : const_cast<AController*>(this);
}

void AController::GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const
{
	Location = GetViewTarget()->GetActorLocation();
	Rotation = ControlRotation;
}

APlayerController::APlayerController(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bReplicates = true;
	NetPriority = 3;
}

void APlayerController::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(APlayerController, StandInViewTarget);
}

AActor* APlayerController::GetViewTarget() const
{
	return IsValid(StandInViewTarget) ? StandInViewTarget.Get() : Super::GetViewTarget();
}

void APlayerController::GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const
{
	if (PlayerCameraManager && PlayerCameraManager->bStandInHasView)
	{
		Location = PlayerCameraManager->GetCameraLocation();
		Rotation = PlayerCameraManager->GetCameraRotation();
	}
	else
	{
		Super::GetPlayerViewPoint(Location, Rotation);
	}
}

void APlayerController::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	FActorSpawnParameters Parameters;
	Parameters.Owner = this;
	PlayerCameraManager = GetWorld()->SpawnActor<APlayerCameraManager>(Parameters);
	if (const AGameModeBase* GameMode = GetWorld()->GetAuthGameMode())
	{
		PlayerState = GetWorld()->SpawnActor<APlayerState>(GameMode->PlayerStateClass, Parameters);
	}
}

void APlayerController::Destroyed()
{
	if (AGameModeBase* GameMode = GetWorld()->GetAuthGameMode())
	{
		GameMode->Logout(this);
	}
	for (AActor* Belonging : std::initializer_list<AActor*>{GetPawn(), PlayerState, PlayerCameraManager})
	{
		if (IsValid(Belonging))
		{
			Belonging->Destroy();
		}
	}
	Super::Destroyed();
}

void APlayerCameraManager::UpdateCamera(float DeltaTime)
{
	static_cast<APlayerController*>(GetOwner())->AController::GetPlayerViewPoint(StandInLocation, StandInRotation);
	bStandInHasView = true;
}

APlayerState::APlayerState(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bReplicates = true;
	bAlwaysRelevant = true;
	SetNetUpdateFrequency(1);
}

APawn* APlayerState::GetPawn() const
{
	const AController* Controller = Cast<AController>(GetOwner());
	return Controller ? Controller->GetPawn() : nullptr;
}

AGameStateBase::AGameStateBase(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bReplicates = true;
	bAlwaysRelevant = true;
	NetPriority = 10;
}

void AGameStateBase::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AGameStateBase, bReplicatedHasBegunPlay);
	DOREPLIFETIME(AGameStateBase, ReplicatedWorldTimeSecondsDouble);
}

void AGameStateBase::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	GetWorld()->SetGameState(this);
	if (HasAuthority())
	{
		UpdateServerTimeSeconds();
		GetWorldTimerManager().SetTimer(TimerHandle_UpdateServerTimeSeconds, this, &AGameStateBase::UpdateServerTimeSeconds, 0.1f, true);
	}
}

double AGameStateBase::GetServerWorldTimeSeconds() const
{
	return GetWorld()->GetTimeSeconds() + ServerWorldTimeSecondsDelta;
}

void AGameStateBase::UpdateServerTimeSeconds()
{
	ReplicatedWorldTimeSecondsDouble = GetWorld()->GetTimeSeconds();
}

void AGameStateBase::OnRep_ReplicatedWorldTimeSecondsDouble()
{
	ServerWorldTimeSecondsDelta = float(ReplicatedWorldTimeSecondsDouble - GetWorld()->GetTimeSeconds());
}

void AGameStateBase::HandleBeginPlay()
{
	bReplicatedHasBegunPlay = true;
	OnRep_ReplicatedHasBegunPlay();
}

void AGameStateBase::OnRep_ReplicatedHasBegunPlay()
{
	GetWorld()->GetWorldSettings()->NotifyBeginPlay();
}

AGameModeBase::AGameModeBase(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
	, GameStateClass(AGameStateBase::StaticClass())
	, PlayerControllerClass(APlayerController::StaticClass())
	, PlayerStateClass(APlayerState::StaticClass())
	, DefaultPawnClass(ACharacter::StaticClass())
{
}

void AGameModeBase::PreInitializeComponents()
{
	Super::PreInitializeComponents();
	GameState = GetWorld()->SpawnActor<AGameStateBase>(GameStateClass);
}

void AGameModeBase::StartPlay()
{
	GameState->HandleBeginPlay();
}

void AWorldSettings::NotifyBeginPlay()
{
	UWorld* World = GetWorld();
	// Actors that are spawned meanwhile wait for the next round.
	for (int32 Before = INDEX_NONE; !World->bBegunPlay; World->bBegunPlay = Before == World->PersistentLevel->Actors.Num())
	{
		Before = World->PersistentLevel->Actors.Num();
		for (AActor* Actor : World->StandInShuffledActors())
		{
			Actor->DispatchBeginPlay();
		}
	}
}

FNetViewer::FNetViewer(UNetConnection* InConnection, float DeltaSeconds)
	: Connection(InConnection)
	, InViewer(InConnection->OwningActor)
	, ViewTarget(InConnection->ViewTarget)
	, ViewLocation(ViewTarget->GetActorLocation())
{
	if (const APlayerController* Controller = InConnection->PlayerController)
	{
		FRotator Rotation;
		Controller->GetPlayerViewPoint(ViewLocation, Rotation);
		ViewDir = Rotation.Vector();
	}
}
