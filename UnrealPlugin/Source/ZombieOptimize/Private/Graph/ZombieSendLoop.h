#pragma once

#include "Graph/ZombieDepartures.h"

class FZombieRelevancy;

/** Carries out the core's decisions: opens, sends on and closes each connection's channels. */
class FZombieSendLoop
{
public:
	FZombieSendLoop(UReplicationGraph& InEngineGraph, FGlobalActorReplicationInfoMap& InGlobalInfos, FZombieCoreGraph& InCore,
		FZombieRelevancy& InRelevancy);

	/** Asks the core for a connection's sends, and applies its leaves. */
	void Gather(FZombieNetConnection& Connection, const FConnectionGatherActorListParameters& Params);
	/** Makes the sends just gathered, around those of the graph's other nodes, and reports them. */
	void Replicate(FZombieNetConnection& Connection, TFunctionRef<void()> SendOtherNodes);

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
	void SendDormantTearOffs(FZombieNetConnection& Connection);
	/** Fetches what the sends after this one will touch, or each would wait for memory several times over. */
	void Prefetch(UNetReplicationGraphConnection& Manager, int32 SendIndex);
	FConnectionReplicationActorInfo& FindInfo(UNetReplicationGraphConnection& Manager, const FZombieSendSlot& Slot);
	void SendFocus(FZombieNetConnection& Connection);
	void SendRest(FZombieNetConnection& Connection);
	ZoptOutcome Send(FZombieNetConnection& Connection, const ZoptDueActor& Due);
	/** Asks IsNetRelevantFor when the default driver would: before a channel opens, and once a second after that. */
	bool IsRefused(FZombieNetConnection& Connection, const FZombieSendSlot& Slot, UActorChannel* Channel);

	UReplicationGraph& EngineGraph;
	FGlobalActorReplicationInfoMap& GlobalInfos;
	FZombieCoreGraph& Core;
	FZombieRelevancy& Relevancy;
	FZombieDepartures Departures;

	/** The connection whose gather waits to be sent. Only compared. */
	const FZombieNetConnection* Gatherer = nullptr;
	/** That of the connection being sent to. */
	FZombieInfoCache* InfoCache = nullptr;
	ZoptGathered Gathered{};
	double NowSeconds = 0.0;
	FNetViewerArray NetViewers;
	TArray<ZoptViewer> Viewers;
	TArray<ZoptHandle> Focus;
	TArray<ZoptDueActor> Sends;
	TArray<ZoptLeave> Leaves;
	TArray<ZoptOutcome> Outcomes;
	int64 BytesLeft = 0;
	int64 ZombieBytesLeft = 0;
};
