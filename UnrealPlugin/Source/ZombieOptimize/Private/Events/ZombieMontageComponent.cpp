#include "Events/ZombieMontageComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Engine/World.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/GameStateBase.h"
#include "Gameplay/ZombieMesh.h"
#include "Net/Core/PushModel/PushModel.h"
#include "Net/UnrealNetwork.h"
#include "World/ZombieWorld.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieMontageComponent)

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
	Params.Condition = COND_InitialOnly;
	Params.bIsPushBased = true;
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
	// The timer and the end of the frame are this world's, and seamless travel goes on to another.
	EndAttack();
	Unsent.Reset();
	Super::OnUnregister();
}

void UZombieMontageComponent::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	Super::PreReplication(ChangedPropertyTracker);
	if (!bIsRunningOnMesh)
	{
		return;
	}
	// The game may have cut it short.
	const UAnimInstance* Animation = PrepareAnimInstance();
	if (!Animation || !Animation->Montage_IsPlaying(Resolve(Running.Message).Montage))
	{
		bIsRunningOnMesh = false;
		Running = FZombieRunningMontage();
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
	FZombieMontageMessage Message;
	Message.Kind = EZombieMontageKind::Hit;
	Message.SeedOrIndex = static_cast<uint16>(FMath::Rand());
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
	// A frame's events then fit one packet. Each montage replaces the last, so the oldest are the ones to lose.
	constexpr int32 MostUnsent = 32;
	Message.Sequence = FMath::Max(LastSequence + 1u, 1u);
	const FZombieMontageEvent Event = Resolve(Message);
	const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(this);
	const TCHAR* Fault = !ZombieWorld || !GetOwner()->HasAuthority() ? TEXT("only a server can")
		: !Event.Montage											 ? TEXT("the attack, hit reaction, or tag and index names no montage")
																	 : nullptr;
	const double NowSeconds = Fault ? 0.0 : GetServerSeconds();
	if (Fault || !Play(Event, NowSeconds, NowSeconds))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s cannot play a montage: %s."), *GetNameSafe(GetOwner()),
			Fault ? Fault : TEXT("its length and play rate must be above 0"));
		return false;
	}

	if (const ACharacter* Character = GetOwner<ACharacter>(); Character && Character->IsPlayingNetworkedRootMotionMontage())
	{
		SetComponentTickEnabled(bClientsIgnoreRootMotion);
	}
	Running.Message = Message;
	Running.StartedServerSeconds = NowSeconds;
	MARK_PROPERTY_DIRTY_FROM_NAME(UZombieMontageComponent, Running, this);
	// A client has authority over a torn-off body, but sends nothing.
	if (Unsent.IsEmpty() && !IsNetMode(NM_Client))
	{
		ZombieWorld->Gameplay.Events.AddSender(*this);
	}
	else if (Unsent.Num() == MostUnsent)
	{
		Unsent.RemoveAt(0);
	}
	Unsent.Add(Message);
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
		// The server has played it already. So has a client whose channel was opened by this very call.
		if (IsValid(this) && !GetOwner()->HasAuthority() && Message.Sequence != CaughtUpSequence)
		{
			const FZombieMontageEvent Event = Resolve(Message);
			Play(Event, 0.0, 0.0);
			OnMontageEvent.Broadcast(Event);
		}
	}
}

void UZombieMontageComponent::OnRep_Running()
{
	// Until play begins there may be no GameState to tell the server's time.
	if (!HasBegunPlay() || Running.Message.Sequence == 0)
	{
		return;
	}
	const FZombieMontageEvent Event = Resolve(Running.Message);
	if (Play(Event, Running.StartedServerSeconds, GetServerSeconds()))
	{
		CaughtUpSequence = Running.Message.Sequence;
		OnMontageEvent.Broadcast(Event);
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
	uint32_t Variant = 0;
	if (Message.Kind == EZombieMontageKind::Hit && !HitReactions.IsEmpty() && ZombieBridge::IsLibraryUsable() &&
		ZombieBridge::Succeeded(zopt::hit_variant(Message.SeedOrIndex, static_cast<uint32_t>(HitReactions.Num()), Variant)))
	{
		Event.Index = static_cast<int32>(Variant);
		Event.Montage = HitReactions[Event.Index];
	}
	const FZombieMontageList* Tagged = Message.Kind == EZombieMontageKind::Tagged ? TaggedMontages.Find(Message.Tag) : nullptr;
	if (Tagged && Tagged->Montages.IsValidIndex(Event.Index))
	{
		Event.Montage = Tagged->Montages[Event.Index];
	}
	return Event;
}

bool UZombieMontageComponent::Play(const FZombieMontageEvent& Event, double StartedSeconds, double NowSeconds)
{
	if (!Event.Montage || !ZombieBridge::IsLibraryUsable())
	{
		return false;
	}
	const ZoptMontageEvent Question{StartedSeconds, NowSeconds, Event.PlayRate * Event.Montage->RateScale, Event.Montage->GetPlayLength(),
		static_cast<uint32>(Event.Sequence), LastSequence};
	ZoptMontageStart Start{};
	if (zopt::montage_start(Question, Start) != ZoptStatus_OK || Start.plays == 0)
	{
		return false;
	}
	LastSequence = Question.sequence;
	MarkAttackFor(Event.Kind == EZombieMontageKind::Attack ? (Question.length_s - Start.position_s) / Question.play_rate : 0.0f);
	UAnimInstance* Animation = PrepareAnimInstance();
	bIsRunningOnMesh =
		Animation && Animation->Montage_Play(Event.Montage, Event.PlayRate, EMontagePlayReturnType::MontageLength, Start.position_s) > 0.0f;
	return true;
}

UAnimInstance* UZombieMontageComponent::PrepareAnimInstance() const
{
	const USkeletalMeshComponent* Mesh = FindZombieMesh(*GetOwner());
	UAnimInstance* Animation = Mesh ? Mesh->GetAnimInstance() : nullptr;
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

void UZombieMontageComponent::MarkAttackFor(float Seconds)
{
	UZombieLODComponent* LOD = bMarksAttacks && Seconds > 0.0f ? GetOwner()->FindComponentByClass<UZombieLODComponent>() : nullptr;
	if (!LOD)
	{
		EndAttack();
	}
	// An attack that the game marked is the game's to end.
	else if (bHasMarkedAttack || !LOD->IsAttacking())
	{
		bHasMarkedAttack = true;
		GetWorld()->GetTimerManager().SetTimer(AttackTimer, this, &ThisClass::EndAttack, Seconds);
		LOD->SetAttacking(true);
	}
}

void UZombieMontageComponent::EndAttack()
{
	if (!bHasMarkedAttack)
	{
		return;
	}
	bHasMarkedAttack = false;
	if (const UWorld* World = GetWorld())
	{
		World->GetTimerManager().ClearTimer(AttackTimer);
	}
	if (UZombieLODComponent* LOD = GetOwner()->FindComponentByClass<UZombieLODComponent>())
	{
		LOD->SetAttacking(false);
	}
}
