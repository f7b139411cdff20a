#pragma once

#include "Graph/ZombieCoreGraph.h"

/** Carries out the core's decisions: opens, sends on and closes each connection's channels. */
class FZombieSendLoop
{
public:
	FZombieSendLoop(UReplicationGraph& InEngineGraph, FGlobalActorReplicationInfoMap& InGlobalInfos, FZombieCoreGraph& InCore);

	/** Asks the core for a connection's sends, and applies its leaves. */
	void Gather(FZombieNetConnection& Connection, const FConnectionGatherActorListParameters& Params);
	/** Makes the sends just gathered, around those of the graph's other nodes, and reports them. */
	void Replicate(FZombieNetConnection& Connection, TFunctionRef<void()> SendOtherNodes);
	/** Decides where a remote call may open a channel, and hurries the send that an unreliable multicast waits for. */
	void PrepareRemoteFunction(const FZombieNetActor& Entry, const UFunction& Function, FZombieNetConnections& Connections);
	/** Notes that a client has, or is about to have, an actor that the core may not know it has. */
	void NoteStray(FZombieNetConnection& Connection, const AActor& Actor) const;

	bool HasUnsentGather() const { return Gatherer != nullptr; }
	/** The last list, and what became of it. */
	const ZoptGathered& GetGathered() const { return Gathered; }
	const TArray<ZoptDueActor>& GetSends() const { return Sends; }
	const TArray<ZoptOutcome>& GetOutcomes() const { return Outcomes; }

	/** Actors found to have stopped replicating, for the owner to take. */
	TArray<TWeakObjectPtr<AActor>> Stopped;

private:
	static constexpr int32 SendsPerPrefetchStage = 6;

	void CollectViewers(const FConnectionGatherActorListParameters& Params);
	void Close(UNetReplicationGraphConnection& Manager, AActor& Actor) const;
	void CloseStrays(FZombieNetConnection& Connection);
	void SendDormantTearOffs(FZombieNetConnection& Connection);
	/** Fetches what the sends after this one will touch, or each would wait for memory several times over. */
	void Prefetch(UNetReplicationGraphConnection& Manager, int32 SendIndex);
	FConnectionReplicationActorInfo& FindInfo(UNetReplicationGraphConnection& Manager, const FZombieSendSlot& Slot);
	void SendFocus(UNetReplicationGraphConnection& Manager);
	void SendRest(const FZombieNetConnection& Connection);
	ZoptOutcome Send(UNetReplicationGraphConnection& Manager, const ZoptDueActor& Due);

	UReplicationGraph& EngineGraph;
	FGlobalActorReplicationInfoMap& GlobalInfos;
	FZombieCoreGraph& Core;

	/** The connection whose gather waits to be sent. Only compared. */
	const FZombieNetConnection* Gatherer = nullptr;
	/** That of the connection being sent to. */
	FZombieInfoCache* InfoCache = nullptr;
	ZoptGathered Gathered{};
	TArray<ZoptViewer> Viewers;
	TArray<ZoptHandle> Focus;
	TArray<ZoptDueActor> Sends;
	TArray<ZoptLeave> Leaves;
	TArray<ZoptOutcome> Outcomes;
	int64 BytesLeft = 0;
	int64 ZombieBytesLeft = 0;
};
