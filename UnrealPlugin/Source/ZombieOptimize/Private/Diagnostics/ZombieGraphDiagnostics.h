#pragma once

#include "Diagnostics/ZombieQuestions.h"
#include "Diagnostics/ZombieRecorder.h"
#include "Graph/ZombieCoreGraph.h"

/** All that watches one core graph. It lives exactly as long as that does. */
class FZombieGraphDiagnostics
{
public:
	/** Finds the one that serves a world's players. Otherwise it returns null, and says why. */
	static FZombieGraphDiagnostics* Find(const UObject* WorldContext, FString& OutError);

	FZombieGraphDiagnostics(UReplicationGraph& InEngineGraph, FZombieCoreGraph& InCore, FZombieNetConnections& InConnections);
	~FZombieGraphDiagnostics();
	UE_NONCOPYABLE(FZombieGraphDiagnostics)

	/** Call it just before the core's frame begins. */
	void BeginFrame();
	/** Call it when a connection's sends have been reported. There may be fewer outcomes than sends. */
	void EndConnection(FZombieNetConnection& Connection, const ZoptGathered& Gathered, const TArray<ZoptDueActor>& Sends,
		const TArray<ZoptOutcome>& Outcomes);
	/** For Net.RepGraph.PrintGraph. */
	void Log(FReplicationGraphDebugInfo& DebugInfo);

	/** An actor's sends to all connections in the last whole second. They are counted only while the overlay is on. */
	int32 GetSendsPerSecond(ZoptHandle Actor) const { return LastSecondsSends.FindRef(Actor); }

	FZombieRecorder Recorder;
	FZombieQuestions Questions;

private:
	void TurnSecond();

	TWeakObjectPtr<UReplicationGraph> EngineGraph;
	FZombieCoreGraph& Core;
	const FZombieNetConnections& Connections;

	bool bIsProfiled = false;
	/** Unset while sends are not counted. */
	TOptional<double> SecondBeganAt;
	TMap<ZoptHandle, int32> ThisSecondsSends;
	TMap<ZoptHandle, int32> LastSecondsSends;
};
