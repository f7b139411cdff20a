#pragma once

#include "Core/ZombieBridge.h"
#include "UObject/ObjectKey.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieCoreGraph;
class FZombieNetConnections;
class FZombieWorld;
class UNetConnection;
class UReplicationGraph;
class UZombieStreamRelay;
class UZombieStreamTag;
struct FZombieHordeMember;
struct FZombieNetConnection;

/** The server's end of the stream. It lasts as long as the core's graph, and gives every zombie back to the engine when it goes. */
class FZombieStreamSender
{
public:
	FZombieStreamSender(
		FZombieWorld& InWorld, UReplicationGraph& InEngineGraph, FZombieCoreGraph& InCore, FZombieNetConnections& InConnections);
	~FZombieStreamSender();
	UE_NONCOPYABLE(FZombieStreamSender)

	uint8 GetEpoch() const { return Epoch; }
	ZoptStreamTime GetTime() const;

	/** Decides whether the stream runs in this frame. Call it before the zombies are read. */
	void BeginFrame();
	/** Whether Update would change anything. The engine announces none of the causes, so each zombie is asked in each frame. */
	bool IsOutOfDate(const FZombieHordeMember& Zombie) const;
	/** Moves a zombie into or out of the stream. The core must hear of that before its next frame. */
	void Update(FZombieHordeMember& Zombie);
	/** Gives an actor's movement back to the engine, if the stream has it. */
	void Release(AActor& Actor);

	/** Call it before the connection's gather. */
	void Prepare(FZombieNetConnection& Connection);
	/** Call it after the connection's report. */
	void Send(FZombieNetConnection& Connection);
	void Acknowledge(const AActor& Controller, const TArray<uint8>& Acknowledgement);
	void NoteDecline(const AActor& Controller);

private:
	struct FLink
	{
		TWeakObjectPtr<UZombieStreamRelay> Relay;
		/** The driver's time in this connection's last frame. */
		double PreparedSeconds = 0.0;
		bool bHasDeclined = false;
		bool bHasSentNonsense = false;
	};

	bool CanCarry(const FZombieHordeMember& Zombie) const;
	/** Says why some viewer would see streamed zombies stand still, or gives nothing. */
	FString FindObstacle();
	FLink* FindLink(const AActor& Controller);
	/** How many bytes of messages the engine will take without dropping one. */
	static int32 FindRoomBytes(const FZombieNetConnection& Connection);
	/** What the stream wanted in the last frame, up to half of what the link carries in this one. */
	static int64 FindReserveBytes(const FZombieNetConnection& Connection, double FrameSeconds);

	FZombieWorld& World;
	UReplicationGraph& EngineGraph;
	FZombieCoreGraph& Core;
	FZombieNetConnections& Connections;
	const uint8 Epoch;
	bool bIsRunning = false;
	FString Obstacle;
	FDelegateHandle ManagedBinding;
	TMap<TObjectKey<AActor>, TWeakObjectPtr<UZombieStreamTag>> Streamed;
	TMap<TObjectKey<UNetConnection>, FLink> Links;
	TArray<uint8> Bytes;
	TArray<uint32> Lengths;
	TArray<uint8> Message;
};
