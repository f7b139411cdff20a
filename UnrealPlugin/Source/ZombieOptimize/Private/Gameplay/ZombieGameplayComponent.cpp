#include "ZombieGameplayComponent.h"

#include "Horde/ZombieHorde.h"
#include "Status/ZombieStatusComponent.h"
#include "World/ZombiePerWorld.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieGameplayComponent)

void UZombieGameplayComponent::BeginPlay()
{
	Super::BeginPlay();
	AActor* Actor = GetOwner();
	if (bNeedsZombie && !Actor->FindComponentByClass<UZombieLODComponent>())
	{
		const UZombieStatusComponent* Status = Actor->FindComponentByClass<UZombieStatusComponent>();
		UZombieLODComponent* Added = NewObject<UZombieLODComponent>(Actor, NAME_None, RF_Transient);
		Added->bAutoActivate = !Status || !Status->IsDead();
		Added->bIsCorpse = !Added->bAutoActivate;
		Added->RegisterComponent();
	}
	JoinWorld();
}

void UZombieGameplayComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	LeaveWorld();
	Super::EndPlay(EndPlayReason);
}

void UZombieGameplayComponent::OnRegister()
{
	Super::OnRegister();
	// Seamless travel moves an actor to another world without ending its play.
	JoinWorld();
}

void UZombieGameplayComponent::OnUnregister()
{
	LeaveWorld();
	Super::OnUnregister();
}

void UZombieGameplayComponent::JoinWorld()
{
	if (Horde || !HasBegunPlay())
	{
		return;
	}
	Horde = TZombiePerWorld<FZombieHorde>::Find(this);
	if (Horde)
	{
		OnJoinedWorld();
		// If the LOD component begins play later, the world announces it.
		SetZombie(Horde->FindManaged(GetOwner()));
	}
}

void UZombieGameplayComponent::LeaveWorld()
{
	if (Horde)
	{
		SetZombie(ZoptHandle_NULL);
		OnLeavingWorld();
		Horde.Reset();
	}
}

void UZombieGameplayComponent::SetZombie(uint64 NewZombie)
{
	if (!Horde || Zombie == NewZombie)
	{
		return;
	}
	if (Zombie != ZoptHandle_NULL)
	{
		OnZombieDeactivating();
	}
	Zombie = NewZombie;
	if (Zombie != ZoptHandle_NULL)
	{
		OnZombieActivated();
	}
}
