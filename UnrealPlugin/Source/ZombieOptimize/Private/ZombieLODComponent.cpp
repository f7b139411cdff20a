#include "ZombieLODComponent.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieHorde.h"
#include "Horde/ZombieLifeTag.h"
#include "Horde/ZombieParking.h"
#include "Status/ZombieStatusComponent.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamSender.h"
#include "Stream/ZombieStreamTag.h"
#include "TimerManager.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieLODComponent)

UZombieLODComponent::UZombieLODComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bAutoActivate = true;
}

int32 UZombieLODComponent::GetRank() const
{
	return Horde ? Horde->GetRank(Handle) : INDEX_NONE;
}

void UZombieLODComponent::SetAttacking(bool bNewAttacking)
{
	if (bAttacking != bNewAttacking)
	{
		bAttacking = bNewAttacking;
		NotifyHorde();
	}
}

void UZombieLODComponent::SetGiant(bool bNewGiant)
{
	bGiant = bNewGiant;
	NotifyHorde();
}

void UZombieLODComponent::SetMelee(bool bNewMelee)
{
	bMelee = bNewMelee;
	NotifyHorde();
}

void UZombieLODComponent::SetMarksChanges(bool bNewMarksChanges)
{
	bMarksChanges = bNewMarksChanges;
	NotifyHorde();
}

void UZombieLODComponent::PinGrade(EZombieOptimizeGrade NewGrade)
{
	PinnedGrade = NewGrade;
	NotifyHorde();
}

void UZombieLODComponent::MarkChanged()
{
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(this); Replicators && Horde)
	{
		Replicators->MarkChanged(*GetOwner());
	}
}

bool UZombieLODComponent::IsMovementStreamed() const
{
	const UZombieStreamTag* Tag = GetOwner() ? GetOwner()->FindComponentByClass<UZombieStreamTag>() : nullptr;
	return Tag && Tag->IsStreamed();
}

void UZombieLODComponent::SetAllowsStreaming(bool bNewAllowsStreaming)
{
	bAllowsStreaming = bNewAllowsStreaming;
	// At once, so that IsMovementStreamed is right on the game's next line.
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (!bAllowsStreaming && Stream && Stream->Sender && IsMovementStreamed())
	{
		Stream->Sender->Release(*GetOwner());
		MarkChanged();
	}
	NotifyHorde();
}

void UZombieLODComponent::SetGameBits(int32 NewBits)
{
	if ((NewBits & ~ZombieBridge::AllGameBits) != 0)
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s keeps its game bits: %d is not from 0 to 15."), *GetNameSafe(GetOwner()), NewBits);
	}
	else if (GameBits != NewBits)
	{
		GameBits = static_cast<uint8>(NewBits);
		ReplicateGameBits();
		NotifyHorde();
	}
}

void UZombieLODComponent::ReplicateGameBits()
{
	if (Horde && GetOwner()->HasAuthority() && UZombieStreamTag::FindOrAdd(*GetOwner()).UpdateGameBits())
	{
		MarkChanged();
	}
}

bool UZombieLODComponent::Park()
{
	AActor& Zombie = *GetOwner();
	const APawn* Pawn = Cast<APawn>(&Zombie);
	const TCHAR* Fault = !Zombie.HasAuthority() ? TEXT("only a server can do that")
		: Zombie.IsNetStartupActor()			? TEXT("it was placed in the level, so every client loads it")
		: Zombie.GetTearOff()					? TEXT("it is torn off")
		: Pawn && Pawn->IsPlayerControlled()	? TEXT("a player controls it")
												: nullptr;
	UE_CLOG(Fault != nullptr, LogZombieOptimize, Warning, TEXT("%s cannot be parked: %s."), *Zombie.GetName(), Fault);
	if (Fault || bIsParked)
	{
		return !Fault;
	}
	UZombieLifeTag::SetParked(Zombie, true);
	Zombie.SetActorHiddenInGame(true);
	SetParked(true);
	// Now that it is relevant to nobody, the call reaches only the clients that have it.
	if (UZombieStatusComponent* Status = Zombie.FindComponentByClass<UZombieStatusComponent>())
	{
		Status->HurryDeath();
	}
	// The timer can be a frame late, in which a zombie that is relevant even when hidden would be sent.
	FZombieParking::LeaveNetDriver(Zombie);
	Parking->Halt(Zombie);
	return true;
}

bool UZombieLODComponent::Unpark(FVector Location, FRotator Rotation)
{
	if (!CanMoveTo(Location, Rotation) || !Park())
	{
		return false;
	}
	AActor& Zombie = *GetOwner();
	// A game may have pushed it, or started it on something, while it was parked.
	Parking->Halt(Zombie);
	// First, so that it overlaps nothing where it was.
	Zombie.SetActorLocationAndRotation(Location, Rotation, false, nullptr, ETeleportType::ResetPhysics);
	GetWorld()->AddNetworkActor(&Zombie);
	UZombieLifeTag::SetParked(Zombie, false);
	Zombie.SetActorHiddenInGame(false);
	SetGameBits(0);
	bAttacking = false;
	SetParked(false);
	if (UCharacterMovementComponent* Movement = Zombie.FindComponentByClass<UCharacterMovementComponent>())
	{
		Movement->SetDefaultMovementMode();
	}
	Teleport(Location, Rotation);
	Activate();
	if (UZombieStatusComponent* Status = Zombie.FindComponentByClass<UZombieStatusComponent>())
	{
		Status->Renew();
	}
	// A handler of its revival may have parked it again.
	if (!bIsParked)
	{
		Parking->RestartLogic();
	}
	return true;
}

bool UZombieLODComponent::CanMoveTo(const FVector& Location, const FRotator& Rotation) const
{
	const TCHAR* Fault = !GetOwner()->HasAuthority()	   ? TEXT("only a server can do that")
		: Location.ContainsNaN() || Rotation.ContainsNaN() ? TEXT("the place is not finite")
														   : nullptr;
	UE_CLOG(Fault != nullptr, LogZombieOptimize, Warning, TEXT("%s cannot be moved: %s."), *GetOwner()->GetName(), Fault);
	return !Fault;
}

bool UZombieLODComponent::Teleport(FVector Location, FRotator Rotation)
{
	if (!CanMoveTo(Location, Rotation))
	{
		return false;
	}
	GetOwner()->SetActorLocationAndRotation(Location, Rotation, false, nullptr, ETeleportType::TeleportPhysics);
	if (UCharacterMovementComponent* Movement = GetOwner()->FindComponentByClass<UCharacterMovementComponent>())
	{
		// The time that it slept was spent elsewhere.
		Movement->GetComponentTickInterval() > 0.0f ? FZombieMovementLOD::DropSleptTime(*Movement) : void();
		Movement->OnTeleported();
	}
	if (Horde)
	{
		Horde->NoteTeleport(Handle, EZombieTeleport::ByGame);
	}
	return true;
}

void UZombieLODComponent::LeaveAsCorpse()
{
	UZombieLifeTag::SetCorpse(*GetOwner(), true);
	BecomeCorpse();
}

void UZombieLODComponent::BecomeCorpse()
{
	bIsCorpse = true;
	Deactivate();
}

void UZombieLODComponent::SetParked(bool bNewParked)
{
	if (bIsParked == bNewParked)
	{
		return;
	}
	if (!Parking)
	{
		Parking = MakePimpl<FZombieParking>();
	}
	bIsParked = bNewParked;
	if (bIsParked)
	{
		StartParkingTimer();
		Parking->StopTicks(*GetOwner());
		Deactivate();
	}
	else
	{
		GetWorld()->GetTimerManager().ClearTimer(ParkingTimer);
		Parking->ResumeTicks();
		NotifyHorde();
	}
	// It does not replicate, and a client may keep its hidden copy for a while.
	GetOwner()->SetActorEnableCollision(!bIsParked);
}

void UZombieLODComponent::FollowServer(bool bIsParkedThere, bool bIsCorpseThere)
{
	SetParked(bIsParkedThere);
	const UZombieStatusComponent* Status = GetOwner()->FindComponentByClass<UZombieStatusComponent>();
	if (!bIsParked)
	{
		bIsCorpseThere || (Status && Status->IsDead()) ? BecomeCorpse() : Activate();
	}
}

void UZombieLODComponent::StartParkingTimer()
{
	constexpr float RetrySeconds = 1.0f;
	if (bIsParked && HasBegunPlay())
	{
		GetWorld()->GetTimerManager().SetTimer(ParkingTimer, this, &ThisClass::FinishParking, RetrySeconds, true, 0.0f);
	}
}

void UZombieLODComponent::FinishParking()
{
	Parking->StopTicks(*GetOwner());
	if (FZombieParking::LeaveNetDriver(*GetOwner()))
	{
		GetWorld()->GetTimerManager().ClearTimer(ParkingTimer);
	}
}

void UZombieLODComponent::Activate(bool bReset)
{
	if (bIsCorpse)
	{
		bIsCorpse = false;
		UZombieLifeTag::SetCorpse(*GetOwner(), false);
	}
	Super::Activate(bReset);
	NotifyHorde();
}

void UZombieLODComponent::Deactivate()
{
	Super::Deactivate();
	bAttacking = false;
	NotifyHorde();
}

void UZombieLODComponent::BeginPlay()
{
	Super::BeginPlay();
	JoinWorld();
}

void UZombieLODComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	LeaveWorld();
	Super::EndPlay(EndPlayReason);
}

void UZombieLODComponent::OnRegister()
{
	// The engine activates a component each time that it registers, which would revive a corpse.
	const bool bActivates = bAutoActivate != 0;
	bAutoActivate = bActivates && !HasBegunPlay();
	Super::OnRegister();
	bAutoActivate = bActivates;
	// Seamless travel moves an actor to another world without ending its play.
	JoinWorld();
}

void UZombieLODComponent::OnUnregister()
{
	LeaveWorld();
	Super::OnUnregister();
}

void UZombieLODComponent::JoinWorld()
{
	if (Horde || !HasBegunPlay())
	{
		return;
	}
	Horde = TZombiePerWorld<FZombieHorde>::Find(this);
	Handle = Horde ? Horde->Add(*this) : ZoptHandle_NULL;
	if (Handle == ZoptHandle_NULL)
	{
		Horde.Reset();
	}
	// A mere re-registration keeps its record. Another world has no such one.
	if (Horde && Horde->Records.All.Find(LeftRecord))
	{
		Horde->SetRecord(*Horde->Find(Handle), LeftRecord);
	}
	if (USceneComponent* Root = Horde && GetOwner()->HasAuthority() ? GetOwner()->GetRootComponent() : nullptr)
	{
		Root->TransformUpdated.AddWeakLambda(this,
			[this](USceneComponent*, EUpdateTransformFlags, ETeleportType Type)
			{
				if (Type != ETeleportType::None && Horde)
				{
					Horde->NoteTeleport(Handle, EZombieTeleport::ByEngine);
				}
			});
	}
	StartParkingTimer();
	if (GameBits != 0)
	{
		ReplicateGameBits();
	}
	NotifyHorde();
}

void UZombieLODComponent::LeaveWorld()
{
	if (Horde)
	{
		if (USceneComponent* Root = GetOwner()->GetRootComponent())
		{
			Root->TransformUpdated.RemoveAll(this);
		}
		const FZombieHordeMember* Member = Horde->Find(Handle);
		LeftRecord = Member ? Member->Record : ZoptHandle_NULL;
		Horde->Remove(Handle);
		Horde.Reset();
		Handle = ZoptHandle_NULL;
	}
}

void UZombieLODComponent::NotifyHorde()
{
	// A copy, because a change event may destroy this component.
	if (const TSharedPtr<FZombieHorde> Joined = Horde)
	{
		Joined->Refresh(Handle);
	}
}
