#include "Events/ZombieMontageComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/GameStateBase.h"
#include "Gameplay/Animation/ZombieAnimator.h"
#include "Gameplay/Events/ZombieEvents.h"
#include "Gameplay/Events/ZombieMontagePlayer.h"
#include "Horde/ZombieMesh.h"
#include "Net/Core/PushModel/PushModel.h"
#include "Net/UnrealNetwork.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieReplicators.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieMontageComponent)

static_assert(static_cast<ZoptHitSide>(EZombieHitSide::Any) == ZoptHitSide_ANY &&
	static_cast<ZoptHitSide>(EZombieHitSide::Front) == ZoptHitSide_FRONT &&
	static_cast<ZoptHitSide>(EZombieHitSide::Right) == ZoptHitSide_RIGHT &&
	static_cast<ZoptHitSide>(EZombieHitSide::Back) == ZoptHitSide_BACK &&
	static_cast<ZoptHitSide>(EZombieHitSide::Left) == ZoptHitSide_LEFT);

UZombieMontageComponent::UZombieMontageComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
	// It ticks only on a server, during root motion, and after the movement.
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.bStartWithTickEnabled = false;
	PrimaryComponentTick.TickGroup = TG_PostPhysics;
}

void UZombieMontageComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	FDoRepLifetimeParams Params;
	Params.bIsPushBased = true;
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieMontageComponent, Correction, Params);
	Params.Condition = COND_InitialOnly;
	DOREPLIFETIME_WITH_PARAMS_FAST(UZombieMontageComponent, Running, Params);
}

void UZombieMontageComponent::BeginPlay()
{
	Super::BeginPlay();
	PrepareAnimInstance();
	if (GetOwner()->HasAuthority())
	{
		return;
	}
	// A joining client begins play from inside the GameState's first update, before it has a current time from the server.
	constexpr float ServerTimeWaitSeconds = 0.25f;
	GetWorld()->HasBegunPlay()
		? OnRep_Running()
		: GetWorld()->GetTimerManager().SetTimer(CatchUpTimer, this, &ThisClass::OnRep_Running, ServerTimeWaitSeconds);
}

void UZombieMontageComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	const ACharacter* Character = GetOwner<ACharacter>();
	UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr;
	if (!Movement)
	{
		SetComponentTickEnabled(false);
		return;
	}
	// Root motion keeps its full velocity against a wall, and clients would carry the zombie on by that.
	const FVector Location = Character->GetActorLocation();
	const FVector Achieved = (Location - RootMotionLocation.Get(Location)) / FMath::Max(DeltaTime, UE_SMALL_NUMBER);
	if (RootMotionLocation.IsSet() && Achieved.SizeSquared2D() < Movement->Velocity.SizeSquared2D())
	{
		Movement->Velocity = FVector(Achieved.X, Achieved.Y, Movement->Velocity.Z);
	}
	RootMotionLocation = Location;
	if (!Character->IsPlayingNetworkedRootMotionMontage())
	{
		RootMotionLocation.Reset();
		SetComponentTickEnabled(false);
	}
}

void UZombieMontageComponent::OnUnregister()
{
	// The end of the frame is this world's, and seamless travel goes on to another.
	if (Player)
	{
		Player->Forget();
	}
	MarkAttack(false);
	MarkNotifies(false);
	bIsFollowed = false;
	Unsent.Reset();
	Super::OnUnregister();
}

void UZombieMontageComponent::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	Super::PreReplication(ChangedPropertyTracker);
	// A channel may be about to open.
	const bool bIsOutdated = Running.LastSequence != LastSequence || Running.Revision != Correction.Revision || !Running.Montages.IsEmpty();
	if (bIsOutdated && GetOwner()->HasAuthority())
	{
		Running = TakeSnapshot();
		MARK_PROPERTY_DIRTY_FROM_NAME(UZombieMontageComponent, Running, this);
	}
}

bool UZombieMontageComponent::PlayAttack(UAnimMontage* Montage, float PlayRate)
{
	FZombieMontageMessage Message;
	Message.AttackMontage = Montage;
	Message.PlayRate = PlayRate;
	return Send(Message);
}

bool UZombieMontageComponent::PlayHitReaction()
{
	return PlayDirectedHitReaction(FVector::ZeroVector, FGameplayTag());
}

bool UZombieMontageComponent::PlayDirectedHitReaction(FVector Direction, FGameplayTag BodyPart)
{
	FZombieMontageMessage Message;
	Message.Kind = EZombieMontageKind::Hit;
	Message.SeedOrIndex = static_cast<uint16>(FMath::Rand());
	Message.Tag = BodyPart;
	// The side travels too, because a client's zombie may face a little differently.
	const FRotator Blow = Direction.Rotation();
	ZoptHitSide Side = ZoptHitSide_ANY;
	if (!Direction.IsNearlyZero() && ZombieBridge::IsLibraryUsable() &&
		ZombieBridge::Succeeded(zopt::hit_side(GetOwner()->GetActorRotation().Yaw, Blow.Yaw, Side)))
	{
		Message.Side = static_cast<EZombieHitSide>(Side);
		Message.BlowYaw = FRotator::CompressAxisToByte(Blow.Yaw);
		Message.BlowPitch = FRotator::CompressAxisToByte(Blow.Pitch);
	}
	return Send(Message);
}

bool UZombieMontageComponent::PlayTagged(FGameplayTag Tag, int32 Index)
{
	FZombieMontageMessage Message;
	Message.Kind = EZombieMontageKind::Tagged;
	Message.Tag = Tag;
	Message.SeedOrIndex = Index >= 0 && Index < MAX_uint16 ? static_cast<uint16>(Index) : MAX_uint16;
	return Send(Message);
}

bool UZombieMontageComponent::Send(FZombieMontageMessage Message)
{
	// A torn-off body goes on from the events that its client was sent.
	Message.Sequence = FMath::Max(LastSequence, GetPlayer().GetNewestSequence()) + 1;
	const FZombieMontageEvent Event = Resolve(Message);
	const TSharedPtr<FZombieEvents> Events = TZombiePerWorld<FZombieEvents>::Find(this);
	const TCHAR* Fault = !Events || !GetOwner()->HasAuthority() ? TEXT("only a server can")
		: !Event.Montage										? TEXT("the attack, hit reaction, or tag and index names no montage")
																: nullptr;
	// Before it plays, because the end of the montage that it replaces may play another.
	LastSequence = Fault ? LastSequence : Message.Sequence;
	if (Fault || !GetPlayer().Play(PrepareAnimInstance(), *Event.Montage, Message, 0))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s cannot play a montage: %s."), *GetNameSafe(GetOwner()),
			Fault ? Fault : TEXT("its length and play rate must be above 0"));
		return false;
	}

	if (const ACharacter* Character = GetOwner<ACharacter>(); Character && Character->IsPlayingNetworkedRootMotionMontage())
	{
		SetComponentTickEnabled(bClientsIgnoreRootMotion);
	}
	// A client has authority over a torn-off body, but sends nothing.
	if (!IsNetMode(NM_Client))
	{
		if (Unsent.IsEmpty())
		{
			Events->AddSender(*this);
		}
		Unsent.Add(Message);
	}
	BeginFollowing();
	OnMontageEvent.Broadcast(Event);
	return true;
}

void UZombieMontageComponent::MulticastReliably_Implementation(const TArray<FZombieMontageMessage>& Messages)
{
	Receive(Messages);
}

void UZombieMontageComponent::MulticastUnreliably_Implementation(const TArray<FZombieMontageMessage>& Messages)
{
	Receive(Messages);
}

void UZombieMontageComponent::Receive(const TArray<FZombieMontageMessage>& Messages)
{
	for (const FZombieMontageMessage& Message : Messages)
	{
		// The server has played it already. So has a client that a snapshot reached first.
		if (!IsValid(this) || GetOwner()->HasAuthority() || GetPlayer().WasCaughtUp(Message.Sequence))
		{
			continue;
		}
		const FZombieMontageEvent Event = Resolve(Message);
		if (Event.Montage && Player->Play(PrepareAnimInstance(), *Event.Montage, Message, LastSequence))
		{
			BeginFollowing();
		}
		OnMontageEvent.Broadcast(Event);
	}
}

void UZombieMontageComponent::OnRep_Running()
{
	// Until play begins there may be no GameState to tell the server's time.
	if (!HasBegunPlay() || (Running.LastSequence == 0 && Correction.LastSequence == 0))
	{
		return;
	}
	const FZombieMontageSnapshot& Snapshot = Correction.Revision > Running.Revision ? Correction : Running;
	LastSequence = FMath::Max(LastSequence, Snapshot.LastSequence);
	TArray<FZombieMontageEvent, TInlineAllocator<2>> News;
	for (const FZombieRunningMontage& Each : Snapshot.Montages)
	{
		const FZombieMontageEvent Event = Resolve(Each.Message);
		if (Event.Montage && GetPlayer().CatchUp(PrepareAnimInstance(), *Event.Montage, Each, GetServerSeconds()))
		{
			News.Add(Event);
		}
	}
	// Second, so that a montage which was replaced blends into its successor.
	GetPlayer().StopOthers(Snapshot);
	BeginFollowing();
	for (const FZombieMontageEvent& Event : News)
	{
		OnMontageEvent.Broadcast(Event);
	}
}

void UZombieMontageComponent::OnBlendingOut(UAnimMontage* Montage, bool bWasInterrupted)
{
	if (Player && !bWasInterrupted)
	{
		Player->NoteOwnEnding(Montage);
	}
}

FZombieMontageEvent UZombieMontageComponent::Resolve(const FZombieMontageMessage& Message) const
{
	FZombieMontageEvent Event;
	Event.Kind = Message.Kind;
	Event.Montage = Message.AttackMontage;
	Event.PlayRate = Message.PlayRate;
	Event.Tag = Message.Tag;
	Event.Index = Message.SeedOrIndex;
	Event.Sequence = static_cast<int32>(Message.Sequence);
	if (Message.Kind == EZombieMontageKind::Hit)
	{
		ResolveHit(Message, Event);
	}
	const FZombieMontageList* Tagged = Message.Kind == EZombieMontageKind::Tagged ? TaggedMontages.Find(Message.Tag) : nullptr;
	if (Tagged && Tagged->Montages.IsValidIndex(Event.Index))
	{
		Event.Montage = Tagged->Montages[Event.Index];
	}
	return Event;
}

void UZombieMontageComponent::ResolveHit(const FZombieMontageMessage& Message, FZombieMontageEvent& Event) const
{
	Event.Side = Message.Side;
	if (Message.Side != EZombieHitSide::Any)
	{
		Event.Direction =
			FRotator(FRotator::DecompressAxisFromByte(Message.BlowPitch), FRotator::DecompressAxisFromByte(Message.BlowYaw), 0.0).Vector();
	}
	TArray<ZoptHitReaction, TInlineAllocator<32>> Reactions;
	Reactions.Init({ZoptHitSide_ANY, ZoptPartFit_ANY}, HitReactions.Num());
	for (const FZombieHitReaction& Reaction : DirectedHitReactions)
	{
		const ZoptPartFit Fit = !Reaction.BodyPart.IsValid() ? ZoptPartFit_ANY
			: Message.Tag == Reaction.BodyPart				 ? ZoptPartFit_EXACT
			: Message.Tag.MatchesTag(Reaction.BodyPart)		 ? ZoptPartFit_PARENT
															 : ZoptPartFit_OTHER;
		Reactions.Add({static_cast<ZoptHitSide>(Reaction.Side), Fit});
	}
	if (Reactions.IsEmpty())
	{
		return;
	}
	// Without the library any reaction will do, and an undirected one is the least likely to look wrong.
	uint32_t Picked = Message.SeedOrIndex % (HitReactions.IsEmpty() ? Reactions.Num() : HitReactions.Num());
	if (!ZombieBridge::IsLibraryUsable() ||
		ZombieBridge::Succeeded(
			zopt::pick_hit_reaction(Message.SeedOrIndex, static_cast<ZoptHitSide>(Message.Side), ZombieBridge::In(Reactions), Picked)))
	{
		Event.Index = static_cast<int32>(Picked);
		Event.Montage =
			Event.Index < HitReactions.Num() ? HitReactions[Event.Index] : DirectedHitReactions[Event.Index - HitReactions.Num()].Montage;
	}
}

FZombieMontagePlayer& UZombieMontageComponent::GetPlayer()
{
	if (!Player)
	{
		Player = MakePimpl<FZombieMontagePlayer>();
	}
	return *Player;
}

void UZombieMontageComponent::BeginFollowing()
{
	// The game may have destroyed the zombie as its montage began.
	const TSharedPtr<FZombieEvents> Events = TZombiePerWorld<FZombieEvents>::Find(this);
	if (!Events || !IsRegistered())
	{
		return;
	}
	if (!bIsFollowed)
	{
		bIsFollowed = true;
		Events->AddFollowed(*this);
	}
	// The game may have cleared the last attack's mark early.
	const UZombieLODComponent* LOD = bHasMarkedAttack ? GetOwner()->FindComponentByClass<UZombieLODComponent>() : nullptr;
	bHasMarkedAttack = LOD && LOD->IsAttacking();
	Follow(0.0f);
}

void UZombieMontageComponent::Follow(float DeltaSeconds)
{
	const bool bIsServer = GetOwner()->HasAuthority() && !IsNetMode(NM_Client);
	if (Player->Follow(DeltaSeconds, bIsServer ? Correction.Revision + 1 : 0) && bIsServer)
	{
		Correct();
	}
	MarkNotifies(bIsServer && Player->HasNotifies());
	MarkAttack(bMarksAttacks && Player->IsAttacking());
}

void UZombieMontageComponent::Correct()
{
	// A dormant actor must be woken before the change.
	if (const TSharedPtr<FZombieReplicators> Replicators = TZombiePerWorld<FZombieReplicators>::Find(this))
	{
		Replicators->MarkChanged(*GetOwner());
	}
	++Correction.Revision;
	Correction = TakeSnapshot();
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieMontageComponent, Correction, this);
}

FZombieMontageSnapshot UZombieMontageComponent::TakeSnapshot() const
{
	FZombieMontageSnapshot Snapshot;
	Snapshot.LastSequence = LastSequence;
	Snapshot.Revision = Correction.Revision;
	if (Player)
	{
		Player->Describe(GetServerSeconds(), Snapshot);
	}
	return Snapshot;
}

UAnimInstance* UZombieMontageComponent::PrepareAnimInstance()
{
	const USkeletalMeshComponent* Mesh = FindZombieMesh(*GetOwner());
	UAnimInstance* Animation = Mesh ? Mesh->GetAnimInstance() : nullptr;
	if (Animation)
	{
		Animation->OnMontageBlendingOut.AddUniqueDynamic(this, &UZombieMontageComponent::OnBlendingOut);
	}
	// A proxy that applies a montage's root motion ignores the server's movement until the montage ends, and then jumps.
	if (Animation && bClientsIgnoreRootMotion && GetOwnerRole() == ROLE_SimulatedProxy &&
		Animation->RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly)
	{
		Animation->SetRootMotionMode(ERootMotionMode::IgnoreRootMotion);
	}
	return Animation;
}

double UZombieMontageComponent::GetServerSeconds() const
{
	const AGameStateBase* GameState = GetWorld()->GetGameState();
	return GameState ? GameState->GetServerWorldTimeSeconds() : GetWorld()->GetTimeSeconds();
}

void UZombieMontageComponent::MarkAttack(bool bIsAttacking)
{
	UZombieLODComponent* LOD = bIsAttacking || bHasMarkedAttack ? GetOwner()->FindComponentByClass<UZombieLODComponent>() : nullptr;
	if (!LOD)
	{
		return;
	}
	// Death clears the mark. An attack that the game marked is the game's to end.
	const bool bShouldMark = bIsAttacking && LOD->IsActive() && (bHasMarkedAttack || !LOD->IsAttacking());
	if (bShouldMark != bHasMarkedAttack)
	{
		bHasMarkedAttack = bShouldMark;
		LOD->SetAttacking(bShouldMark);
	}
}

void UZombieMontageComponent::MarkNotifies(bool bNewHasNotifies)
{
	if (bHasNotifies == bNewHasNotifies)
	{
		return;
	}
	if (const TSharedPtr<FZombieAnimator> Animator = TZombiePerWorld<FZombieAnimator>::Find(this))
	{
		// Until the owner is a zombie, there is nobody to tell.
		bHasNotifies = Animator->SetHasNotifies(*GetOwner(), bNewHasNotifies) && bNewHasNotifies;
	}
}
