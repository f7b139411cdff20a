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
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, DeathChanges, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, DeathInfo, Params);
	Params.Condition = COND_OwnerOnly;
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, Health, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, StatusTags, Params);
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieStatusComponent, Equipment, Params);
}

void UZombieStatusComponent::BeginPlay()
{
	Super::BeginPlay();
	FirstHealth = Health;
	FirstStatusTags = StatusTags;
	// Its earlier lives are no news.
	AnnouncedChanges = static_cast<uint8>(DeathChanges - (IsDead() ? 1 : 0));
	if (IsDead())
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
	if (!CanChange() || IsDead() == bNewDead)
	{
		return;
	}
	HurryDeath();
	bHasHurriedDeath = false;
	// This also wakes a dormant actor, which must come before the change.
	GetOwner()->ForceNetUpdate();
	++DeathChanges;
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, DeathChanges, this);
	DeathInfo = Info;
	// Only a unit vector survives the trip.
	DeathInfo.Direction = Info.Direction.GetSafeNormal();
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieStatusComponent, DeathInfo, this);
	if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(this); Queries && bNewDead)
	{
		Queries->Forget(*GetOwner());
	}
	OnRep_Dead();
}

void UZombieStatusComponent::HurryDeath()
{
	if (IsDead() && !bHasHurriedDeath && FZombieReplicators::MayBeOnClients(*GetOwner()))
	{
		bHasHurriedDeath = true;
		MulticastDeath(DeathChanges, DeathInfo);
	}
}

void UZombieStatusComponent::MulticastDeath_Implementation(uint8 Change, const FZombieDeathInfo& Info)
{
	if (!GetOwner()->HasAuthority())
	{
		AnnounceUpTo(Change, Info);
	}
}

void UZombieStatusComponent::Renew()
{
	if (HasBegunPlay())
	{
		SetHealth(FirstHealth);
		SetStatusTags(FirstStatusTags);
	}
	SetDead(false);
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
		IsDead() ? LOD->BecomeCorpse() : LOD->Activate();
	}
}

void UZombieStatusComponent::AnnounceDeath()
{
	AnnounceUpTo(DeathChanges, DeathInfo);
}

void UZombieStatusComponent::AnnounceUpTo(uint8 Change, const FZombieDeathInfo& Info)
{
	while (HasBegunPlay() && static_cast<int8>(Change - AnnouncedChanges) > 0)
	{
		// After a death and a revival it is as it was, and a client must still hear of both.
		const bool bIsAsItWas = (Change - AnnouncedChanges) % 2 == 0;
		AnnouncedChanges = static_cast<uint8>(Change - (bIsAsItWas && !GetOwner()->HasAuthority() ? 1 : 0));
		if (AnnouncedChanges != DeathChanges)
		{
			// Handlers read the state that they are told of.
			const TGuardValue<uint8> ShownChanges(DeathChanges, AnnouncedChanges);
			const TGuardValue<FZombieDeathInfo> ShownInfo(DeathInfo, IsDead() ? Info : FZombieDeathInfo());
			OnDeathChanged.Broadcast(IsDead());
		}
		else if (!bIsAsItWas)
		{
			OnDeathChanged.Broadcast(IsDead());
		}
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
