#pragma once

#include "RepGraph/ZombieDepartures.h"

class FZombieActorTable;

/** Carries out the core's decisions: opens, sends on and closes each connection's channels. */
class FZombieSendLoop
{
public:
	FZombieSendLoop(UReplicationGraph& InEngineGraph, FZombieScheduler& InScheduler, FZombieActorTable& InActors);

	/** Asks the core for a connection's sends, and applies its leaves. */
	void Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params);
	/** Makes the sends just gathered, around those of the graph's other nodes, and reports them. It leaves the link so many bytes. */
	void Replicate(FZombieGraphConnection& Connection, int64 ReserveBytes, TFunctionRef<void()> SendOtherNodes);

	bool HasUnsentGather() const { return Gatherer != nullptr; }
	/** The last list, and what became of it. */
	const ZoptGathered& GetGathered() const { return Gathered; }
	const TArray<ZoptDueActor>& GetSends() const { return Sends; }
	const TArray<ZoptOutcome>& GetOutcomes() const { return Outcomes; }

private:
	static constexpr int32 SendsPerPrefetchStage = 6;

	void CollectViewers(const FConnectionGatherActorListParameters& Params);
	void SendDormantTearOffs(FZombieGraphConnection& Connection);
	/** Fetches what the sends after this one will touch, or each would wait for memory several times over. */
	void Prefetch(UNetReplicationGraphConnection& Manager, int32 SendIndex);
	void SendFocus(FZombieGraphConnection& Connection);
	void SendRest(FZombieGraphConnection& Connection, int64 ReserveBytes);
	void Report(FZombieGraphConnection& Connection);
	ZoptOutcome Send(FZombieGraphConnection& Connection, const ZoptDueActor& Due);
	/** Asks IsNetRelevantFor when the default driver would: before a channel opens, and once a second after that. */
	bool IsRefused(FZombieGraphConnection& Connection, const FZombieSendSlot& Slot, UActorChannel* Channel);

	UReplicationGraph& EngineGraph;
	FZombieScheduler& Scheduler;
	FZombieActorTable& Actors;
	FZombieDepartures Departures;

	/** The connection whose gather waits to be sent. Only compared. */
	const FZombieGraphConnection* Gatherer = nullptr;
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
