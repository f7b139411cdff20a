#include "ZombieLODComponent.h"

#include "Bridge/ZombieConversions.h"
#include "GameFramework/Actor.h"
#include "Horde/ZombieHorde.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamSender.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieLODComponent)

UZombieLODComponent::UZombieLODComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bAutoActivate = true;
}

int32 UZombieLODComponent::GetRank() const
{
	return Horde ? Horde->GetRank(Handle) : INDEX_NONE;
}

void UZombieLODComponent::SetAttacking(bool bNewAttacking)
{
	if (bAttacking != bNewAttacking)
	{
		bAttacking = bNewAttacking;
		NotifyHorde();
	}
}

void UZombieLODComponent::SetGiant(bool bNewGiant)
{
	bGiant = bNewGiant;
	NotifyHorde();
}

void UZombieLODComponent::SetMelee(bool bNewMelee)
{
	bMelee = bNewMelee;
	NotifyHorde();
}

void UZombieLODComponent::SetMarksChanges(bool bNewMarksChanges)
{
	bMarksChanges = bNewMarksChanges;
	NotifyHorde();
}

void UZombieLODComponent::PinGrade(EZombieOptimizeGrade NewGrade)
{
	PinnedGrade = NewGrade;
	NotifyHorde();
}

void UZombieLODComponent::MarkChanged()
{
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(this); Replicators && Horde)
	{
		Replicators->MarkChanged(*GetOwner());
	}
}

bool UZombieLODComponent::IsMovementStreamed() const
{
	const UZombieStreamTag* Tag = GetOwner() ? GetOwner()->FindComponentByClass<UZombieStreamTag>() : nullptr;
	return Tag && Tag->IsStreamed();
}

void UZombieLODComponent::SetAllowsStreaming(bool bNewAllowsStreaming)
{
	bAllowsStreaming = bNewAllowsStreaming;
	// At once, so that the game's next line can change the actor's movement replication for good.
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (!bAllowsStreaming && Stream && Stream->Sender && IsMovementStreamed())
	{
		Stream->Sender->Release(*GetOwner());
		MarkChanged();
	}
	NotifyHorde();
}

void UZombieLODComponent::SetGameBits(int32 NewBits)
{
	if ((NewBits & ~ZombieBridge::AllGameBits) != 0)
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s keeps its game bits: %d is not from 0 to 15."), *GetNameSafe(GetOwner()), NewBits);
	}
	else if (GameBits != NewBits)
	{
		GameBits = static_cast<uint8>(NewBits);
		ReplicateGameBits();
		NotifyHorde();
	}
}

void UZombieLODComponent::ReplicateGameBits()
{
	if (Horde && GetOwner()->HasAuthority() && UZombieStreamTag::FindOrAdd(*GetOwner()).UpdateGameBits())
	{
		MarkChanged();
	}
}

void UZombieLODComponent::Activate(bool bReset)
{
	Super::Activate(bReset);
	NotifyHorde();
}

void UZombieLODComponent::Deactivate()
{
	Super::Deactivate();
	bAttacking = false;
	NotifyHorde();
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
	if (Horde || !HasBegunPlay())
	{
		return;
	}
	Horde = TZombiePerWorld<FZombieHorde>::Find(this);
	Handle = Horde ? Horde->Add(*this) : ZoptHandle_NULL;
	if (Handle == ZoptHandle_NULL)
	{
		Horde.Reset();
	}
	if (GameBits != 0)
	{
		ReplicateGameBits();
	}
	NotifyHorde();
}

void UZombieLODComponent::LeaveWorld()
{
	if (Horde)
	{
		Horde->Remove(Handle);
		Horde.Reset();
		Handle = ZoptHandle_NULL;
	}
}

void UZombieLODComponent::NotifyHorde()
{
	// A copy, because a change event may destroy this component.
	if (const TSharedPtr<FZombieHorde> Joined = Horde)
	{
		Joined->Refresh(Handle);
	}
}
