#pragma once

#include "Diagnostics/ZombieQuestions.h"
#include "Diagnostics/ZombieRecorder.h"
#include "Replication/ZombieScheduler.h"

/** All that watches one core graph. It lives exactly as long as that does. */
class FZombieGraphDiagnostics
{
public:
	/** Finds the one that serves a world's players. Otherwise it returns null, and says why. */
	static FZombieGraphDiagnostics* Find(const UObject* WorldContext, FString& OutError);

	FZombieGraphDiagnostics(UNetDriver& InDriver, FZombieScheduler& InScheduler, FZombieNetConnections& InConnections,
		FZombieQuestions::FExplainOthers ExplainOthers);
	~FZombieGraphDiagnostics();
	UE_NONCOPYABLE(FZombieGraphDiagnostics)

	/** Call it just before the core's frame begins. */
	void BeginFrame();
	/** Call it when a connection's sends have been reported. There may be fewer outcomes than sends. */
	void EndConnection(FZombieNetConnection& Connection, const ZoptGathered& Gathered, const TArray<ZoptDueActor>& Sends,
		const TArray<ZoptOutcome>& Outcomes, const ZoptStreamed& Streamed);
	/** Lines for the engine's own listing of what replicates. */
	TArray<FString> Describe();

	/** An actor's sends to all connections in the last whole second. They are counted only while the overlay is on. */
	int32 GetSendsPerSecond(ZoptHandle Actor) const { return LastSecondsSends.FindRef(Actor); }

	FZombieRecorder Recorder;
	FZombieQuestions Questions;

private:
	struct FLastFrame
	{
		ZoptGathered Gathered{};
		ZoptStreamed Streamed{};
	};

	void TurnSecond();

	TWeakObjectPtr<UNetDriver> Driver;
	FZombieScheduler& Scheduler;
	const FZombieNetConnections& Connections;

	/** By the index of the connection's handle. */
	TMap<int32, FLastFrame> LastFrames;
	bool bIsProfiled = false;
	/** Unset while sends are not counted. */
	TOptional<double> SecondBeganAt;
	TMap<ZoptHandle, int32> ThisSecondsSends;
	TMap<ZoptHandle, int32> LastSecondsSends;
};
