#pragma once

#include "Graph/ZombieNetConnection.h"

class FZombieWorld;

/** What a send needs of an actor, kept apart from the rest so that the send loop stays in the cache. */
struct FZombieSendSlot
{
	ZoptHandle Handle = ZoptHandle_NULL;
	AActor* Actor = nullptr;
	FGlobalActorReplicationInfo* GlobalInfo = nullptr;
	/** Differs each time that an actor is added, which its handle need not. */
	uint64 Serial = 0;
	const FZombieNetActor* Entry = nullptr;
};

/** Keeps the core's graph in step with the node's actors and connections. */
class FZombieCoreGraph
{
public:
	FZombieCoreGraph(const TSharedPtr<FZombieWorld>& InWorld, FZombieNetConnections& InConnections);
	/** Touches no actor but through weak pointers, since they may all be gone. */
	~FZombieCoreGraph();
	UE_NONCOPYABLE(FZombieCoreGraph)

	/** False once the core has failed, or could not take an actor or a connection. */
	bool IsWorking() const { return Graph.IsWorking() && Refusal.IsEmpty(); }
	const FString& GetFailureCause() const { return Refusal.IsEmpty() ? Graph.GetFailureCause() : Refusal; }
	/** Gives the core up for a cause outside it. */
	void Refuse(const FString& Cause) { Refusal = Cause; }

	/** Adds the actor, or brings it up to date with its new placement. */
	void Place(FZombieNetActor& Entry, const FZombiePlacement& Old);
	void Remove(FZombieNetActor& Entry);
	/** Lets go of an actor's handle and root, without telling the core. */
	void Release(FZombieNetActor& Entry);
	void SendTuning(const FZombieNetActor& Entry);
	void SendRate(const FZombieNetActor& Entry);
	void SendDormancy(const FZombieNetActor& Entry);
	void Signal(const FZombieNetActor& Entry, ZoptSignal What);
	void SendPairing(FZombieNetConnection& Connection, const FZombieNetActor& Entry, const FZombiePairing& Pairing);
	void SendRelation(FZombieNetConnection& Connection, const FZombieNetActor& Entry, const FZombiePairing& Pairing);
	void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves);
	/** Reads a zombie now, where its moves are otherwise read once the frame's actors have ticked. */
	void CatchUpMove(const FZombieNetActor& Entry);
	/** Hands over the moves and rates that have been collected. */
	void Flush();

	/** Adds the connection to the core if it is new. */
	ZoptHandle GetHandle(FZombieNetConnection& Connection);
	void Remove(FZombieNetConnection& Connection);
	/** Tells the core of a connection's link, teams and levels. */
	void Describe(FZombieNetConnection& Connection, const TSet<FName>& VisibleLevels);

	bool Holds(FZombieNetConnection& Connection, ZoptHandle Actor);
	bool IsRelevant(FZombieNetConnection& Connection, ZoptHandle Actor);

	/** Returns null for an actor that has left. The result lasts until game code runs. */
	const FZombieSendSlot* Resolve(ZoptHandle Handle) const
	{
		const int32 Index = ZombieBridge::IndexOf(Handle);
		return Handle != ZoptHandle_NULL && Slots.IsValidIndex(Index) && Slots[Index].Handle == Handle ? &Slots[Index] : nullptr;
	}
	const void* GetSlotAddress(ZoptHandle Handle) const { return Slots.GetData() + ZombieBridge::IndexOf(Handle); }
	/** Returns null for an actor that is not in the core's graph. */
	ZoptHandle FindHandle(const AActor* Actor) const;
	/** No connection can be sent, or lose, more actors than this at once. */
	int32 GetCapacity() const { return Slots.Num(); }

	TZombieCoreObject<zopt::Graph> Graph;

private:
	void Add(FZombieNetActor& Entry);
	ZoptPlacement ToCorePlacement(const FZombieNetActor& Entry);
	ZoptActorState ReadState(const FZombieNetActor& Entry) const;
	void TrackMoves(FZombieNetActor& Entry, bool bTracks);
	void OnMoved(USceneComponent* Root, EUpdateTransformFlags Flags, ETeleportType Teleport, ZoptHandle Handle);
	void SendTeams(FZombieNetConnection& Connection);
	uint32 GetLevelId(FName LevelName);

	TSharedPtr<FZombieWorld> World;
	FZombieNetConnections& Connections;
	FDelegateHandle SettingsBinding;
	FDelegateHandle AbandonBinding;
	FString Refusal;
	/** By the index of the handle. */
	TArray<FZombieSendSlot> Slots;
	uint64 LastSerial = 0;
	TSet<uint32> KnownClasses;
	TMap<FName, uint32> LevelIds;
	TArray<ZoptActorState> Moves;
	TArray<ZoptRateChange> Rates;
};
