#include "StandInSession.h"

#include "Engine/DemoNetDriver.h"
#include "GameFramework/Character.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/PlayerState.h"
#include "HAL/IConsoleManager.h"
#include "StandInNet.h"
#include "StandInTest.h"

FStandInSession::FStandInSession(const FStandInSessionSettings& InSettings)
	: Settings(InSettings)
{
	FMath::RandInit(Settings.Seed);
	CreateServerWorld();
	if (Settings.NetMode != NM_Standalone)
	{
		UNetDriver* Driver = World->NetDriver = NewObject<UNetDriver>();
		Driver->StandIn->bSkipsSerialization = Settings.bSkipsSerialization;
		Driver->StandIn->bIrisCulls = Settings.bIrisCulls;
		Driver->SetWorld(World);
		if (Settings.GraphClass)
		{
			Driver->ReplicationDriverClassName = Settings.GraphClass->GetPathName();
		}
		if (!Driver->IsUsingIrisReplication())
		{
			Driver->SetReplicationDriver(UReplicationDriver::CreateReplicationDriver(Driver, FURL(), World));
		}
	}
	World->InitializeActorsForPlay(FURL());
	if (Settings.NetMode != NM_DedicatedServer)
	{
		Host = Login(*NewObject<UPlayer>(), FVector::ZeroVector, true);
	}
	World->BeginPlay();
}

FStandInSession::~FStandInSession()
{
	while (!Clients.IsEmpty())
	{
		Leave(*Clients.Last());
	}
	// The engine shuts the net driver down first, so its graph never hears that the actors went.
	if (UNetDriver* Driver = std::exchange(World->NetDriver, nullptr))
	{
		Driver->SetReplicationDriver(nullptr);
	}
	World->DestroyWorld(false);
	StandInTest::CollectGarbage();
}

void FStandInSession::CreateServerWorld()
{
	World = UWorld::StandInCreate(EWorldType::Game, Settings.NetMode, StandIn::NextNetId());
	Placements.Reset();
	Ground.Reset();
	World->AuthorityGameMode =
		World->SpawnActor<AGameModeBase>(Settings.GameModeClass ? Settings.GameModeClass : AGameModeBase::StaticClass());
	if (Settings.LoadMap)
	{
		Settings.LoadMap(*this);
	}
}

UWorld* FStandInSession::CreateClientWorld(UNetConnection& Connection)
{
	UWorld* Made = UWorld::StandInCreate(EWorldType::Game, NM_Client, World->GetWorldSettings()->StandInNetId);
	Made->StandInMissingGround = Ground;
	UNetDriver* Driver = Made->NetDriver = NewObject<UNetDriver>();
	Driver->StandIn->bIsClient = true;
	Driver->StandIn->ServerEnd = &Connection;
	Driver->SetWorld(Made);
	for (const FPlacement& Placement : Placements)
	{
		LoadPlacement(*Made, Placement);
	}
	Made->InitializeActorsForPlay(FURL());
	Made->BeginPlay();
	Connection.StandIn->ClientWorld = Made;
	Connection.StandIn->GameStateAcceptedSeconds = Connection.Driver->GetElapsedTime() + Settings.GameStateDelaySeconds;
	return Made;
}

void FStandInSession::Tick(int32 Frames, float DeltaSeconds)
{
	if (DeltaSeconds == 0)
	{
		DeltaSeconds = 1.f / GetDefault<UNetDriver>()->GetNetServerMaxTickRate();
	}
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		++GFrameCounter;
		World->Tick(LEVELTICK_All, DeltaSeconds);
		for (const TUniquePtr<FStandInClient>& Client : Clients)
		{
			if (Client->World)
			{
				Client->World->Tick(LEVELTICK_All, DeltaSeconds);
			}
		}
		StandIn::TickFakeThreads();
		SecondsSinceCollection += DeltaSeconds;
		if (SecondsSinceCollection >= Settings.CollectionIntervalSeconds)
		{
			SecondsSinceCollection = 0;
			StandInTest::CollectGarbage();
		}
	}
}

void FStandInSession::WatchChannels(FStandInChannelWatcher Watcher)
{
	World->NetDriver->StandIn->Watcher = MoveTemp(Watcher);
}

double FStandInSession::GetLastReplicationSeconds() const
{
	return World->NetDriver->StandIn->LastReplicationSeconds;
}

FStandInClient& FStandInSession::Join(const FStandInJoinSettings& Join)
{
	return Connect(Join, false);
}

FStandInClient& FStandInSession::JoinAsReplay(bool bPlaysBack)
{
	FStandInClient& Client = Connect({.bHasPawn = false}, true);
	if (bPlaysBack)
	{
		Client.World = CreateClientWorld(*Client.Connection);
		Client.World->SetDemoNetDriver(NewObject<UDemoNetDriver>());
		Client.World->GetDemoNetDriver()->bStandInIsPlaying = true;
	}
	return Client;
}

FStandInClient& FStandInSession::Connect(const FStandInJoinSettings& Join, bool bIsReplay)
{
	UNetDriver& Driver = *World->NetDriver;
	UNetConnection* Connection = Driver.ClientConnections.Add_GetRef(NewObject<UNetConnection>());
	Connection->Driver = &Driver;
	Connection->bReplay = bIsReplay;
	Connection->StandIn = MakePimpl<FStandInLink>();
	Connection->StandIn->bCountsByActor = Settings.bCountsByActor && !Settings.bSkipsSerialization;
	FStandInClient& Client = *Clients.Add_GetRef(MakeUnique<FStandInClient>());
	Client.Session = this;
	Client.Connection = Connection;
	Client.SetLink(Join.Link);
	if (Driver.ReplicationDriver)
	{
		Driver.ReplicationDriver->AddClientConnection(Connection);
	}
	StandIn::AddPastDestructions(*Connection);
	if (!bIsReplay && !Settings.bSkipsSerialization)
	{
		Client.World = CreateClientWorld(*Connection);
	}
	if (bIsReplay)
	{
		for (const auto& Level : Ground)
		{
			Client.SetLevelVisible(Level.Key, true);
		}
	}
	Login(*Connection, Join.Location, Join.bHasPawn);
	return Client;
}

APlayerController* FStandInSession::Login(UPlayer& Player, const FVector& Location, bool bHasPawn)
{
	AGameModeBase& GameMode = *World->GetAuthGameMode();
	// The controller is spawned, and so routed, before it has a connection.
	APlayerController* Controller = Player.PlayerController = Spawn<APlayerController>(Location, GameMode.PlayerControllerClass);
	Controller->Player = &Player;
	if (UNetConnection* Connection = Controller->NetConnection = Cast<UNetConnection>(&Player))
	{
		Connection->OwningActor = Controller;
	}
	if (bHasPawn)
	{
		RestartPlayer(*Controller, Location);
	}
	GameMode.PostLogin(Controller);
	return Controller;
}

void FStandInSession::RestartPlayer(APlayerController& Controller, const FVector& Location)
{
	if (APawn* Pawn = Spawn<APawn>(Location, World->GetAuthGameMode()->DefaultPawnClass))
	{
		Controller.Possess(Pawn);
	}
}

void FStandInSession::Leave(FStandInClient& Client)
{
	if (UNetConnection* Connection = Client.GetConnection())
	{
		World->NetDriver->StandInRemoveConnection(Connection);
	}
	if (Client.World)
	{
		Client.World->DestroyWorld(false);
	}
	Clients.RemoveAll([&](const TUniquePtr<FStandInClient>& Other) { return Other.Get() == &Client; });
}

AActor* FStandInSession::LoadPlacement(UWorld& Into, const FPlacement& Placement)
{
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = Into.StandInFindLevel(Placement.LevelName);
	if (!Parameters.OverrideLevel)
	{
		return nullptr;
	}
	const FTransform Transform(Placement.Location);
	AActor* Actor = Into.StandInCreateActor(Placement.Class, Transform, Parameters, Placement.NetId);
	Actor->bNetStartup = true;
	Placement.Configure(*Actor);
	if (Into.IsNetMode(NM_Client) && Actor->GetIsReplicated())
	{
		Actor->Role = ROLE_SimulatedProxy;
	}
	Into.AddNetworkActor(Actor);
	Actor->FinishSpawning(Transform);
	return Actor;
}

AActor* FStandInSession::PlaceActor(UClass* Class, const FVector& Location, FName LevelName, TFunction<void(AActor&)> Configure)
{
	const FPlacement Placement = Placements.Add_GetRef({Class, Location, LevelName, StandIn::NextNetId(), MoveTemp(Configure)});
	for (const TUniquePtr<FStandInClient>& Client : Clients)
	{
		if (Client->World && Client->World->GetWorldSettings()->StandInNetId == World->GetWorldSettings()->StandInNetId)
		{
			LoadPlacement(*Client->World, Placement);
		}
	}
	return LoadPlacement(*World, Placement);
}

ULevel* FStandInSession::AddStreamingLevel(FName LevelName, const FBox& LevelGround)
{
	Ground.Add(LevelName, {LevelGround});
	for (const TUniquePtr<FStandInClient>& Client : Clients)
	{
		if (Client->World)
		{
			Client->World->StandInMissingGround.Add(LevelName, {LevelGround});
		}
	}
	ULevel* Level = World->StandInAddLevel(LevelName);
	FWorldDelegates::LevelAddedToWorld.Broadcast(Level, World);
	return Level;
}

void FStandInSession::RemoveStreamingLevel(FName LevelName)
{
	World->StandInRemoveLevel(World->StandInFindLevel(LevelName), EEndPlayReason::RemovedFromWorld);
	Placements.RemoveAll([&](const FPlacement& Placement) { return Placement.LevelName == LevelName; });
	for (const TUniquePtr<FStandInClient>& Client : Clients)
	{
		Client->SetLevelVisible(LevelName, false);
	}
}

/** Moves the listed actors to another world without ending their play. */
static void CarryOver(UWorld& From, UWorld& To, const TArray<uint64>& NetIds)
{
	for (const uint64 NetId : NetIds)
	{
		// A client leaves its dormant copies behind.
		if (AActor* Actor = From.StandInActorsByNetId.FindRef(NetId); Actor && (Actor->HasAuthority() || Actor->NetDormancy <= DORM_Awake))
		{
			From.StandInRelease(Actor);
			To.StandInAdopt(Actor, To.PersistentLevel);
			if (APlayerController* Controller = Cast<APlayerController>(Actor))
			{
				CarryOver(From, To, {Controller->PlayerCameraManager->StandInNetId});
			}
		}
	}
}

/** A client cannot know what the server keeps. It takes all its spawned copies along, and loses each when its close arrives. */
static TArray<uint64> ListCopiesThatTravel(const UWorld& ClientWorld)
{
	TArray<uint64> NetIds;
	for (const AActor* Actor : ClientWorld.PersistentLevel->Actors)
	{
		if (IsValid(Actor) && !Actor->HasAuthority() && !Actor->IsNetStartupActor())
		{
			NetIds.Add(Actor->StandInNetId);
		}
	}
	return NetIds;
}

void FStandInSession::TravelSeamlessly(const TArray<AActor*>& KeptActors)
{
	UWorld* OldWorld = World;
	UNetDriver* Driver = World->NetDriver;
	TArray<uint64> Kept;
	TArray<TPair<APlayerController*, FVector>> Restarts;
	for (const AActor* Actor : KeptActors)
	{
		Kept.Add(Actor->StandInNetId);
	}
	for (const TWeakObjectPtr<APlayerController>& Controller : World->PlayerControllerList)
	{
		Kept.Append(TArray<uint64>{Controller->StandInNetId, Controller->PlayerState->StandInNetId});
		if (APawn* Pawn = Controller->GetPawn(); Pawn && !KeptActors.Contains(Pawn))
		{
			Restarts.Add({Controller.Get(), Pawn->GetActorLocation()});
			Controller->UnPossess();
		}
	}
	if (Driver)
	{
		Driver->ResetGameWorldState();
	}

	CreateServerWorld();
	CarryOver(*OldWorld, *World, Kept);
	OldWorld->DestroyWorld(false, World);
	World->NetDriver = Driver;
	if (Driver)
	{
		Driver->SetWorld(World);
	}
	World->InitializeActorsForPlay(FURL());
	for (const TUniquePtr<FStandInClient>& Client : Clients)
	{
		if (UNetConnection* Connection = Client->GetConnection())
		{
			FStandInLink& Link = *Connection->StandIn;
			Link.MapLoadedSeconds = Driver->GetElapsedTime() + 2 * Link.Settings.OneWayLatencySeconds + Settings.GameStateDelaySeconds;
			if (UWorld* OldClientWorld = Client->World)
			{
				Client->World = CreateClientWorld(*Connection);
				CarryOver(*OldClientWorld, *Client->World, Kept);
				CarryOver(*OldClientWorld, *Client->World, ListCopiesThatTravel(*OldClientWorld));
				OldClientWorld->DestroyWorld(false, Client->World);
			}
		}
	}
	for (const auto& [Controller, Location] : Restarts)
	{
		RestartPlayer(*Controller, Location);
	}
	World->BeginPlay();
	StandInTest::CollectGarbage();
}

bool FStandInSession::Exec(const TCHAR* Command)
{
	return IConsoleManager::Get().ProcessUserConsoleInput(Command, *GLog, World);
}

bool FStandInSession::Deliver(UObject& Object, FName FunctionName, FStandInArchive& Arguments)
{
	return Object.FindFunction(FunctionName)->StandInReceive(&Object, Arguments);
}

void FStandInSession::SetRootMotion(ACharacter& Character, bool bIsPlaying)
{
	Character.bStandInInRootMotion = bIsPlaying;
}
