#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Replication/ZombieNetBackend.h"
#include "Replication/ZombieRecordFeed.h"

class FZombieHandles;
class FZombieHorde;
class FZombieSupervisor;

/** What a send needs of an actor, kept apart from the rest so that a send loop stays in the cache. */
struct FZombieSendSlot
{
	ZoptHandle Handle = ZoptHandle_NULL;
	AActor* Actor = nullptr;
	FZombieNetActor* Entry = nullptr;
	/** Differs each time that an actor is added, which its handle need not. */
	uint64 Serial = 0;
};

/**
 * Keeps the core's graph, which decides what is sent, in step with a table's actors and connections, and with the crowd's records.
 * An actor that the stream moves as its record is in the graph under the record's handle, and otherwise under its own.
 */
class FZombieScheduler final : public IZombieNetBackend
{
public:
	FZombieScheduler(
		FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, FZombieHorde& InHorde, FZombieNetConnections& InConnections);
	/** The table's records must still exist. It touches no actor but through weak pointers, since they may all be gone. */
	virtual ~FZombieScheduler() override;
	UE_NONCOPYABLE(FZombieScheduler)

	/** False once the core has failed, or could not take an actor or a connection. */
	bool IsWorking() const { return Graph.IsWorking() && Refusal.IsEmpty(); }
	const FString& GetFailureCause() const { return Refusal.IsEmpty() ? Graph.GetFailureCause() : Refusal; }
	/** Gives the core up for a cause outside it. */
	void Refuse(const FString& Cause) { Refusal = Cause; }

	virtual void Place(FZombieNetActor& Entry) override;
	virtual void Remove(FZombieNetActor& Entry) override;
	virtual void Retune(FZombieNetActor& Entry) override;
	virtual void Rerate(const FZombieNetActor& Entry) override;
	virtual bool HasLostTrackOf(const FZombieNetActor& Entry) const override;
	virtual void Signal(const FZombieNetActor& Entry, ZoptSignal What) override;
	virtual void SetDormancy(const FZombieNetActor& Entry) override;
	virtual void SetPairing(FZombieNetConnection& Connection, const FZombieNetActor& Entry) override;
	virtual void SetRelation(FZombieNetConnection& Connection, const FZombieNetActor& Entry) override;
	virtual void RemoveConnection(FZombieNetConnection& Connection) override;

	void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves);
	/** Reads a zombie now, where its moves are otherwise read once the frame's actors have ticked. */
	void CatchUpMove(const FZombieNetActor& Entry);
	/** Hands over the moves and rates that have been collected. */
	void Flush();

	/** Adds the connection to the core if it is new. */
	ZoptHandle GetHandle(FZombieNetConnection& Connection);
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
	/** Gives nothing if the graph has no such record. */
	FString FindRecordName(ZoptHandle Handle) const;
	/** No connection can be sent, or lose, more actors than this at once. */
	int32 GetCapacity() const { return Slots.Num(); }

	/** For the calls of a frame, which the transport, the stream and the diagnostics make. */
	TZombieCoreObject<zopt::Graph> Graph;
	/** An actor has another handle. The core knows of no client's copy of it, and will list no leave for one. */
	TFunction<void(const FZombieNetActor&)> OnHandleChanged;

private:
	void Add(FZombieNetActor& Entry);
	/** Gives the handle of the record that an actor is to go under, or null. */
	ZoptHandle FindRecord(const FZombieNetActor& Entry) const;
	/** Returns false if it has none. */
	bool AddAsRecord(FZombieNetActor& Entry);
	void AddAsItself(FZombieNetActor& Entry);
	/** Takes an actor out of the graph, and puts it back under the handle that it is to have now. */
	void ChangeHandle(FZombieNetActor& Entry);
	void RemoveRecord(ZoptHandle Record);
	/** Lets go of an actor's handle and root, without telling the core. */
	void Release(FZombieNetActor& Entry);
	ZoptPlacement ToCorePlacement(const FZombieNetActor& Entry);
	ZoptActorState ReadState(const FZombieNetActor& Entry) const;
	void TrackMoves(FZombieNetActor& Entry, bool bTracks);
	void OnMoved(USceneComponent* Root, EUpdateTransformFlags Flags, ETeleportType Teleport, ZoptHandle Handle);
	void SendTeams(FZombieNetConnection& Connection);
	uint32 GetLevelId(FName LevelName);

	FZombieSupervisor& Supervisor;
	FZombieHandles& Handles;
	FZombieHorde& Horde;
	FZombieNetConnections& Connections;
	FZombieRecordFeed RecordFeed;
	/** The actors that are in the graph as records. */
	TMap<const AActor*, ZoptHandle> RecordsByActor;
	FDelegateHandle DeathBinding;
	FDelegateHandle RemovalBinding;
	FString Refusal;
	/** By the index of the handle. */
	TArray<FZombieSendSlot> Slots;
	uint64 LastSerial = 0;
	TSet<uint32> KnownClasses;
	TMap<FName, uint32> LevelIds;
	TArray<ZoptActorState> Moves;
	TArray<ZoptRateChange> Rates;
};
