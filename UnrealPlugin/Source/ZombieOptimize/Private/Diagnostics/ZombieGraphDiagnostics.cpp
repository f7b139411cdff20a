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
	const UNetDriver* Server = World && !World->IsNetMode(NM_Client) ? World->GetNetDriver() : nullptr;
	const bool bHasGraph = Server && Server->GetReplicationDriver();
	for (FZombieGraphDiagnostics* Each : GZombieGraphDiagnostics)
	{
		if (bHasGraph && Each->Driver.Get() == Server && Each->Scheduler.IsWorking())
		{
			OutError.Reset();
			return Each;
		}
	}
	OutError = !Server ? TEXT("This works only on a server.")
		: !bHasGraph   ? TEXT("No replication graph is in use. See Project Settings > Zombie Optimize > Enable Replication Graph.")
					   : TEXT("The graph has no zombie node, or its core has failed.");
	return nullptr;
}

FZombieGraphDiagnostics::FZombieGraphDiagnostics(UNetDriver& InDriver, FZombieScheduler& InScheduler, FZombieNetConnections& InConnections,
	FZombieQuestions::FExplainOthers ExplainOthers)
	: Recorder(InScheduler, InConnections)
	, Questions(InScheduler, InConnections, ExplainOthers)
	, Driver(&InDriver)
	, Scheduler(InScheduler)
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
	bIsProfiled = ZombieStats::IsWatched() && Scheduler.Graph.Call(&zopt::Graph::stats, Stats);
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
	const double NowSeconds = Driver->GetElapsedTime();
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

void FZombieGraphDiagnostics::EndConnection(FZombieNetConnection& Connection, const ZoptGathered& Gathered,
	const TArray<ZoptDueActor>& Sends, const TArray<ZoptOutcome>& Outcomes, const ZoptStreamed& Streamed)
{
	LastFrames.Add(ZombieBridge::IndexOf(Connection.Handle), {Gathered, Streamed});
	// A connection joins the core in its first gather.
	Recorder.GiveNames();
	if (bIsProfiled)
	{
		ZombieStats::CountSends(Gathered, Outcomes);
		ZombieStats::CountStream(Streamed);
	}
	for (int32 Index = 0; SecondBeganAt.IsSet() && Index < Outcomes.Num(); ++Index)
	{
		ThisSecondsSends.FindOrAdd(Sends[Index].actor) += ZombieStats::WasSent(Outcomes[Index]) ? 1 : 0;
	}
}

TArray<FString> FZombieGraphDiagnostics::Describe()
{
	TArray<FString> Lines;
	ZoptGraphStats Stats{};
	Scheduler.Graph.Call(&zopt::Graph::stats, Stats);
	Lines.Add(FString::Printf(TEXT("Core: %llu actors, %llu copies on clients, %llu frames"), static_cast<uint64>(Stats.actors),
		static_cast<uint64>(Stats.held), static_cast<uint64>(Stats.frames)));
	Lines.Add(Recorder.Describe());
	for (const auto& Pair : Connections.GetAll())
	{
		if (const UNetConnection* NetConnection = Pair.Key.ResolveObjectPtr())
		{
			const FLastFrame Frame = LastFrames.FindRef(ZombieBridge::IndexOf(Pair.Value->Handle));
			const ZoptGathered& Last = Frame.Gathered;
			Lines.Add(FString::Printf(TEXT("Last list for %s: %u sends, %u leaves, %u waiting"),
				*ZombiePlayerNames::Describe(*NetConnection), Last.sends, Last.leaves, Last.waiting_sends));
			if (const ZoptStreamed& Streamed = Frame.Streamed; Streamed.bytes > 0 || Streamed.waiting > 0)
			{
				Lines.Add(FString::Printf(TEXT("Last stream for %s: %u bytes, %u updates, %u waiting"),
					*ZombiePlayerNames::Describe(*NetConnection), Streamed.bytes, Streamed.updates, Streamed.waiting));
			}
		}
	}
	return Lines;
}
