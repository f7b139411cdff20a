#include "GameFramework/Actor.h"

#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "Net/UnrealNetwork.h"
#include "StandInInternals.h"
#include "StandInNet.h"
#include "TimerManager.h"

static_assert(sizeof(AActor) >= 1000 && sizeof(AActor) <= 1100);

/** Returns a copy, since game code may add and remove components, in an order that nothing should rely on. */
static TArray<TObjectPtr<UActorComponent>> ShuffledComponents(const AActor& Actor)
{
	TArray<TObjectPtr<UActorComponent>> Components = Actor.OwnedComponents;
	StandInShuffle(Components);
	return Components;
}

static UNetDriver* ServerDriverOf(const AActor& Actor)
{
	UNetDriver* Driver = Actor.GetNetDriver();
	return Driver && Driver->IsServer() ? Driver : nullptr;
}

void AActor::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	DOREPLIFETIME(AActor, Owner);
	DOREPLIFETIME(AActor, bHidden);
	DOREPLIFETIME(AActor, bCanBeDamaged);
	DOREPLIFETIME(AActor, bReplicateMovement);
	// Owners get movement too, in place of the prediction that is not modelled.
	DOREPLIFETIME_CONDITION_NOTIFY(AActor, ReplicatedMovement, COND_None, REPNOTIFY_Always);
}

ULevel* AActor::GetLevel() const
{
	return StandInNetId != 0 ? static_cast<ULevel*>(GetOuter()) : nullptr;
}

UWorld* AActor::GetWorld() const
{
	return GetLevel() ? GetLevel()->OwningWorld.Get() : nullptr;
}

FTimerManager& AActor::GetWorldTimerManager() const
{
	return GetWorld()->GetTimerManager();
}

ENetRole AActor::GetRemoteRole() const
{
	const bool bIsPlayersPawn = IsA<APawn>() && GetNetConnection();
	return !HasAuthority() ? ROLE_Authority : !bReplicates ? ROLE_None : bIsPlayersPawn ? ROLE_AutonomousProxy : ROLE_SimulatedProxy;
}

ENetMode AActor::GetNetMode() const
{
	return GetWorld() ? GetWorld()->GetNetMode() : NM_Standalone;
}

UNetDriver* AActor::GetNetDriver() const
{
	return GetWorld() ? GetWorld()->GetNetDriver() : nullptr;
}

void AActor::SetOwner(AActor* NewOwner)
{
	if (Owner)
	{
		Owner->Children.RemoveSingleSwap(this);
	}
	Owner = NewOwner;
	if (Owner)
	{
		Owner->Children.Add(this);
	}
}

bool AActor::SetActorLocationAndRotation(
	FVector NewLocation, FRotator NewRotation, bool bSweep, FHitResult* OutSweepHitResult, ETeleportType Teleport)
{
	if (RootComponent)
	{
		RootComponent->SetWorldLocationAndRotation(NewLocation, NewRotation, bSweep, OutSweepHitResult, Teleport);
	}
	return RootComponent != nullptr;
}

bool AActor::AttachToActor(AActor* ParentActor, const FAttachmentTransformRules& AttachmentRules, FName SocketName)
{
	if (!RootComponent || !ParentActor || !ParentActor->RootComponent)
	{
		return false;
	}
	RootComponent->SetupAttachment(ParentActor->RootComponent);
	return AttachmentRules.bStandInKeepsWorld || SetActorLocation(GetActorLocation() + ParentActor->GetActorLocation());
}

void AActor::DetachFromActor(const FDetachmentTransformRules& DetachmentRules)
{
	if (RootComponent)
	{
		RootComponent->SetupAttachment(nullptr);
	}
}

AActor* AActor::GetAttachParentActor() const
{
	return RootComponent && RootComponent->AttachParent ? RootComponent->AttachParent->GetOwner() : nullptr;
}

void AActor::GetAttachedActors(TArray<AActor*>& OutActors, bool bResetArray, bool bRecursivelyIncludeAttachedActors) const
{
	bResetArray ? OutActors.Reset() : void();
	TArray<USceneComponent*> Parts;
	GetComponents(Parts);
	for (const USceneComponent* Part : Parts)
	{
		for (const USceneComponent* Child : Part->AttachChildren)
		{
			if (IsValid(Child) && Child->GetOwner() != this && !OutActors.Contains(Child->GetOwner()))
			{
				OutActors.Add(Child->GetOwner());
				bRecursivelyIncludeAttachedActors ? Child->GetOwner()->GetAttachedActors(OutActors, false, true) : void();
			}
		}
	}
}

void AActor::ReregisterAllComponents()
{
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		Component->UnregisterComponent();
	}
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		Component->RegisterComponent();
	}
}

void AActor::SetLifeSpan(float InLifespan)
{
	if (HasAuthority() && IsValid(this))
	{
		GetWorldTimerManager().SetTimer(TimerHandle_LifeSpanExpired, this, &AActor::LifeSpanExpired, InLifespan);
	}
}

void AActor::FinishSpawning(const FTransform& Transform)
{
	SetActorLocationAndRotation(Transform.GetLocation(), Transform.Rotator());
	if (GetWorld()->AreActorsInitialized())
	{
		StandInInitialize();
	}
	if (GetWorld()->HasBegunPlay())
	{
		DispatchBeginPlay();
	}
}

void AActor::StandInInitialize()
{
	if (bActorInitialized || !IsValid(this))
	{
		return;
	}
	PreInitializeComponents();
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		if (Component->IsRegistered())
		{
			Component->StandInInitialize();
		}
	}
	PostInitializeComponents();
	ensureMsgf(bActorInitialized, TEXT("%s did not call Super::PostInitializeComponents"), *GetName());
}

void AActor::DispatchBeginPlay(bool bFromLevelStreaming)
{
	if (bStandInHasBegunPlay || bStandInIsBeginningPlay || !bActorInitialized || !IsValid(this))
	{
		return;
	}
	bStandInIsBeginningPlay = true;
	BeginPlay();
	bStandInIsBeginningPlay = false;
	ensureMsgf(bStandInHasBegunPlay, TEXT("%s did not call Super::BeginPlay"), *GetName());
	if (bStandInDestroyAfterBeginPlay)
	{
		Destroy(true);
	}
}

void AActor::BeginPlay()
{
	PrimaryActorTick.StandInActor = this;
	GetWorld()->StandInAddTick(PrimaryActorTick);
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		Component->StandInBeginPlay();
	}
	bStandInHasBegunPlay = true;
}

void AActor::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	bStandInHasBegunPlay = false;
	OnEndPlay.Broadcast(this, EndPlayReason);
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		Component->StandInEndPlay(EndPlayReason);
	}
}

void AActor::StandInEndPlay(EEndPlayReason::Type Reason)
{
	if (bStandInHasBegunPlay)
	{
		EndPlay(Reason);
		ensureMsgf(!bStandInHasBegunPlay, TEXT("%s did not call Super::EndPlay"), *GetName());
	}
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		if (Component->bHasBeenInitialized)
		{
			Component->UninitializeComponent();
		}
	}
}

void AActor::StandInUnregister()
{
	GetWorld()->StandInRemoveTick(PrimaryActorTick);
	for (UActorComponent* Component : ShuffledComponents(*this))
	{
		Component->UnregisterComponent();
	}
}

void AActor::Destroyed()
{
	StandInEndPlay(EEndPlayReason::Destroyed);
	OnDestroyed.Broadcast(this);
}

bool AActor::Destroy(bool bNetForce, bool bShouldModifyLevel)
{
	return GetWorld()->DestroyActor(this, bNetForce);
}

void AActor::SetReplicates(bool bInReplicates)
{
	bReplicates = bInReplicates;
	if (bReplicates && bActorInitialized)
	{
		GetWorld()->AddNetworkActor(this);
	}
}

void AActor::SetNetUpdateFrequency(float Frequency)
{
	NetUpdateFrequency = Frequency;
	if (UNetDriver* Driver = bActorInitialized ? GetNetDriver() : nullptr)
	{
		Driver->GetOnNetUpdateFrequencyChanged().Broadcast(this);
	}
}

void AActor::ForceNetUpdate()
{
	if (UNetDriver* Driver = ServerDriverOf(*this))
	{
		if (NetDormancy > DORM_Awake)
		{
			FlushNetDormancy();
		}
		Driver->ForceNetUpdate(this);
	}
}

void AActor::SetNetDormancy(ENetDormancy NewDormancy)
{
	if (IsNetMode(NM_Client))
	{
		return;
	}
	const ENetDormancy OldDormancy = std::exchange(NetDormancy, NewDormancy);
	UNetDriver* Driver = ServerDriverOf(*this);
	if (!Driver || !bReplicates)
	{
		return;
	}
	if (OldDormancy != NewDormancy)
	{
		Driver->NotifyActorDormancyChange(this, OldDormancy);
	}
	if (NewDormancy <= DORM_Awake)
	{
		GetWorld()->AddNetworkActor(this);
		Driver->FlushActorDormancy(this);
	}
}

void AActor::FlushNetDormancy()
{
	if (IsNetMode(NM_Client) || NetDormancy <= DORM_Awake || bActorIsBeingDestroyed)
	{
		return;
	}
	const bool bWasInitial = NetDormancy == DORM_Initial;
	if (bWasInitial)
	{
		NetDormancy = DORM_DormantAll;
	}
	if (UNetDriver* Driver = ServerDriverOf(*this); Driver && bReplicates)
	{
		GetWorld()->AddNetworkActor(this);
		Driver->FlushActorDormancy(this, bWasInitial);
	}
}

void AActor::TearOff()
{
	if (UNetDriver* Driver = ServerDriverOf(*this))
	{
		bTearOff = true;
		Driver->NotifyActorTearOff(this);
	}
}

void AActor::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	GatherCurrentMovement();
	DOREPLIFETIME_ACTIVE_OVERRIDE(AActor, ReplicatedMovement, bReplicateMovement);
}

void AActor::GatherCurrentMovement()
{
	if (bReplicateMovement)
	{
		ReplicatedMovement.bRepPhysics = RootComponent && RootComponent->IsSimulatingPhysics();
		ReplicatedMovement.Location = GetActorLocation();
		ReplicatedMovement.Rotation = GetActorRotation();
		ReplicatedMovement.LinearVelocity = GetVelocity();
	}
}

void AActor::CallPreReplication(UNetDriver* NetDriver)
{
	if (NetDriver->StandIn->bSkipsSerialization)
	{
		return;
	}
	IRepChangedPropertyTracker Tracker;
	// A copy comes here only for a replay that its client records.
	HasAuthority() ? PreReplication(Tracker) : GatherCurrentMovement();
	for (int32 Index = 0; Index < OwnedComponents.Num(); ++Index)
	{
		if (OwnedComponents[Index]->GetIsReplicated())
		{
			OwnedComponents[Index]->PreReplication(Tracker);
		}
	}
}

void AActor::OnRep_ReplicatedMovement()
{
	if (!bReplicateMovement)
	{
		return;
	}
	PostNetReceiveVelocity(ReplicatedMovement.LinearVelocity);
	SetActorLocationAndRotation(ReplicatedMovement.Location, ReplicatedMovement.Rotation);
}
