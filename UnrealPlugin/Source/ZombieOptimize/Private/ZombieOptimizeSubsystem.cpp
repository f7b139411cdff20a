#include "ZombieOptimizeSubsystem.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/World.h"
#include "GameFramework/GameStateBase.h"
#include "ZombieOptimizeManager.h"
#include "ZombieSystems.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieOptimizeSubsystem)

void UZombieOptimizeSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Systems = MakeShared<FZombieSystems>(GetWorldRef());
	FZombieSystems::Publish(Systems);
	GetWorldRef().GameStateSetEvent.AddUObject(this, &ThisClass::AddManagerTo);
	FWorldDelegates::OnWorldTickStart.AddUObject(this, &ThisClass::OnTickStart);
	FWorldDelegates::OnWorldPreActorTick.AddUObject(this, &ThisClass::OnPreActorTick);
	// A tickable subsystem would run before the cameras, and show a zombie a frame after it came into view.
	FWorldDelegates::OnWorldPostActorTick.AddUObject(this, &ThisClass::OnPostActorTick);
}

void UZombieOptimizeSubsystem::OnWorldBeginPlay(UWorld& InWorld)
{
	Super::OnWorldBeginPlay(InWorld);
	AddManagerTo(InWorld.GetGameState());
	Systems->StartReplication();
	bAwaitsNetDriver = !InWorld.GetNetDriver();
}

void UZombieOptimizeSubsystem::Deinitialize()
{
	FWorldDelegates::OnWorldTickStart.RemoveAll(this);
	FWorldDelegates::OnWorldPreActorTick.RemoveAll(this);
	FWorldDelegates::OnWorldPostActorTick.RemoveAll(this);
	Systems->Withdraw();
	Systems.Reset();
	Super::Deinitialize();
}

bool UZombieOptimizeSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

void UZombieOptimizeSubsystem::AddManagerTo(AGameStateBase* GameState)
{
	// It does not replicate, so the server and each client make their own.
	if (IsValid(GameState) && !GameState->FindComponentByClass<UZombieOptimizeManager>())
	{
		NewObject<UZombieOptimizeManager>(GameState, FName(TEXT("ZombieOptimizeManager")), RF_Transient)->RegisterComponent();
	}
}

void UZombieOptimizeSubsystem::OnTickStart(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds)
{
	ZombieProfiling::FollowTrace();
	if (TickedWorld == GetWorld() && TickedWorld->IsPaused())
	{
		Systems->RunPausedFrame();
	}
}

void UZombieOptimizeSubsystem::OnPreActorTick(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds)
{
	if (TickedWorld != GetWorld())
	{
		return;
	}
	if (bAwaitsNetDriver && TickedWorld->GetNetDriver())
	{
		Systems->StartReplication();
	}
	bAwaitsNetDriver = TickedWorld->HasBegunPlay() && !TickedWorld->GetNetDriver();
	Systems->BeginFrame();
}

void UZombieOptimizeSubsystem::OnPostActorTick(UWorld* TickedWorld, ELevelTick TickType, float DeltaSeconds)
{
	if (TickedWorld == GetWorld())
	{
		Systems->EndFrame(DeltaSeconds);
	}
}
