#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "Net/UnrealNetwork.h"

FAttachmentTransformRules FAttachmentTransformRules::KeepRelativeTransform;
FAttachmentTransformRules FAttachmentTransformRules::KeepWorldTransform = []
{
	FAttachmentTransformRules Rules;
	Rules.bStandInKeepsWorld = true;
	return Rules;
}();
FDetachmentTransformRules FDetachmentTransformRules::KeepWorldTransform;

UActorComponent::UActorComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
	, OwnerPrivate(GetTypedOuter<AActor>())
{
	PrimaryComponentTick.TickGroup = TG_DuringPhysics;
	PrimaryComponentTick.StandInComponent = this;
}

void UActorComponent::PostInitProperties()
{
	Super::PostInitProperties();
	if (OwnerPrivate)
	{
		OwnerPrivate->OwnedComponents.Add(this);
	}
}

UWorld* UActorComponent::GetWorld() const
{
	return Super::GetWorld();
}

ENetRole UActorComponent::GetOwnerRole() const
{
	return OwnerPrivate ? OwnerPrivate->GetLocalRole() : ROLE_None;
}

ENetMode UActorComponent::GetNetMode() const
{
	return OwnerPrivate ? OwnerPrivate->GetNetMode() : NM_Standalone;
}

void UActorComponent::SetComponentTickIntervalAndCooldown(float TickInterval)
{
	PrimaryComponentTick.TickInterval = TickInterval;
	PrimaryComponentTick.StandInCooldownSeconds = TickInterval;
}

void UActorComponent::RegisterComponent()
{
	if (!ensureMsgf(GetWorld(), TEXT("%s has no world"), *GetName()) || std::exchange(bRegistered, true))
	{
		return;
	}
	OnRegister();
	if (OwnerPrivate->IsActorInitialized() && bWantsInitializeComponent && !bHasBeenInitialized)
	{
		InitializeComponent();
	}
	if (OwnerPrivate->HasActorBegunPlay() || OwnerPrivate->IsActorBeginningPlay())
	{
		StandInBeginPlay();
	}
}

void UActorComponent::OnRegister()
{
	if (bAutoActivate && !bIsActive && OwnerPrivate->IsActorInitialized())
	{
		Activate(true);
	}
}

void UActorComponent::UnregisterComponent()
{
	if (std::exchange(bRegistered, false))
	{
		GetWorld()->StandInRemoveTick(PrimaryComponentTick);
		OnUnregister();
	}
}

void UActorComponent::StandInInitialize()
{
	if (bAutoActivate && !bIsActive)
	{
		Activate(true);
	}
	if (bWantsInitializeComponent && !bHasBeenInitialized)
	{
		InitializeComponent();
	}
}

void UActorComponent::StandInBeginPlay()
{
	if (!bRegistered)
	{
		return;
	}
	GetWorld()->StandInAddTick(PrimaryComponentTick);
	if (!bHasBegunPlay)
	{
		BeginPlay();
		ensureMsgf(bHasBegunPlay || !IsValid(this), TEXT("%s did not call Super::BeginPlay"), *GetName());
	}
}

void UActorComponent::StandInEndPlay(EEndPlayReason::Type Reason)
{
	if (bHasBegunPlay)
	{
		EndPlay(Reason);
		ensureMsgf(!bHasBegunPlay, TEXT("%s did not call Super::EndPlay"), *GetName());
	}
}

void UActorComponent::DestroyComponent(bool bPromoteChildren)
{
	StandInEndPlay(EEndPlayReason::Destroyed);
	if (bHasBeenInitialized)
	{
		UninitializeComponent();
	}
	UnregisterComponent();
	if (OwnerPrivate)
	{
		OwnerPrivate->OwnedComponents.Remove(this);
		if (OwnerPrivate->RootComponent.Get() == this)
		{
			OwnerPrivate->RootComponent = nullptr;
		}
	}
	MarkAsGarbage();
}

void USceneComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(USceneComponent, bVisible);
}

void USceneComponent::SetWorldLocationAndRotation(
	FVector NewLocation, FRotator NewRotation, bool bSweep, FHitResult* OutSweepHitResult, ETeleportType Teleport)
{
	if (NewLocation == StandInLocation && NewRotation == StandInRotation)
	{
		return;
	}
	const FVector Step = NewLocation - StandInLocation;
	StandInLocation = Bounds.Origin = NewLocation;
	StandInRotation = NewRotation;
	OnUpdateTransform(EUpdateTransformFlags::None, Teleport);
	if (IsRegistered())
	{
		TransformUpdated.Broadcast(this, EUpdateTransformFlags::None, Teleport);
	}
	for (USceneComponent* Child : AttachChildren)
	{
		if (IsValid(Child))
		{
			Child->SetWorldLocationAndRotation(Child->StandInLocation + Step, NewRotation, false, nullptr, Teleport);
		}
	}
}

void USceneComponent::SetupAttachment(USceneComponent* InParent, FName InSocketName)
{
	if (AttachParent)
	{
		AttachParent->AttachChildren.Remove(this);
	}
	AttachParent = InParent;
	if (InParent)
	{
		InParent->AttachChildren.Add(this);
	}
}

void USceneComponent::SetVisibility(bool bNewVisibility, bool bPropagateToChildren)
{
	bVisible = bNewVisibility;
	for (USceneComponent* Child : AttachChildren)
	{
		if (Child && bPropagateToChildren)
		{
			Child->SetVisibility(bNewVisibility, true);
		}
	}
}

void USceneComponent::SetHiddenInGame(bool NewHidden, bool bPropagateToChildren)
{
	bHiddenInGame = NewHidden;
	for (USceneComponent* Child : AttachChildren)
	{
		if (Child && bPropagateToChildren)
		{
			Child->SetHiddenInGame(NewHidden, true);
		}
	}
}
