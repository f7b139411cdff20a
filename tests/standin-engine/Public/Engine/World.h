#pragma once

#include "CollisionQueryParams.h"
#include "GameFramework/Actor.h"
#include "Math/Box.h"
#include "Subsystems/SubsystemCollection.h"
#include "Subsystems/WorldSubsystem.h"
#include "World.generated.h"

class AGameModeBase;
class AGameStateBase;
class FTimerManager;
class UDemoNetDriver;
class ULevel;
class APlayerController;
class AWorldSettings;

struct FActorSpawnParameters
{
	FName Name;
	AActor* Owner = nullptr;
	APawn* Instigator = nullptr;
	ULevel* OverrideLevel = nullptr;
	ESpawnActorCollisionHandlingMethod SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::Undefined;
	uint8 bDeferConstruction : 1 = false;
	EObjectFlags ObjectFlags = RF_NoFlags;
};

class FConstPlayerControllerIterator
{
public:
	explicit FConstPlayerControllerIterator(const TArray<TWeakObjectPtr<APlayerController>>& InList)
		: List(InList)
	{
	}
	explicit operator bool() const { return Index < List.Num(); }
	void operator++() { ++Index; }
	const TWeakObjectPtr<APlayerController>& operator*() const { return List[Index]; }
	const TWeakObjectPtr<APlayerController>* operator->() const { return &List[Index]; }

private:
	const TArray<TWeakObjectPtr<APlayerController>>& List;
	int32 Index = 0;
};

DECLARE_MULTICAST_DELEGATE_OneParam(FOnActorSpawned, AActor*);

UCLASS()
class UWorld final : public UObject
{
	GENERATED_BODY()

public:
	struct InitializationValues
	{
	};
	using FOnGameStateSetEvent = TMulticastDelegate<void(AGameStateBase*)>;
	FOnGameStateSetEvent GameStateSetEvent;
	TMulticastDelegate<void()> OnWorldBeginPlay;
	TEnumAsByte<EWorldType::Type> WorldType = EWorldType::None;
	uint8 bIsTearingDown : 1 = false;
	UPROPERTY()
	TObjectPtr<ULevel> PersistentLevel;
	UPROPERTY()
	TObjectPtr<UNetDriver> NetDriver;

	static UWorld* CreateWorld(const EWorldType::Type InWorldType, bool bInformEngineOfWorld, FName WorldName = NAME_None);
	void DestroyWorld(bool bInformEngineOfWorld, UWorld* NewWorld = nullptr);
	void InitializeActorsForPlay(const FURL& InURL, bool bResetTime = true);
	/** Without a game mode this begins play for subsystems only. */
	void BeginPlay();
	void Tick(ELevelTick TickType, float DeltaSeconds);
	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	bool IsGameWorld() const { return WorldType == EWorldType::Game || WorldType == EWorldType::PIE; }
	bool HasBegunPlay() const { return bBegunPlay; }
	bool AreActorsInitialized() const { return bActorsInitialized; }
	double GetTimeSeconds() const { return TimeSeconds; }
	double GetRealTimeSeconds() const { return RealTimeSeconds; }
	bool IsPaused() const;
	float GetDeltaSeconds() const { return DeltaTimeSeconds; }
	ENetMode GetNetMode() const { return StandInNetMode == NM_ListenServer && !NetDriver ? NM_Standalone : StandInNetMode; }
	bool IsNetMode(ENetMode Mode) const { return GetNetMode() == Mode; }
	UNetDriver* GetNetDriver() const { return NetDriver; }
	UDemoNetDriver* GetDemoNetDriver() const { return DemoNetDriver; }
	void SetDemoNetDriver(UDemoNetDriver* const InDemoNetDriver) { DemoNetDriver = InDemoNetDriver; }
	bool IsPlayingReplay() const;
	bool IsRecordingClientReplay() const;
	AGameModeBase* GetAuthGameMode() const { return AuthorityGameMode; }
	AGameStateBase* GetGameState() const { return GameState; }
	template <class T>
	T* GetGameState() const
	{
		return Cast<T>((UObject*)GetGameState());
	}
	void SetGameState(AGameStateBase* NewGameState)
	{
		GameState = NewGameState;
		GameStateSetEvent.Broadcast(NewGameState);
	}
	AWorldSettings* GetWorldSettings() const { return StandInWorldSettings; }
	const TArray<ULevel*>& GetLevels() const { return Levels; }
	FTimerManager& GetTimerManager() const;
	FConstPlayerControllerIterator GetPlayerControllerIterator() const { return FConstPlayerControllerIterator(PlayerControllerList); }
	APlayerController* GetFirstPlayerController() const { return PlayerControllerList.IsEmpty() ? nullptr : PlayerControllerList[0].Get(); }
	template <class T>
	T* GetSubsystem() const
	{
		for (UWorldSubsystem* Subsystem : StandInSubsystems)
		{
			if (T* Found = Cast<T>(Subsystem))
			{
				return Found;
			}
		}
		return nullptr;
	}
	template <class T>
	static T* GetSubsystem(const UWorld* World)
	{
		return World ? World->GetSubsystem<T>() : nullptr;
	}

	AActor* SpawnActor(UClass* Class, const FTransform* Transform, const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters());
	template <class T>
	T* SpawnActor(UClass* Class, const FTransform& Transform, const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return Cast<T>(SpawnActor(Class, &Transform, SpawnParameters));
	}
	template <class T>
	T* SpawnActor(UClass* Class, const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return SpawnActor<T>(Class, FTransform(), SpawnParameters);
	}
	template <class T>
	T* SpawnActor(const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return SpawnActor<T>(T::StaticClass(), SpawnParameters);
	}
	template <class T>
	T* SpawnActor(UClass* Class, const FVector& Location, const FRotator& Rotation,
		const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return SpawnActor<T>(Class, FTransform(Rotation, Location), SpawnParameters);
	}
	template <class T>
	T* SpawnActor(const FVector& Location, const FRotator& Rotation, const FActorSpawnParameters& SpawnParameters = FActorSpawnParameters())
	{
		return SpawnActor<T>(T::StaticClass(), Location, Rotation, SpawnParameters);
	}
	template <class T>
	T* SpawnActorDeferred(UClass* Class, const FTransform& Transform, AActor* Owner = nullptr)
	{
		FActorSpawnParameters Parameters;
		Parameters.Owner = Owner;
		Parameters.bDeferConstruction = true;
		return SpawnActor<T>(Class, Transform, Parameters);
	}
	bool DestroyActor(AActor* Actor, bool bNetForce = false, bool bShouldModifyLevel = true);
	void AddNetworkActor(AActor* Actor);
	/** It meets only the tops of StandInFloors, from above. */
	bool LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End, ECollisionChannel TraceChannel,
		const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
		const FCollisionResponseParams& ResponseParam = FCollisionResponseParams::DefaultResponseParam) const;
	TArray<FBox> StandInFloors;
	FDelegateHandle AddOnActorSpawnedHandler(const FOnActorSpawned::FDelegate& InHandler) const { return OnActorSpawned.Add(InHandler); }
	void RemoveOnActorSpawnedHandler(FDelegateHandle InHandle) const { OnActorSpawned.Remove(InHandle); }

private:
	static UWorld* StandInCreate(EWorldType::Type Type, ENetMode NetMode, uint64 WorldSettingsNetId);
	AActor* StandInCreateActor(UClass* Class, const FTransform& Transform, const FActorSpawnParameters& Parameters, uint64 NetId);
	void StandInAdopt(AActor* Actor, ULevel* Level);
	void StandInRelease(AActor* Actor);
	ULevel* StandInAddLevel(FName LevelName);
	ULevel* StandInFindLevel(FName LevelName) const;
	void StandInRemoveLevel(ULevel* Level, EEndPlayReason::Type Reason);
	TArray<AActor*> StandInShuffledActors() const;
	void StandInAddTick(FTickFunction& Function);
	void StandInRemoveTick(FTickFunction& Function);
	void StandInTickActors(ELevelTick TickType, float DeltaSeconds);
	void StandInRunTicks(int32 Group, float DeltaSeconds);
	UPROPERTY()
	TArray<ULevel*> Levels;
	UPROPERTY()
	TObjectPtr<AGameModeBase> AuthorityGameMode;
	UPROPERTY()
	TObjectPtr<UDemoNetDriver> DemoNetDriver;
	UPROPERTY()
	TObjectPtr<AGameStateBase> GameState;
	UPROPERTY()
	TObjectPtr<AWorldSettings> StandInWorldSettings;
	UPROPERTY()
	TArray<TObjectPtr<UWorldSubsystem>> StandInSubsystems;
	TArray<TWeakObjectPtr<APlayerController>> PlayerControllerList;
	mutable FOnActorSpawned OnActorSpawned;
	mutable TPimplPtr<FTimerManager> StandInTimers;
	TMulticastDelegate<void()> StandInOnActorsInitialized;
	double TimeSeconds = 0;
	double RealTimeSeconds = 0;
	float DeltaTimeSeconds = 0;
	bool bBegunPlay = false;
	bool bActorsInitialized = false;
	ENetMode StandInNetMode = NM_Standalone;
	TArray<FTickFunction*> StandInTicks[TG_MAX];
	TMap<uint64, AActor*> StandInActorsByNetId;
	/** The ground of each streaming level that this world has not loaded. */
	TMap<FName, TArray<FBox>> StandInMissingGround;
};

class FWorldDelegates
{
public:
	static TMulticastDelegate<void(UWorld*, const UWorld::InitializationValues)> OnPostWorldInitialization;
	static TMulticastDelegate<void(UWorld*, ELevelTick, float)> OnWorldTickStart, OnWorldPreActorTick, OnWorldPostActorTick;
	static TMulticastDelegate<void(UWorld*)> OnWorldBeginTearDown;
	static TMulticastDelegate<void(UWorld*, bool, bool)> OnWorldCleanup;
	static TMulticastDelegate<void(ULevel*, UWorld*)> LevelAddedToWorld, LevelRemovedFromWorld;
};
