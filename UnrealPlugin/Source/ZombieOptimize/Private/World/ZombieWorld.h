#pragma once

#include "Core/ZombieBridge.h"
#include "Gameplay/ZombieGameplay.h"
#include "Stream/ZombieStreamReceiver.h"
#include "World/ZombieHandles.h"
#include "World/ZombieHorde.h"
#include "World/ZombieObservers.h"

class FZombieStreamSender;

/** What a world tells each graph that replicates it. */
class IZombieReplicator
{
public:
	virtual ~IZombieReplicator() = default;
	/** Whether the core's graph decides when this actor is sent. */
	virtual bool Schedules(const AActor& Actor) const = 0;
	virtual void MarkChanged(const AActor& Actor) = 0;
	/** The actor became a zombie, stopped being one, or has new flags. */
	virtual void NotifyZombieChanged(const AActor& Actor) = 0;
	/** Called once a frame, even with no client connected. Some of the zombies may not be in this graph. */
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) = 0;
};

/** All that the plugin keeps for one world. It is shared, so that what outlives the world's subsystem can still let go of it. */
class FZombieWorld
{
public:
	/** Returns null outside a game world, and once that has shut down. */
	static TSharedPtr<FZombieWorld> Find(const UObject* WorldContext);

	explicit FZombieWorld(UWorld& InWorld);

	/** Only for use in a frame: the world may be gone while others still hold this object. */
	UWorld& GetWorld() const { return World; }

	/** The settings in force, as the text that a core object is made from. */
	rust::Slice<const char> GetSettings() const { return ZombieBridge::In(SettingsText); }
	/** Returns Project Settings as that text, or logs why the core refuses them. */
	static TOptional<TArray<char>> ReadSettings();
	/** Reads Project Settings again. If the core refuses them, the old ones stay. */
	bool ReloadSettings();
	/** Whether the settings in force ask for the movement stream. */
	bool IsStreamEnabled() const { return bIsStreamEnabled; }

	/** Runs after packets have been received, and before actors tick. */
	void BeginFrame();
	/** Runs after actors and cameras have moved, and before replication. */
	void EndFrame(float DeltaSeconds);
	/** Takes the place of both in a pause, when no actor ticks but the net driver still does. */
	void RunPausedFrame();

	bool IsScheduledByGraph(const AActor& Actor) const;
	/** Has an actor sent at once, with or without our graph. On a client it does nothing. */
	void MarkChanged(AActor& Actor);
	void NotifyZombieChanged(const AActor& Actor);

private:
	/** Reads the zombies, for the manager and the graphs. */
	void ReportMoves();

	UWorld& World;
	TArray<char> SettingsText;
	bool bIsStreamEnabled;
	double LastFrameRealSeconds = 0.0;

public:
	FZombieHandles Handles;
	FZombieObservers Observers;
	FZombieHorde Horde;
	TArray<IZombieReplicator*> Replicators;

	/** The manager has had this frame's moves and observers. Gives the game's time since the last frame, and then the real time. */
	TMulticastDelegate<void(float, double)> OnFrame;
	/** GetSettings has changed. */
	TMulticastDelegate<void()> OnSettingsChanged;
	/** The game is rehearsing a failure: abandon your core object. */
	TMulticastDelegate<void()> OnAbandon;

	/** Set while our graph has a working core. */
	FZombieStreamSender* StreamSender = nullptr;
	FZombieStreamReceiver StreamReceiver{*this};

	/** After the delegates, since it binds them. */
	FZombieGameplay Gameplay{*this};
};
