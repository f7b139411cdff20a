#pragma once

#include "Bridge/ZombieBridge.h"
#include "Stream/ZombieFloors.h"
#include "UObject/ObjectKey.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieHorde;
class FZombieNetConnections;
class FZombieReplicators;
class FZombieScheduler;
class FZombieStream;
class UNetConnection;
class UNetDriver;
class UZombieStreamRelay;
class UZombieStreamTag;
struct FZombieHordeMember;
struct FZombieNetConnection;

/**
 * The server's end of the stream, and the one owner of which zombies are in it. The core writes the bytes, and this sends them in
 * calls to each player's controller. It lasts as long as the scheduler, and gives every zombie back to the engine when it goes.
 */
class FZombieStreamSender
{
public:
	/** Pass bInFollowsSpawns if the core schedules the actors too, and the stream is written after them. */
	FZombieStreamSender(UNetDriver& InDriver, FZombieScheduler& InScheduler, FZombieNetConnections& InConnections, FZombieStream& InStream,
		FZombieHorde& InHorde, FZombieReplicators& InReplicators, bool bInFollowsSpawns = true);
	~FZombieStreamSender();
	UE_NONCOPYABLE(FZombieStreamSender)

	uint8 GetEpoch() const { return Epoch; }
	ZoptStreamTime GetTime() const;
	bool FollowsSpawns() const { return bFollowsSpawns; }

	/** Decides whether the stream runs in this frame, and has each zombie placed again that must move into or out of it. */
	void BeginFrame();
	/** Moves a zombie into or out of the stream, and returns whether it is in. The core must hear of that before its next frame. */
	bool Update(FZombieHordeMember& Zombie);
	/** Gives an actor's movement back to the engine, if the stream has it. */
	void Release(AActor& Actor);

	/** Call it before the connection's gather. */
	void Prepare(FZombieNetConnection& Connection);
	/** The part of the link that this frame's other sends must leave for the stream, which is written after them. Gather first. */
	int64 GetReserveBytes(const FZombieNetConnection& Connection) const;
	/** Call it after the connection's report. */
	ZoptStreamed Send(FZombieNetConnection& Connection);
	void Acknowledge(const AActor& Controller, const TArray<uint8>& Acknowledgement);
	void Confirm(const AActor& Controller, uint16 Number);
	void NoteDecline(const AActor& Controller);

private:
	struct FLink
	{
		TWeakObjectPtr<UZombieStreamRelay> Relay;
		bool bHasDeclined = false;
		bool bHasSentNonsense = false;
		/** Where calls are queued: the number of the last one sent, and of the newest that has arrived. */
		uint16 SentNumber = 0;
		uint16 ConfirmedNumber = 0;
		double SentAtSeconds = 0.0;
		double SecondsAtCeiling = 0.0;
	};

	/** The handle that clients are to know it by. */
	static ZoptHandle GetStreamHandle(const FZombieHordeMember& Zombie);
	bool IsStreamed(const FZombieHordeMember& Zombie) const;
	bool CanCarry(const FZombieHordeMember& Zombie);
	/** Says why some viewer would see streamed zombies stand still, or gives nothing. */
	FString FindObstacle() const;
	void RemoveClosedLinks();
	FLink* FindLink(const AActor& Controller);
	ZoptTransport GetTransport(const UNetConnection& NetConnection) const;
	ZoptStreamRoom FindRoom(const FZombieNetConnection& Connection, const FLink& Link) const;
	/** Sends what is in Message. */
	void Call(FLink& Link, bool bIsQueued);
	void WatchCeiling(FLink& Link, const ZoptStreamed& Written);

	UNetDriver& Driver;
	FZombieScheduler& Scheduler;
	FZombieNetConnections& Connections;
	FZombieStream& Stream;
	FZombieHorde& Horde;
	FZombieReplicators& Replicators;
	const uint8 Epoch;
	const bool bFollowsSpawns;
	/** It runs for records whatever the settings say, and whatever keeps it from moving actors. */
	bool bIsRunning = false;
	bool bMovesActors = false;
	bool bHasWarnedOfCeiling = false;
	/** By the driver's clock. */
	double NowSeconds = 0.0;
	double FrameSeconds = 0.0;
	FZombieFloors Floors;
	FString Obstacle;
	FDelegateHandle ManagedBinding;
	TMap<TObjectKey<AActor>, TWeakObjectPtr<UZombieStreamTag>> Streamed;
	TMap<TObjectKey<UNetConnection>, FLink> Links;
	TArray<uint8> Bytes;
	TArray<uint32> Lengths;
	TArray<uint8> Message;
};
