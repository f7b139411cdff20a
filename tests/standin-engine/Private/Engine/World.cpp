#include "Engine/World.h"

#include "Engine/Engine.h"
#include "Engine/DemoNetDriver.h"
#include "EngineUtils.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/WorldSettings.h"
#include "StandInInternals.h"
#include "TimerManager.h"
#include "UObject/UObjectIterator.h"

static UEngine EngineInstance;
UEngine* GEngine = &EngineInstance;

decltype(FWorldDelegates::OnPostWorldInitialization) FWorldDelegates::OnPostWorldInitialization;
decltype(FWorldDelegates::OnWorldTickStart) FWorldDelegates::OnWorldTickStart, FWorldDelegates::OnWorldPreActorTick,
	FWorldDelegates::OnWorldPostActorTick;
decltype(FWorldDelegates::OnWorldBeginTearDown) FWorldDelegates::OnWorldBeginTearDown;
decltype(FWorldDelegates::OnWorldCleanup) FWorldDelegates::OnWorldCleanup;
decltype(FWorldDelegates::LevelAddedToWorld) FWorldDelegates::LevelAddedToWorld, FWorldDelegates::LevelRemovedFromWorld;

uint64 StandIn::NextNetId()
{
	static uint64 LastId = 0;
	return ++LastId;
}

bool ULevel::IsPersistentLevel() const
{
	return OwningWorld && OwningWorld->PersistentLevel.Get() == this;
}

bool UWorldSubsystem::ShouldCreateSubsystem(UObject* Outer) const
{
	return DoesSupportWorldType(CastChecked<UWorld>(Outer)->WorldType);
}

TArray<AActor*> StandInActorsOfClass(const UWorld* World, const UClass* Class)
{
	TArray<AActor*> Found;
	for (const ULevel* Level : World->GetLevels())
	{
		for (AActor* Actor : Level->Actors)
		{
			if (IsValid(Actor) && Actor->IsA(Class))
			{
				Found.Add(Actor);
			}
		}
	}
	return Found;
}

TArray<AActor*> UWorld::StandInShuffledActors() const
{
	TArray<AActor*> Actors = StandInActorsOfClass(this, AActor::StaticClass());
	StandInShuffle(Actors);
	return Actors;
}

UWorld* UWorld::CreateWorld(const EWorldType::Type InWorldType, bool bInformEngineOfWorld, FName WorldName)
{
	return StandInCreate(InWorldType, NM_Standalone, StandIn::NextNetId());
}

UWorld* UWorld::StandInCreate(EWorldType::Type Type, ENetMode NetMode, uint64 WorldSettingsNetId)
{
	UWorld* World = NewObject<UWorld>(NewObject<UPackage>(nullptr, FName("/Game/Map")));
	World->AddToRoot();
	World->WorldType = Type;
	World->StandInNetMode = NetMode;
	World->PersistentLevel = World->Levels.Add_GetRef(NewObject<ULevel>(World, FName("PersistentLevel")));
	World->PersistentLevel->OwningWorld = World;
	World->StandInWorldSettings =
		Cast<AWorldSettings>(World->StandInCreateActor(AWorldSettings::StaticClass(), {}, {}, WorldSettingsNetId));
	World->StandInWorldSettings->bNetStartup = true;
	World->StandInWorldSettings->Role = NetMode == NM_Client ? ROLE_SimulatedProxy : ROLE_Authority;

	for (TObjectIterator<UClass> Class; Class; ++Class)
	{
		if (Class->IsChildOf<UWorldSubsystem>() && !Class->HasAnyClassFlags(CLASS_Abstract) &&
			Class->GetDefaultObject<UWorldSubsystem>()->ShouldCreateSubsystem(World))
		{
			FSubsystemCollectionBase Collection;
			UWorldSubsystem* Subsystem = World->StandInSubsystems.Add_GetRef(NewObject<UWorldSubsystem>(World, *Class));
			Subsystem->Initialize(Collection);
			const auto* Tickable = Cast<UTickableWorldSubsystem>(Subsystem);
			ensureMsgf(!Tickable || Tickable->IsInitialized(), TEXT("%s did not call Super::Initialize"), *Class->GetName());
		}
	}
	FWorldDelegates::OnPostWorldInitialization.Broadcast(World, {});
	for (UWorldSubsystem* Subsystem : World->StandInSubsystems)
	{
		Subsystem->PostInitialize();
	}
	return World;
}

void UWorld::InitializeActorsForPlay(const FURL& InURL, bool bResetTime)
{
	bActorsInitialized = true;
	for (AActor* Actor : StandInShuffledActors())
	{
		Actor->StandInInitialize();
	}
	StandInOnActorsInitialized.Broadcast();
}

void UWorld::BeginPlay()
{
	for (UWorldSubsystem* Subsystem : StandInSubsystems)
	{
		Subsystem->OnWorldBeginPlay(*this);
	}
	if (AuthorityGameMode)
	{
		AuthorityGameMode->StartPlay();
	}
	OnWorldBeginPlay.Broadcast();
}

void UWorld::DestroyWorld(bool bInformEngineOfWorld, UWorld* NewWorld)
{
	bIsTearingDown = true;
	FWorldDelegates::OnWorldBeginTearDown.Broadcast(this);
	const EEndPlayReason::Type Reason = NewWorld ? EEndPlayReason::LevelTransition : EEndPlayReason::Quit;
	for (AActor* Actor : StandInShuffledActors())
	{
		Actor->StandInEndPlay(Reason);
	}
	FWorldDelegates::OnWorldCleanup.Broadcast(this, true, true);
	for (int32 Index = Levels.Num() - 1; Index >= 0; --Index)
	{
		StandInRemoveLevel(Levels[Index], Reason);
	}
	for (UWorldSubsystem* Subsystem : StandInSubsystems)
	{
		Subsystem->Deinitialize();
		const auto* Tickable = Cast<UTickableWorldSubsystem>(Subsystem);
		ensureMsgf(!Tickable || !Tickable->IsInitialized(), TEXT("%s did not call Super::Deinitialize"), *Subsystem->GetName());
	}
	StandInSubsystems.Reset();
	NetDriver = nullptr;
	RemoveFromRoot();
	MarkAsGarbage();
}

ULevel* UWorld::StandInAddLevel(FName LevelName)
{
	ULevel* Level = Levels.Add_GetRef(NewObject<ULevel>(NewObject<UPackage>(nullptr, LevelName), FName("PersistentLevel")));
	Level->OwningWorld = this;
	StandInMissingGround.Remove(LevelName);
	return Level;
}

ULevel* UWorld::StandInFindLevel(FName LevelName) const
{
	for (ULevel* Level : Levels)
	{
		if (LevelName.IsNone() || Level->GetOutermost()->GetFName() == LevelName)
		{
			return Level;
		}
	}
	return nullptr;
}

void UWorld::StandInRemoveLevel(ULevel* Level, EEndPlayReason::Type Reason)
{
	TArray<TObjectPtr<AActor>> Actors = Level->Actors;
	StandInShuffle(Actors);
	for (AActor* Actor : Actors)
	{
		if (IsValid(Actor))
		{
			Actor->StandInEndPlay(Reason);
		}
	}
	for (AActor* Actor : Actors)
	{
		if (IsValid(Actor))
		{
			if (NetDriver)
			{
				NetDriver->NotifyActorDestroyed(Actor, true);
			}
			StandInRelease(Actor);
			Actor->MarkAsGarbage();
		}
	}
	Levels.Remove(Level);
	Level->bIsVisible = false;
	if (!bIsTearingDown)
	{
		FWorldDelegates::LevelRemovedFromWorld.Broadcast(Level, this);
	}
}

void UWorld::StandInAdopt(AActor* Actor, ULevel* Level)
{
	Actor->OuterPrivate = Level;
	Actor->StandInLevelSlot = Level->Actors.Add(Actor);
	StandInActorsByNetId.Add(Actor->StandInNetId, Actor);
	if (APlayerController* Controller = Cast<APlayerController>(Actor))
	{
		PlayerControllerList.Add(Controller);
	}
	for (int32 Index = 0; Index < Actor->OwnedComponents.Num(); ++Index)
	{
		Actor->OwnedComponents[Index]->RegisterComponent();
	}
	if (Actor->HasActorBegunPlay())
	{
		StandInAddTick(Actor->PrimaryActorTick);
	}
}

void UWorld::StandInRelease(AActor* Actor)
{
	Actor->StandInUnregister();
	Actor->GetLevel()->Actors[Actor->StandInLevelSlot] = nullptr;
	if (StandInActorsByNetId.FindRef(Actor->StandInNetId) == Actor)
	{
		StandInActorsByNetId.Remove(Actor->StandInNetId);
	}
	if (APlayerController* Controller = Cast<APlayerController>(Actor))
	{
		PlayerControllerList.Remove(Controller);
	}
}

AActor* UWorld::StandInCreateActor(UClass* Class, const FTransform& Transform, const FActorSpawnParameters& Parameters, uint64 NetId)
{
	ULevel* Level = Parameters.OverrideLevel ? Parameters.OverrideLevel
		: Parameters.Owner					 ? Parameters.Owner->GetLevel()
											 : PersistentLevel.Get();
	AActor* Actor = NewObject<AActor>(Level, Class, Parameters.Name, Parameters.ObjectFlags);
	Actor->StandInNetId = NetId;
	Actor->Instigator = Parameters.Instigator;
	Actor->SetOwner(Parameters.Owner);
	if (!Actor->RootComponent)
	{
		Actor->RootComponent = Actor->FindComponentByClass<USceneComponent>();
	}
	Actor->SetActorLocationAndRotation(Transform.GetLocation(), Transform.Rotator());
	StandInAdopt(Actor, Level);
	return Actor;
}

AActor* UWorld::SpawnActor(UClass* Class, const FTransform* Transform, const FActorSpawnParameters& SpawnParameters)
{
	if (!Class || bIsTearingDown)
	{
		return nullptr;
	}
	const FTransform Place = Transform ? *Transform : FTransform();
	AActor* Actor = StandInCreateActor(Class, Place, SpawnParameters, StandIn::NextNetId());
	Actor->CreationTime = float(GetTimeSeconds());
	if (!SpawnParameters.bDeferConstruction)
	{
		Actor->FinishSpawning(Place);
	}
	if (!IsValid(Actor))
	{
		return nullptr;
	}
	OnActorSpawned.Broadcast(Actor);
	AddNetworkActor(Actor);
	return Actor;
}

void UWorld::AddNetworkActor(AActor* Actor)
{
	if (NetDriver && NetDriver->IsServer() && IsValid(Actor) && !Actor->IsActorBeingDestroyed() && Actor->GetIsReplicated())
	{
		NetDriver->AddNetworkActor(Actor);
	}
}

bool UWorld::DestroyActor(AActor* Actor, bool bNetForce, bool bShouldModifyLevel)
{
	if (!IsValid(Actor) || Actor->bActorIsBeingDestroyed)
	{
		return true;
	}
	if (!Actor->HasAuthority() && !bNetForce)
	{
		return false;
	}
	if (Actor->IsActorBeginningPlay())
	{
		return Actor->bStandInDestroyAfterBeginPlay = true;
	}
	Actor->bActorIsBeingDestroyed = true;
	Actor->Destroyed();
	Actor->DetachFromActor({});
	Actor->SetOwner(nullptr);
	if (NetDriver)
	{
		NetDriver->NotifyActorDestroyed(Actor);
	}
	StandInRelease(Actor);
	for (UActorComponent* Component : Actor->OwnedComponents)
	{
		Component->MarkAsGarbage();
	}
	Actor->MarkAsGarbage();
	return true;
}

void UWorld::StandInAddTick(FTickFunction& Function)
{
	if (Function.bCanEverTick && !Function.IsTickFunctionRegistered() &&
		(Function.bAllowTickOnDedicatedServer || !IsNetMode(NM_DedicatedServer)))
	{
		Function.bEnabled |= Function.bStartWithTickEnabled;
		Function.StandInSlot = StandInTicks[Function.TickGroup].Add(&Function);
	}
}

void UWorld::StandInRemoveTick(FTickFunction& Function)
{
	const int32 Slot = std::exchange(Function.StandInSlot, INDEX_NONE);
	for (TArray<FTickFunction*>& Group : StandInTicks)
	{
		if (Group.IsValidIndex(Slot) && Group[Slot] == &Function)
		{
			Group[Slot] = nullptr;
		}
	}
}

void UWorld::StandInRunTicks(int32 Group, float DeltaSeconds)
{
	TArray<FTickFunction*>& Functions = StandInTicks[Group];
	if (Functions.Remove(nullptr) > 0)
	{
		for (int32 Index = 0; Index < Functions.Num(); ++Index)
		{
			Functions[Index]->StandInSlot = Index;
		}
	}
	for (int32 Index = 0; Index < Functions.Num(); ++Index)
	{
		FTickFunction* Function = Functions[Index];
		if (!Function || !Function->bEnabled)
		{
			continue;
		}
		Function->StandInElapsedSeconds += DeltaSeconds;
		Function->StandInCooldownSeconds -= DeltaSeconds;
		if (Function->StandInCooldownSeconds > UE_KINDA_SMALL_NUMBER)
		{
			continue;
		}
		const float ElapsedSeconds = std::exchange(Function->StandInElapsedSeconds, 0);
		Function->StandInCooldownSeconds = Function->TickInterval;
		Function->bStandInIsRunning = true;
		if (Function->StandInActor)
		{
			Function->StandInActor->Tick(ElapsedSeconds * Function->StandInActor->CustomTimeDilation);
		}
		else
		{
			const AActor* Owner = Function->StandInComponent->GetOwner();
			Function->StandInComponent->TickComponent(ElapsedSeconds * (Owner ? Owner->CustomTimeDilation : 1), LEVELTICK_All,
				static_cast<FActorComponentTickFunction*>(Function));
		}
		Function->bStandInIsRunning = false;
	}
}

bool UWorld::IsRecordingClientReplay() const
{
	return NetDriver && !NetDriver->IsServer() && DemoNetDriver && DemoNetDriver->IsRecording();
}

bool UWorld::IsPlayingReplay() const
{
	return DemoNetDriver && DemoNetDriver->IsPlaying();
}

void UWorld::Tick(ELevelTick TickType, float DeltaSeconds)
{
	FWorldDelegates::OnWorldTickStart.Broadcast(this, TickType, DeltaSeconds);
	if (DemoNetDriver)
	{
		DemoNetDriver->StandInSeconds += DeltaSeconds;
	}
	if (NetDriver)
	{
		NetDriver->TickDispatch(DeltaSeconds);
	}
	RealTimeSeconds += DeltaSeconds;
	if (!IsPaused())
	{
		StandInTickActors(TickType, DeltaSeconds * GetWorldSettings()->GetEffectiveTimeDilation());
	}
	if (NetDriver)
	{
		NetDriver->TickFlush(DeltaSeconds);
	}
}

bool UWorld::IsPaused() const
{
	return GetWorldSettings()->GetPauserPlayerState() != nullptr;
}

float AActor::GetActorTimeDilation() const
{
	return GetWorld()->GetWorldSettings()->GetEffectiveTimeDilation() * CustomTimeDilation;
}

void UWorld::StandInTickActors(ELevelTick TickType, float DeltaSeconds)
{
	TimeSeconds += DeltaSeconds;
	DeltaTimeSeconds = DeltaSeconds;
	FWorldDelegates::OnWorldPreActorTick.Broadcast(this, TickType, DeltaSeconds);
	for (int32 Group = TG_PrePhysics; Group <= TG_PostPhysics; ++Group)
	{
		StandInRunTicks(Group, DeltaSeconds);
	}
	GetTimerManager().Tick(DeltaSeconds);
	for (UWorldSubsystem* Subsystem : StandInSubsystems)
	{
		if (auto* Tickable = Cast<UTickableWorldSubsystem>(Subsystem); Tickable && Tickable->IsInitialized() && Tickable->IsTickable())
		{
			Tickable->GetStatId();
			Tickable->Tick(DeltaSeconds);
		}
	}
	for (const TWeakObjectPtr<APlayerController>& Controller : PlayerControllerList)
	{
		if (Controller->PlayerCameraManager)
		{
			Controller->PlayerCameraManager->UpdateCamera(DeltaSeconds);
		}
	}
	StandInRunTicks(TG_PostUpdateWork, DeltaSeconds);
	StandInRunTicks(TG_LastDemotable, DeltaSeconds);
	FWorldDelegates::OnWorldPostActorTick.Broadcast(this, TickType, DeltaSeconds);
}
