#include "Status/ZombieStatusComponent.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Gameplay/Queries/ZombieQueries.h"
#include "Net/Core/PushModel/PushModel.h"
#include "Net/UnrealNetwork.h"
#include "TimerManager.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieStatusComponent)

UZombieStatusComponent::UZombieStatusComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieStatusComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	// Without push model, the server compares even what it sends to nobody.
	FDoRepLifetimeParams Params;
	Params.bIsPushBased = true;
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, bDead, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, DeathInfo, Params);
	Params.Condition = COND_OwnerOnly;
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, Health, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, StatusTags, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, Equipment, Params);
}

void UZombieStatusComponent::BeginPlay()
{
	Super::BeginPlay();
	if (bDead)
	{
		ApplyDeathToLOD();
		// The actor's Begin Play event, where games bind, comes after this.
		GetWorld()->GetTimerManager().SetTimerForNextTick(this, &ThisClass::AnnounceDeath);
	}
}

TArray<UObject*> UZombieStatusComponent::GetEquipment() const
{
	TArray<UObject*> Items;
	for (UObject* Item : Equipment)
	{
		Items.Add(Item);
	}
	return Items;
}

void UZombieStatusComponent::SetHealth(float NewHealth)
{
	if (CanChange() && Health != NewHealth)
	{
		PrepareStatusChange();
		Health = NewHealth;
		MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, Health, this);
		OnRep_Status();
	}
}

void UZombieStatusComponent::SetStatusTags(const FGameplayTagContainer& NewStatusTags)
{
	if (CanChange() && StatusTags != NewStatusTags)
	{
		PrepareStatusChange();
		StatusTags = NewStatusTags;
		MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, StatusTags, this);
		OnRep_Status();
	}
}

void UZombieStatusComponent::SetEquipment(const TArray<UObject*>& NewEquipment)
{
	if (CanChange() && GetEquipment() != NewEquipment)
	{
		PrepareStatusChange();
		Equipment.Reset();
		for (UObject* Item : NewEquipment)
		{
			Equipment.Add(Item);
		}
		MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, Equipment, this);
		OnRep_Status();
	}
}

void UZombieStatusComponent::SetDead(bool bNewDead)
{
	ChangeDeath(bNewDead, FZombieDeathInfo());
}

void UZombieStatusComponent::Kill(const FZombieDeathInfo& Info)
{
	ChangeDeath(true, Info);
}

void UZombieStatusComponent::ChangeDeath(bool bNewDead, const FZombieDeathInfo& Info)
{
	if (!CanChange() || bDead == bNewDead)
	{
		return;
	}
	// This also wakes a dormant actor, which must come before the change.
	GetOwner()->ForceNetUpdate();
	bDead = bNewDead;
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, bDead, this);
	DeathInfo = Info;
	// Only a unit vector survives the trip.
	DeathInfo.Direction = Info.Direction.GetSafeNormal();
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, DeathInfo, this);
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this); Queries && bDead)
	{
		Queries->Forget(*GetOwner());
	}
	OnRep_Dead();
}

bool UZombieStatusComponent::HasStatusReceivers() const
{
	return GetOwner()->GetNetConnection() != nullptr;
}

void UZombieStatusComponent::OnRep_Status()
{
	OnStatusChanged.Broadcast();
}

void UZombieStatusComponent::OnRep_Dead()
{
	ApplyDeathToLOD();
	AnnounceDeath();
}

void UZombieStatusComponent::ApplyDeathToLOD() const
{
	if (UZombieLODComponent* LOD = GetOwner()->FindComponentByClass<UZombieLODComponent>())
	{
		bDead ? LOD->Deactivate() : LOD->Activate();
	}
}

void UZombieStatusComponent::AnnounceDeath()
{
	if (HasBegunPlay() && bIsAnnouncedDead != bDead)
	{
		bIsAnnouncedDead = bDead;
		OnDeathChanged.Broadcast(bDead);
	}
}

bool UZombieStatusComponent::CanChange() const
{
	const bool bHasAuthority = GetOwner() && GetOwner()->HasAuthority();
	UE_CLOG(!bHasAuthority, LogZombieOptimize, Warning, TEXT("Only the server can change the status of %s."), *GetNameSafe(GetOwner()));
	return bHasAuthority;
}

void UZombieStatusComponent::PrepareStatusChange()
{
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(this);
		Replicators && HasStatusReceivers())
	{
		Replicators->MarkChanged(*GetOwner());
	}
}

void UZombiePlayerStatusComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	// Named through this class, because the members are protected.
	RESET_REPLIFETIME_CONDITION(UZombiePlayerStatusComponent, Health, COND_None);
	RESET_REPLIFETIME_CONDITION(UZombiePlayerStatusComponent, StatusTags, COND_None);
	RESET_REPLIFETIME_CONDITION(UZombiePlayerStatusComponent, Equipment, COND_None);
}
