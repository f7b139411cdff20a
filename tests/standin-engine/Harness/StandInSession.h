#pragma once

#include "Engine/Level.h"
#include "Engine/NetConnection.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "StandInLink.h"
#include "TimerManager.h"

class ACharacter;
class FStandInSession;
struct FStandInArchive;

struct FStandInSessionSettings
{
	/** A listen server and a standalone game have a player of their own. */
	ENetMode NetMode = NM_DedicatedServer;
	/** Stands for the net driver's ini setting. Null leaves the choice to the ini text or the creation delegate. */
	UClass* GraphClass = nullptr;
	UClass* GameModeClass = nullptr;
	int32 Seed = 1;
	/** How long a client's world goes without its GameState, and so without beginning play. */
	double GameStateDelaySeconds = 0.1;
	double CollectionIntervalSeconds = 5;
	/** Turn off for flat-memory tests, since the counters grow with each actor ever sent. */
	bool bCountsByActor = true;
	/** For benchmarks: no client worlds, no PreReplication and no serialisation. Every send costs the same. */
	bool bSkipsSerialization = false;
	/** Under Iris: whether actors are culled by distance. In Unreal 5.5 that takes a line of ini. */
	bool bIrisCulls = true;
	/** Places the map's actors before play begins: at the start, and after each travel. */
	TFunction<void(FStandInSession&)> LoadMap;
};

struct FStandInJoinSettings
{
	FVector Location{0, 0, 0};
	FStandInLinkSettings Link;
	bool bHasPawn = true;
};

/** One connection, with the client's world at its far end. */
class FStandInClient
{
public:
	/** Null for a replay that is not played back, and in benchmarks. */
	UWorld* GetWorld() const { return World; }
	/** The server's end. Null once the server has dropped it. */
	UNetConnection* GetConnection() const { return Connection.Get(); }
	/** The server's controller for a player: 0 is the first, and split-screen players follow. */
	APlayerController* GetController(int32 PlayerIndex = 0) const;
	APawn* GetPawn(int32 PlayerIndex = 0) const { return GetController(PlayerIndex)->GetPawn(); }
	/** Returns this client's copy of a server actor, or null. */
	template <class T>
	T* Find(const T* ServerActor) const
	{
		return static_cast<T*>(FindCopy(ServerActor));
	}
	template <class T>
	int32 Count() const
	{
		return CountCopies(T::StaticClass());
	}

	void SetLink(const FStandInLinkSettings& Link);
	/** Turns a player's view on both ends. */
	void Look(const FRotator& Rotation, int32 PlayerIndex = 0);
	APlayerController* AddSplitScreenPlayer(const FVector& Location);
	/** Loads or unloads a streaming level at once. The server hears of it after the link's latency. */
	void SetLevelVisible(FName LevelName, bool bVisible);

	FStandInTraffic GetTraffic() const;
	FStandInTraffic GetTraffic(const AActor* ServerActor) const;
	void ResetTraffic();

private:
	friend class FStandInSession;
	AActor* FindCopy(const AActor* ServerActor) const;
	int32 CountCopies(const UClass* Class) const;
	FStandInSession* Session = nullptr;
	UWorld* World = nullptr;
	TWeakObjectPtr<UNetConnection> Connection;
};

/** A server world and its clients' worlds. Several sessions can share a process. */
class FStandInSession
{
public:
	explicit FStandInSession(const FStandInSessionSettings& InSettings = {});
	~FStandInSession();
	UE_NONCOPYABLE(FStandInSession)

	UWorld* GetWorld() const { return World; }
	template <class T>
	T* GetGraph() const
	{
		return World->GetNetDriver()->GetReplicationDriver<T>();
	}
	/** The listen server's or standalone game's own player. */
	APlayerController* GetHost() const { return Host.Get(); }

	/** Ticks the server, then each client. A frame lasts one server tick unless a length is given. */
	void Tick(int32 Frames = 1, float DeltaSeconds = 0);
	/** The wall-clock time of the server's last replication pass. */
	double GetLastReplicationSeconds() const;
	/** Reports what the server's actor channels do, as they do it. */
	void WatchChannels(FStandInChannelWatcher Watcher);

	FStandInClient& Join(const FStandInJoinSettings& Join = {});
	/** One that plays back has a world, which shows the replay as it is recorded and cannot call the server. */
	FStandInClient& JoinAsReplay(bool bPlaysBack = false);
	/** Disconnects the client and frees it. */
	void Leave(FStandInClient& Client);

	template <class T>
	T* Spawn(const FVector& Location = FVector::ZeroVector, UClass* Class = T::StaticClass())
	{
		return World->SpawnActor<T>(Class, FTransform(Location));
	}
	/** Adds an actor as if it were saved in a level. Configure runs on the server's actor and on each client's. */
	template <class T>
	T* Place(const FVector& Location, FName LevelName = NAME_None, TFunction<void(std::type_identity_t<T>&)> Configure = nullptr)
	{
		return static_cast<T*>(PlaceActor(T::StaticClass(), Location, LevelName,
			[Configure](AActor& Actor)
			{
				if (Configure)
				{
					Configure(static_cast<T&>(Actor));
				}
			}));
	}
	/** Loads a level on the server. Where a client lacks it, characters over its ground fall. */
	ULevel* AddStreamingLevel(FName LevelName, const FBox& LevelGround);
	void RemoveStreamingLevel(FName LevelName);
	/** Moves everyone to a new world. Connections, the graph, controllers, player states and the given actors go along. */
	void TravelSeamlessly(const TArray<AActor*>& KeptActors = {});

	/** Runs a console command in the server's world. */
	bool Exec(const TCHAR* Command);
	/** Runs a remote call as if it had just arrived with these arguments. Returns false if that would close the connection. */
	static bool Deliver(UObject& Object, FName FunctionName, FStandInArchive& Arguments);
	/** Stands for a root-motion montage, on a character that has no animation. */
	static void SetRootMotion(ACharacter& Character, bool bIsPlaying);

private:
	friend class FStandInClient;
	struct FPlacement
	{
		UClass* Class;
		FVector Location;
		FName LevelName;
		uint64 NetId;
		TFunction<void(AActor&)> Configure;
	};

	void CreateServerWorld();
	UWorld* CreateClientWorld(UNetConnection& Connection);
	FStandInClient& Connect(const FStandInJoinSettings& Join, bool bIsReplay);
	APlayerController* Login(UPlayer& Player, const FVector& Location, bool bHasPawn);
	void RestartPlayer(APlayerController& Controller, const FVector& Location);
	AActor* PlaceActor(UClass* Class, const FVector& Location, FName LevelName, TFunction<void(AActor&)> Configure);
	static AActor* LoadPlacement(UWorld& Into, const FPlacement& Placement);

	FStandInSessionSettings Settings;
	UWorld* World = nullptr;
	TWeakObjectPtr<APlayerController> Host;
	TArray<TUniquePtr<FStandInClient>> Clients;
	TArray<FPlacement> Placements;
	TMap<FName, TArray<FBox>> Ground;
	double SecondsSinceCollection = 0;
};
