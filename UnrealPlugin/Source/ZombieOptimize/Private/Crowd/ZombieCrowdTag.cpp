#include "Crowd/ZombieCrowdTag.h"

#include "Crowd/ZombieCrowdClaims.h"
#include "Crowd/ZombieCrowdPool.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Net/UnrealNetwork.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"
#include "ZombieLODComponent.h"

UZombieCrowdTag::UZombieCrowdTag(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieCrowdTag::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UZombieCrowdTag, Claim);
}

void UZombieCrowdTag::SetClaim(AActor& Actor, const FZombieCrowdClaim& NewClaim)
{
	// A dormant actor must be woken before the change.
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(&Actor))
	{
		Replicators->MarkChanged(Actor);
	}
	UZombieCrowdTag* Tag = Actor.FindComponentByClass<UZombieCrowdTag>();
	if (!Tag)
	{
		Tag = NewObject<UZombieCrowdTag>(&Actor, NAME_None, RF_Transient);
		Tag->RegisterComponent();
	}
	Tag->Claim = NewClaim;
}

void UZombieCrowdTag::OnRegister()
{
	Super::OnRegister();
	// Travel can take the actor along, but not its record. A client takes every copy along until it hears otherwise.
	if (RegisteredWorld != TObjectKey<UWorld>() && RegisteredWorld != TObjectKey<UWorld>(GetWorld()))
	{
		ForeignRecord = Claim.Record;
		Claim = GetOwner()->HasAuthority() ? FZombieCrowdClaim() : Claim;
	}
	RegisteredWorld = GetWorld();
	Claims = TZombiePerWorld<FZombieCrowdClaims>::Find(this);
	if (Claims)
	{
		Claims->Add(*this);
	}
}

void UZombieCrowdTag::OnUnregister()
{
	if (Claims)
	{
		Claims->Remove(*this);
		Claims.Reset();
	}
	Super::OnUnregister();
}

void UZombieCrowdTag::SetAside(bool bIsOverruled)
{
	AActor& Actor = *GetOwner();
	// Until it has begun play, the game may still add a component of its own.
	const bool bIsParked = Actor.HasActorBegunPlay() && FZombieCrowdPool::FindOrAddLOD(Actor).IsParked();
	if (bIsOverruled)
	{
		bHasHiddenActor = bHasHiddenActor || !Actor.IsHidden();
		bHasStoppedCollision = bHasStoppedCollision || Actor.GetActorEnableCollision();
		Actor.SetActorHiddenInGame(true);
		Actor.SetActorEnableCollision(false);
		return;
	}
	// One with no claim has mostly been parked, and then the server has hidden it too.
	if (bHasHiddenActor && (Claim.Record != 0 || Actor.HasActorBegunPlay()))
	{
		bHasHiddenActor = false;
		Actor.SetActorHiddenInGame(bIsParked && Actor.IsHidden());
	}
	if (bHasStoppedCollision)
	{
		bHasStoppedCollision = false;
		Actor.SetActorEnableCollision(!bIsParked);
	}
}

void UZombieCrowdTag::Follow(bool bIsOverruled)
{
	SetAside(bIsOverruled);
	UZombieStreamTag* StreamTag = Claim.Record != 0 && !bIsOverruled ? GetOwner()->FindComponentByClass<UZombieStreamTag>() : nullptr;
	if (StreamTag && StreamTag->IsStreamed())
	{
		StreamTag->KeepWatching();
	}
}
