#pragma once

#include "Replication/ZombieNetActor.h"

/** What holds between one actor and one connection. */
struct FZombiePairing
{
	ZoptTuning Tuning{};
	EZombieNetVisibility Chosen = EZombieNetVisibility::ByRoute;
	/** What IsNetRelevantFor and GetNetDormancy last said. */
	EZombieNetVisibility Answered = EZombieNetVisibility::ByRoute;
	bool bIsDormant = false;
	/** The actor is temporary, and the client has had its one send. */
	bool bIsSpent = false;
	/** Set from when IsNetRelevantFor first says no until that is applied. */
	TOptional<double> RefusedAtSeconds;

	EZombieNetVisibility GetVisibility() const
	{
		return bIsSpent ? EZombieNetVisibility::Hidden : Chosen != EZombieNetVisibility::ByRoute ? Chosen : Answered;
	}
	bool IsEmpty() const
	{
		return GetVisibility() == EZombieNetVisibility::ByRoute && Tuning.fields == 0 && !bIsDormant && !RefusedAtSeconds.IsSet();
	}
};

/** What FZombieRelevancy remembers of one connection. */
struct FZombieRelevancyMemory
{
	/** When to ask IsNetRelevantFor again, of the actors whose last answer differed from their route. */
	TMap<const FZombieNetActor*, double> RecheckSeconds;
	uint64 LastAskedFrame = 0;
	uint32 OwnershipHash = 0;
};

/** One client's connection, with its split-screen children. A transport derives its own record from it. */
struct FZombieNetConnection
{
	FZombieNetConnection() = default;
	virtual ~FZombieNetConnection() = default;
	UE_NONCOPYABLE(FZombieNetConnection)

	/** False once the net driver has dropped it. */
	virtual bool IsOpen() const = 0;
	/** Only while it is open. */
	virtual UNetConnection& GetNetConnection() const = 0;

	EZombieNetVisibility GetVisibility(const AActor& Actor) const;
	/** Whether the game, an owner or a team keeps this actor from the connection, so that nothing more of it may be sent. */
	bool IsKeptFrom(const FZombieNetActor& Entry) const;
	/** Whether only an actor's own owner-only flag keeps it away. The default driver then leaves its channel open a while, unused. */
	bool IsFormerOwnerOf(const FZombieNetActor& Entry) const;
	/** What the engine's link will still take in this frame. It is negative once the link is over full. */
	int64 GetFreeBytes() const;

	/** The game's choices, which last through seamless travel. */
	TArray<uint32> Teams;
	FZombieConnectionBudget Budget;
	TMap<TObjectKey<AActor>, FZombiePairing> Pairings;
	FZombieRelevancyMemory Relevancy;

	/** Null while it is not in the core. */
	ZoptHandle Handle = ZoptHandle_NULL;
	/** What the core has yet to hear of, and the levels that it last heard of. */
	bool bHasNewTeams = true;
	TArray<FName> Levels;
};

/** A net driver's connections. Each is added when it is first named, since the engine tells a graph's node of none. */
class FZombieNetConnections
{
public:
	/** Makes the transport's record, or returns null for a connection that the transport does not serve. */
	using FMakeRecord = TFunction<TUniquePtr<FZombieNetConnection>(UNetConnection&)>;
	using FRecords = TMap<TObjectKey<UNetConnection>, TUniquePtr<FZombieNetConnection>>;

	explicit FZombieNetConnections(FMakeRecord InMakeRecord)
		: MakeRecord(MoveTemp(InMakeRecord))
	{
	}

	/** A split-screen child gives its parent. */
	static UNetConnection* GetRoot(UNetConnection* NetConnection);

	/** Returns null for a connection that has closed, or that the transport does not serve. */
	FZombieNetConnection* FindOrAdd(UNetConnection* NetConnection);
	/** Some may have closed. */
	const FRecords& GetAll() const { return All; }
	void RemoveClosed(TFunctionRef<void(FZombieNetConnection&)> BeforeRemoval);

private:
	FMakeRecord MakeRecord;
	FRecords All;
};
