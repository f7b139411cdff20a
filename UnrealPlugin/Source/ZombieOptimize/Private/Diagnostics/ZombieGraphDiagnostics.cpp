#include "Diagnostics/ZombieGraphDiagnostics.h"

#include "Diagnostics/ZombieOverlay.h"
#include "Diagnostics/ZombiePlayerNames.h"
#include "Diagnostics/ZombieStats.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"

static TArray<FZombieGraphDiagnostics*> GZombieGraphDiagnostics;

FZombieGraphDiagnostics* FZombieGraphDiagnostics::Find(const UObject* WorldContext, FString& OutError)
{
	const UWorld* World = WorldContext ? WorldContext->GetWorld() : nullptr;
	const UNetDriver* Driver = World && !World->IsNetMode(NM_Client) ? World->GetNetDriver() : nullptr;
	const UReplicationGraph* Graph = Driver ? Driver->GetReplicationDriver<UReplicationGraph>() : nullptr;
	for (FZombieGraphDiagnostics* Each : GZombieGraphDiagnostics)
	{
		if (Graph && Each->EngineGraph.Get() == Graph && Each->Core.IsWorking())
		{
			OutError.Reset();
			return Each;
		}
	}
	OutError = !Driver ? TEXT("This works only on a server.")
		: !Graph	   ? TEXT("No replication graph is in use. See Project Settings > Zombie Optimize > Enable Replication Graph.")
					   : TEXT("The graph has no zombie node, or its core has failed.");
	return nullptr;
}

FZombieGraphDiagnostics::FZombieGraphDiagnostics(
	UReplicationGraph& InEngineGraph, FZombieCoreGraph& InCore, FZombieNetConnections& InConnections)
	: Recorder(InCore, InConnections)
	, Questions(InCore, InConnections)
	, EngineGraph(&InEngineGraph)
	, Core(InCore)
	, Connections(InConnections)
{
	GZombieGraphDiagnostics.Add(this);
}

FZombieGraphDiagnostics::~FZombieGraphDiagnostics()
{
	GZombieGraphDiagnostics.Remove(this);
}

void FZombieGraphDiagnostics::BeginFrame()
{
	Questions.BeginFrame();
	Recorder.BeginFrame();
	TurnSecond();
	ZoptGraphStats Stats{};
	bIsProfiled = ZombieStats::IsWatched() && Core.Graph.Call(&zopt::Graph::stats, Stats);
	if (bIsProfiled)
	{
		ZombieStats::CountGraph(Stats);
	}
}

void FZombieGraphDiagnostics::TurnSecond()
{
	if (!ZombieOverlay::IsOn() && !SecondBeganAt.IsSet())
	{
		return;
	}
	const double NowSeconds = EngineGraph->NetDriver->GetElapsedTime();
	if (!ZombieOverlay::IsOn())
	{
		SecondBeganAt.Reset();
		ThisSecondsSends.Empty();
		LastSecondsSends.Empty();
	}
	else if (!SecondBeganAt.IsSet() || NowSeconds - SecondBeganAt.GetValue() >= 1.0)
	{
		SecondBeganAt = NowSeconds;
		Swap(ThisSecondsSends, LastSecondsSends);
		ThisSecondsSends.Reset();
	}
}

void FZombieGraphDiagnostics::EndConnection(
	FZombieNetConnection& Connection, const ZoptGathered& Gathered, const TArray<ZoptDueActor>& Sends, const TArray<ZoptOutcome>& Outcomes)
{
	Connection.LastGathered = Gathered;
	// A connection joins the core in its first gather.
	Recorder.GiveNames();
	if (bIsProfiled)
	{
		ZombieStats::CountSends(Gathered, Outcomes);
		ZombieStats::CountStream(Connection.LastStreamed);
	}
	for (int32 Index = 0; SecondBeganAt.IsSet() && Index < Outcomes.Num(); ++Index)
	{
		ThisSecondsSends.FindOrAdd(Sends[Index].actor) += ZombieStats::WasSent(Outcomes[Index]) ? 1 : 0;
	}
}

void FZombieGraphDiagnostics::Log(FReplicationGraphDebugInfo& DebugInfo)
{
	ZoptGraphStats Stats{};
	Core.Graph.Call(&zopt::Graph::stats, Stats);
	DebugInfo.Log(FString::Printf(TEXT("Core: %llu actors, %llu copies on clients, %llu frames"), static_cast<uint64>(Stats.actors),
		static_cast<uint64>(Stats.held), static_cast<uint64>(Stats.frames)));
	DebugInfo.Log(Recorder.Describe());
	for (const auto& Pair : Connections.All)
	{
		if (const UNetConnection* NetConnection = Pair.Key.ResolveObjectPtr())
		{
			const ZoptGathered& Last = Pair.Value->LastGathered;
			DebugInfo.Log(FString::Printf(TEXT("Last list for %s: %u sends, %u leaves, %u waiting"),
				*ZombiePlayerNames::Describe(*NetConnection), Last.sends, Last.leaves, Last.waiting_sends));
			if (const ZoptStreamed& Streamed = Pair.Value->LastStreamed; Streamed.bytes > 0 || Streamed.waiting > 0)
			{
				DebugInfo.Log(FString::Printf(TEXT("Last stream for %s: %u bytes, %u updates, %u waiting"),
					*ZombiePlayerNames::Describe(*NetConnection), Streamed.bytes, Streamed.updates, Streamed.waiting));
			}
		}
	}
}
