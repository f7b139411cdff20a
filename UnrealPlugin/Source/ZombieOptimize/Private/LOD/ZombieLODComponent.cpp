#include "ZombieLODComponent.h"

#include "GameFramework/Actor.h"
#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieLODComponent)

UZombieLODComponent::UZombieLODComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bAutoActivate = true;
}

int32 UZombieLODComponent::GetRank() const
{
	return ZombieWorld ? ZombieWorld->Horde.GetRank(Handle) : INDEX_NONE;
}

void UZombieLODComponent::SetAttacking(bool bNewAttacking)
{
	if (bAttacking != bNewAttacking)
	{
		bAttacking = bNewAttacking;
		NotifyWorld();
	}
}

void UZombieLODComponent::SetGiant(bool bNewGiant)
{
	bGiant = bNewGiant;
	NotifyWorld();
}

void UZombieLODComponent::SetMelee(bool bNewMelee)
{
	bMelee = bNewMelee;
	NotifyWorld();
}

void UZombieLODComponent::SetMarksChanges(bool bNewMarksChanges)
{
	bMarksChanges = bNewMarksChanges;
	NotifyWorld();
}

void UZombieLODComponent::PinGrade(EZombieOptimizeGrade NewGrade)
{
	PinnedGrade = NewGrade;
	NotifyWorld();
}

void UZombieLODComponent::MarkChanged()
{
	if (ZombieWorld)
	{
		ZombieWorld->MarkChanged(*GetOwner());
	}
}

void UZombieLODComponent::Activate(bool bReset)
{
	Super::Activate(bReset);
	NotifyWorld();
}

void UZombieLODComponent::Deactivate()
{
	Super::Deactivate();
	bAttacking = false;
	NotifyWorld();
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
	Super::OnRegister();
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
	if (ZombieWorld || !HasBegunPlay())
	{
		return;
	}
	ZombieWorld = FZombieWorld::Find(this);
	Handle = ZombieWorld ? ZombieWorld->Horde.Add(*this) : ZoptHandle_NULL;
	if (Handle == ZoptHandle_NULL)
	{
		ZombieWorld.Reset();
	}
	if (GameBits != 0)
	{
		ReplicateGameBits();
	}
	NotifyWorld();
}

void UZombieLODComponent::LeaveWorld()
{
	if (ZombieWorld)
	{
		ZombieWorld->Horde.Remove(Handle);
		ZombieWorld.Reset();
		Handle = ZoptHandle_NULL;
	}
}

void UZombieLODComponent::NotifyWorld()
{
	// A copy, because a change event may destroy this component.
	if (const TSharedPtr<FZombieWorld> Joined = ZombieWorld)
	{
		Joined->Horde.Refresh(Handle);
	}
}
