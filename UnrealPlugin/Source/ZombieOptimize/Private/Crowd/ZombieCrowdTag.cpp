#include "Crowd/ZombieCrowdTag.h"

#include "Crowd/ZombieCrowdClaims.h"
#include "Crowd/ZombieCrowdPool.h"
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
	// Travel can take the actor along, but not its record.
	if (GetOwner() && GetOwner()->HasAuthority())
	{
		Claim = FZombieCrowdClaim();
	}
	Super::OnUnregister();
}

void UZombieCrowdTag::Follow(bool bIsOverruled)
{
	AActor& Actor = *GetOwner();
	// Until it has begun play, the game may still add a component of its own.
	const bool bIsInPlay = Actor.HasActorBegunPlay() && !FZombieCrowdPool::FindOrAddLOD(Actor).IsParked();
	// One with no claim has mostly been parked, and then the server has hidden it too.
	if (bIsOverruled || (bHasHiddenActor && (Claim.Record != 0 || bIsInPlay)))
	{
		Actor.SetActorHiddenInGame(bIsOverruled);
		bHasHiddenActor = bIsOverruled;
	}
	bHasHiddenActor = bHasHiddenActor && (bIsOverruled || !Actor.HasActorBegunPlay());

	const bool bIsReused = Claim.Serial != FollowedSerial.Get(Claim.Serial);
	FollowedSerial = Claim.Serial;
	UZombieStreamTag* StreamTag = Claim.Record != 0 && !bIsOverruled ? Actor.FindComponentByClass<UZombieStreamTag>() : nullptr;
	if (StreamTag && StreamTag->IsStreamed())
	{
		StreamTag->KeepWatching();
		// A copy that lingers may have been reused out of range, where the stream would never move it from its old place.
		if (bIsReused)
		{
			Actor.SetActorLocation(Claim.Location, false, nullptr, ETeleportType::ResetPhysics);
		}
	}
}
