#include "Stream/ZombieStreamTag.h"

#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "Horde/ZombieHorde.h"
#include "Net/UnrealNetwork.h"
#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamApplier.h"
#include "Stream/ZombieStreamSender.h"
#include "World/ZombiePerWorld.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieStreamTag)

UZombieStreamTag::UZombieStreamTag(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieStreamTag::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UZombieStreamTag, Ticket);
	DOREPLIFETIME_CONDITION(UZombieStreamTag, EnteredAt, COND_InitialOnly);
	DOREPLIFETIME(UZombieStreamTag, GameBits);
}

UZombieStreamTag& UZombieStreamTag::FindOrAdd(AActor& Zombie)
{
	UZombieStreamTag* Tag = Zombie.FindComponentByClass<UZombieStreamTag>();
	if (!Tag)
	{
		Tag = NewObject<UZombieStreamTag>(&Zombie, NAME_None, RF_Transient);
		Tag->RegisterComponent();
	}
	return *Tag;
}

void UZombieStreamTag::OnRegister()
{
	Super::OnRegister();
	Stream = TZombiePerWorld<FZombieStream>::Find(this);
	LOD = GetOwner()->FindComponentByClass<UZombieLODComponent>();
	// After a mere re-registration the ticket is still good. After seamless travel it is another world's, and a new one follows.
	if (WatchedHandle != ZoptHandle_NULL && Stream && WatchedWorld == TObjectKey<UWorld>(GetWorld()))
	{
		Stream->Receiver.Watch(*this, WatchedHandle, ZoptStreamTime_UNKNOWN);
	}
}

void UZombieStreamTag::OnUnregister()
{
	StopWatching();
	Stream.Reset();
	Super::OnUnregister();
}

void UZombieStreamTag::Start(uint64 Handle, uint32 StreamTime)
{
	if (Ticket.Handle != Handle)
	{
		Ticket.Handle = Handle;
		Ticket.StartedAt = StreamTime;
		StartedSeconds = GetWorld()->GetRealTimeSeconds();
		bOwesEndOfPhysics = GetOwner()->GetReplicatedMovement().bRepPhysics != 0;
	}
}

void UZombieStreamTag::Stop()
{
	if (IsStreamed())
	{
		Ticket = FZombieStreamTicket();
		UpdateGameBits();
	}
}

bool UZombieStreamTag::UpdateGameBits()
{
	const uint8 OldBits = GameBits;
	if (LOD.IsValid() && !IsStreamed())
	{
		GameBits = LOD->GameBits;
	}
	return GameBits != OldBits;
}

void UZombieStreamTag::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	// Far longer than a decoder keeps old news, and far shorter than the stream's time takes to wrap.
	constexpr double StartLifeSeconds = 60.0;
	Super::PreReplication(ChangedPropertyTracker);
	// A client that records a replay calls this too, and records the movement that it shows.
	if (!GetOwner()->HasAuthority())
	{
		return;
	}
	if (GetWorld()->GetRealTimeSeconds() - StartedSeconds > StartLifeSeconds)
	{
		Ticket.StartedAt = ZoptStreamTime_UNKNOWN;
	}
	const FZombieStreamSender* Sender = Stream ? Stream->Sender : nullptr;
	// Where the engine schedules actors, news runs ahead of the spawn, and this may be called long before it.
	EnteredAt = Sender && Sender->FollowsSpawns() ? Sender->GetTime() : Ticket.StartedAt;
	if (IsStreamed())
	{
		HoldBackMovement();
	}
}

void UZombieStreamTag::HoldBackMovement()
{
	// The actor's own PreReplication has just switched these on, as it does each time. An inactive property is not compared.
	AActor& Actor = *GetOwner();
	const auto Deactivate = [&Actor](const FProperty* Property)
	{ UE::Net::Private::FNetPropertyConditionManager::Get().SetPropertyActiveOverride(&Actor, Property->RepIndex, false); };
	static const FProperty* const Movement =
		GetReplicatedProperty(AActor::StaticClass(), AActor::StaticClass(), FName(TEXT("ReplicatedMovement")));
	static const FProperty* const RootMotion =
		GetReplicatedProperty(ACharacter::StaticClass(), ACharacter::StaticClass(), FName(TEXT("RepRootMotion")));
	// This call is not a send: a full link can put that off until after many more.
	constexpr double EndOfPhysicsSeconds = 2.0;
	if (!bOwesEndOfPhysics)
	{
		Deactivate(Movement);
	}
	bOwesEndOfPhysics = bOwesEndOfPhysics && GetWorld()->GetRealTimeSeconds() - StartedSeconds < EndOfPhysicsSeconds;
	if (ACharacter* Character = Cast<ACharacter>(&Actor))
	{
		// The end of root motion may go, so that no client is left with its start.
		if (Character->RepRootMotion.bIsActive)
		{
			Deactivate(RootMotion);
		}
		// It is emptied, since a client that kept an old place on a base would ignore places in the world, in a replay too.
		// The actor fills it in again each time, and has no setter.
		static const FBasedMovementInfo NoBase{};
		const_cast<FBasedMovementInfo&>(Character->GetReplicatedBasedMovement()) = NoBase;
	}
}

FZombieHordeMember* UZombieStreamTag::FindZombie() const
{
	const UZombieLODComponent* Component = LOD.Get();
	return Component && Component->Horde ? Component->Horde->Find(Component->Handle) : nullptr;
}

void UZombieStreamTag::OnRep_Ticket()
{
	const bool bIsWatching = WatchedWorld == TObjectKey<UWorld>(GetWorld()) && WatchedHandle == Ticket.Handle;
	// Iris can spawn an actor from a poll so old that its stamp has wrapped, and holds back all news. The next poll clears it.
	if (bIsWatching && Stream && IsStreamed() && !bIsShown && Ticket.StartedAt == ZoptStreamTime_UNKNOWN)
	{
		Stream->Receiver.Watch(*this, WatchedHandle, ZoptStreamTime_UNKNOWN);
	}
	if (bIsWatching || !Stream)
	{
		return;
	}
	StopWatching();
	WatchedHandle = Ticket.Handle;
	WatchedWorld = GetWorld();
	if (IsStreamed())
	{
		bIsShown = false;
		const bool bIsSpawning = !GetOwner()->HasActorBegunPlay() && !GetOwner()->IsNetStartupActor();
		Stream->Receiver.Watch(*this, WatchedHandle, bIsSpawning ? EnteredAt : Ticket.StartedAt);
	}
	else
	{
		ZombieStreamApplier::Release(*this);
		OnRep_GameBits();
		ShowAttacking(false);
	}
}

void UZombieStreamTag::OnRep_GameBits()
{
	if (!IsStreamed())
	{
		ShowGameBits(GameBits);
	}
}

void UZombieStreamTag::ShowGameBits(uint8 Bits)
{
	if (!LOD.IsValid())
	{
		// A game may add the component on each machine, as late as BeginPlay.
		LOD = GetOwner()->FindComponentByClass<UZombieLODComponent>();
	}
	if (UZombieLODComponent* Component = LOD.Get())
	{
		Component->GameBits = Bits;
	}
}

void UZombieStreamTag::ShowAttacking(bool bIsAttacking)
{
	UZombieLODComponent* Component = LOD.Get();
	if (Component && Component->bAttackingInStream != bIsAttacking)
	{
		Component->bAttackingInStream = bIsAttacking;
		Component->NotifyHorde();
	}
}

void UZombieStreamTag::KeepWatching()
{
	if (Stream && WatchedHandle != ZoptHandle_NULL && WatchedWorld == TObjectKey<UWorld>(GetWorld()) &&
		!Stream->Receiver.IsWatching(*this, WatchedHandle))
	{
		bIsShown = false;
		Stream->Receiver.Watch(*this, WatchedHandle, ZoptStreamTime_UNKNOWN);
	}
}

void UZombieStreamTag::StopWatching()
{
	if (Stream && WatchedHandle != ZoptHandle_NULL)
	{
		Stream->Receiver.Forget(*this, WatchedHandle);
	}
}
