#include "Horde/ZombieLifeTag.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Horde/ZombieHorde.h"
#include "Net/UnrealNetwork.h"
#include "TimerManager.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieLifeTag)

UZombieLifeTag::UZombieLifeTag(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieLifeTag::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UZombieLifeTag, Teleports);
	DOREPLIFETIME(UZombieLifeTag, bIsParked);
	DOREPLIFETIME(UZombieLifeTag, bIsCorpse);
}

UZombieLifeTag* UZombieLifeTag::Edit(AActor& Zombie, bool bIsNeeded)
{
	UZombieLifeTag* Tag = Zombie.FindComponentByClass<UZombieLifeTag>();
	if ((!Tag && !bIsNeeded) || Zombie.IsNetMode(NM_Client) || Zombie.IsActorBeingDestroyed())
	{
		return nullptr;
	}
	// A dormant actor must be woken before the change.
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(&Zombie))
	{
		Replicators->MarkChanged(Zombie);
	}
	if (!Tag)
	{
		Tag = NewObject<UZombieLifeTag>(&Zombie, NAME_None, RF_Transient);
		Tag->RegisterComponent();
	}
	return Tag;
}

void UZombieLifeTag::CountTeleport(AActor& Zombie)
{
	if (UZombieLifeTag* Tag = Edit(Zombie, FZombieReplicators::MayBeOnClients(Zombie)))
	{
		++Tag->Teleports;
	}
}

void UZombieLifeTag::SetParked(AActor& Zombie, bool bNewParked)
{
	// Even if no client has it yet: other graphs send hidden actors, and only the tag takes a copy's collision away.
	UZombieLifeTag* Tag = Edit(Zombie, bNewParked);
	if (!Tag)
	{
		return;
	}
	Tag->bIsParked = bNewParked;
	const bool bIsNew = Zombie.CreationTime == static_cast<float>(Zombie.GetWorld()->GetTimeSeconds());
	// Once it is relevant to nobody, no channel would open to tell the clients on which it is dormant.
	const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(&Zombie);
	if (bNewParked && Zombie.NetDormancy > DORM_Awake && !bIsNew && !(Replicators && Replicators->Schedules(Zombie)))
	{
		Tag->MulticastOpenChannels();
	}
}

void UZombieLifeTag::MulticastOpenChannels_Implementation() {}

void UZombieLifeTag::SetCorpse(AActor& Zombie, bool bNewCorpse)
{
	if (UZombieLifeTag* Tag = Edit(Zombie, bNewCorpse))
	{
		Tag->bIsCorpse = bNewCorpse;
	}
}

void UZombieLifeTag::BeginPlay()
{
	Super::BeginPlay();
	// A game may add the LOD component on each machine, as late as its own BeginPlay.
	if (!GetOwner()->HasAuthority() && (bIsParked || bIsCorpse))
	{
		GetOwner()->GetWorldTimerManager().SetTimerForNextTick(this, &ThisClass::OnRep_Stage);
	}
}

void UZombieLifeTag::OnRep_Teleports()
{
	if (const TSharedPtr<FZombieHorde> Horde = TZombiePerWorld<FZombieHorde>::Find(this))
	{
		if (FZombieHordeMember* Member = Horde->Find(GetOwner()))
		{
			Member->Extrapolator.NoteTeleport();
		}
	}
}

void UZombieLifeTag::OnRep_Stage()
{
	if (UZombieLODComponent* LOD = GetOwner()->FindComponentByClass<UZombieLODComponent>())
	{
		LOD->FollowServer(bIsParked, bIsCorpse);
	}
}
