#include "ZombieGameplayComponent.h"

#include "Status/ZombieStatusComponent.h"
#include "World/ZombieWorld.h"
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
	if (ZombieWorld || !HasBegunPlay())
	{
		return;
	}
	ZombieWorld = FZombieWorld::Find(this);
	if (ZombieWorld)
	{
		OnJoinedWorld();
		// If the LOD component begins play later, the world announces it.
		SetZombie(ZombieWorld->Gameplay.FindActiveZombie(GetOwner()));
	}
}

void UZombieGameplayComponent::LeaveWorld()
{
	if (ZombieWorld)
	{
		SetZombie(ZoptHandle_NULL);
		OnLeavingWorld();
		ZombieWorld.Reset();
	}
}

void UZombieGameplayComponent::SetZombie(uint64 NewZombie)
{
	if (!ZombieWorld || Zombie == NewZombie)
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
