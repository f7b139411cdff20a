#include "Graph/ZombieReplication.h"

#include "Diagnostics/ZombieStats.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"

template <typename Value>
static void RemoveDestroyedZombieKeys(TMap<TObjectKey<AActor>, Value>& Map)
{
	for (auto It = Map.CreateIterator(); It; ++It)
	{
		if (!It.Key().ResolveObjectPtr())
		{
			It.RemoveCurrent();
		}
	}
}

FZombieReplication::FZombieReplication(UZombieReplicationGraphNode& InNode, const FReplicationGraphGlobalData& InGlobals)
	: Node(InNode)
	, Globals(InGlobals)
	, Graph(*InGlobals.ReplicationGraph)
	, Connections(Graph)
{
	// This object lives as long as the node does.
	Graph.NetDriver->GetOnNetUpdateFrequencyChanged().AddWeakLambda(&Node, [this](const AActor* Actor) { OnFrequencyChanged(Actor); });
}

FZombieReplication::~FZombieReplication()
{
	ForgetWorld();
}

void FZombieReplication::EnterWorld()
{
	// During travel the new world's first actors arrive before the graph's own reset, which adds them again.
	if (!(EnteredWorld == TObjectKey<UWorld>(Globals.World)) || !(Core || bHasFallenBack))
	{
		Node.NotifyResetAllNetworkActors();
	}
}

void FZombieReplication::Restart()
{
	ForgetWorld();
	EnteredWorld = Globals.World;
	World = FZombieWorld::Find(Globals.World);
	if (!World)
	{
		FallBack(TEXT("the graph is not in a game world"));
		return;
	}
	World->Replicators.Add(this);
	Core = MakeUnique<FZombieCoreGraph>(World, Connections);
	Diagnostics = MakeUnique<FZombieGraphDiagnostics>(Graph, *Core, Connections);
	SendLoop = MakeUnique<FZombieSendLoop>(Graph, *Globals.GlobalActorReplicationInfoMap, *Core);
	Stream = MakeUnique<FZombieStreamSender>(*World, Graph, *Core, Connections);
}

void FZombieReplication::ForgetWorld()
{
	StopCore();
	if (World)
	{
		World->Replicators.Remove(this);
		World.Reset();
	}
	if (Fallback)
	{
		Fallback->Reset();
	}
	bHasFallenBack = false;
	LastFrameSeconds.Reset();
	Actors.Reset();
	Stale.Reset();
	Polled.Reset();
	Asked.Reset();
	SweepOrder.Reset();
}

void FZombieReplication::StopCore()
{
	Stream.Reset();
	if (Core)
	{
		for (FZombieNetActor* Entry : SweepOrder)
		{
			Core->Release(*Entry);
		}
	}
	SendLoop.Reset();
	Diagnostics.Reset();
	Core.Reset();
}

void FZombieReplication::FallBack(const FString& Cause)
{
	UE_LOG(LogZombieOptimize, Error,
		TEXT("The replication core failed, so the engine's stock nodes take over until the next map. Cause: %s"), *Cause);
	StopCore();
	bHasFallenBack = true;
	if (!Fallback)
	{
		Fallback = MakeUnique<FZombieFallback>(Node, Globals);
	}
	for (FZombieNetActor* Entry : SweepOrder)
	{
		if (Entry->bIsPlaced)
		{
			Fallback->Add(*Entry);
		}
	}
}

void FZombieReplication::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	// A net driver that shuts down does not tell its nodes, or route the removal of their actors.
	if (!IsValid(&Graph) || !(EnteredWorld == TObjectKey<UWorld>(Globals.World)))
	{
		ForgetWorld();
		return;
	}
	// With no client connected the engine runs no frames, so nothing must pile up for one.
	RemoveClosedConnections();
	RefreshAll(Stale);
	if (Core)
	{
		Core->TakeZombieMoves(ZombieMoves);
		Core->Flush();
	}
}

void FZombieReplication::RemoveClosedConnections()
{
	for (auto It = Connections.All.CreateIterator(); It; ++It)
	{
		if (!It.Value()->Manager.IsValid())
		{
			if (Core)
			{
				Core->Remove(*It.Value());
			}
			It.RemoveCurrent();
		}
	}
}

void FZombieReplication::Sweep()
{
	// Catches, in time, what nothing announces and few games do: a new root, a first attachment, a changed relevancy flag.
	constexpr int32 ActorsPerFrame = 16;
	for (int32 Step = 0; Step < FMath::Min(ActorsPerFrame, SweepOrder.Num()); ++Step)
	{
		SweepCursor = (SweepCursor + 1) % SweepOrder.Num();
		Refresh(*SweepOrder[SweepCursor]);
	}
	// Choices can be made for an actor that never reaches this node.
	constexpr uint32 FramesPerPurge = 1024;
	if (Graph.GetReplicationGraphFrame() % FramesPerPurge == 0)
	{
		RemoveDestroyedZombieKeys(Router.Choices);
		for (const auto& Pair : Connections.All)
		{
			RemoveDestroyedZombieKeys(Pair.Value->Pairings);
		}
	}
}

void FZombieReplication::Prepare()
{
	ZOMBIE_PROFILE_SCOPE(Prepare);
	EnterWorld();
	RemoveClosedConnections();
	if (SendLoop)
	{
		for (const TWeakObjectPtr<AActor>& Stopped : SendLoop->Stopped)
		{
			if (FZombieNetActor* Entry = Find(Stopped.Get()))
			{
				Stale.Add(Entry);
			}
		}
		SendLoop->Stopped.Reset();
	}
	RefreshAll(Stale);
	RefreshAll(Polled);
	Sweep();

	if (Core)
	{
		// The driver's clock, because frames stop without clients and run faster on a listen server.
		const double NowSeconds = Graph.NetDriver->GetElapsedTime();
		const double UsualFrameSeconds = 1.0 / FMath::Max(Graph.NetDriver->GetNetServerMaxTickRate(), 1);
		Core->Flush();
		Diagnostics->BeginFrame();
		Core->Graph.Call(&zopt::Graph::begin_frame, FMath::Max(NowSeconds - LastFrameSeconds.Get(NowSeconds - UsualFrameSeconds), 0.0));
		LastFrameSeconds = NowSeconds;
		if (!Core->IsWorking())
		{
			FallBack(FString(Core->GetFailureCause()));
		}
	}
	if (bHasFallenBack)
	{
		Fallback->Prepare();
	}
}

void FZombieReplication::Gather(const FConnectionGatherActorListParameters& Params)
{
	FZombieNetConnection* Connection = Connections.FindOrAdd(Params.ConnectionManager.NetConnection);
	if (!Connection)
	{
		return;
	}
	for (const FZombieNetActor* Entry : Asked)
	{
		if (Connection->Ask(*Entry, Params.Viewers) && Core)
		{
			Core->SendPairing(*Connection, *Entry, Connection->Pairings.FindChecked(&Entry->GetActor()));
		}
	}
	if (bHasFallenBack)
	{
		Fallback->Gather(*Connection, Params);
	}
	else if (SendLoop && SendLoop->HasUnsentGather())
	{
		// The stock nodes need no call from the graph, so its actors still replicate.
		Core->Refuse(TEXT("the graph's ReplicateActorsForConnection does not call the zombie node's Replicate"));
	}
	else if (SendLoop)
	{
		Stream->Prepare(*Connection);
		SendLoop->Gather(*Connection, Params);
	}
}

void FZombieReplication::Replicate(UNetReplicationGraphConnection& Manager, TFunctionRef<void()> SendOtherNodes)
{
	FZombieNetConnection* Connection = SendLoop ? Connections.FindOrAdd(Manager.NetConnection) : nullptr;
	if (Connection)
	{
		const bool bWasGathered = SendLoop->HasUnsentGather();
		SendLoop->Replicate(*Connection, SendOtherNodes);
		Stream->Send(*Connection);
		if (bWasGathered)
		{
			Diagnostics->EndConnection(*Connection, SendLoop->GetGathered(), SendLoop->GetSends(), SendLoop->GetOutcomes());
		}
	}
	else
	{
		SendOtherNodes();
	}
}

void FZombieReplication::NotifyRemoteFunction(AActor& Actor, const UFunction& Function)
{
	FZombieNetActor* Entry = SendLoop && IsActorValidForReplication(&Actor) ? Find(&Actor) : nullptr;
	if (!Entry)
	{
		return;
	}
	// Games often spawn an actor, or give it a new owner, and call it in the same frame.
	if (Stale.Contains(Entry) || Entry->Placement.bNeedsPolling)
	{
		Refresh(*Entry);
	}
	SendLoop->PrepareRemoteFunction(*Entry, Function, Connections);
}

FZombieNetConnection* FZombieReplication::FindConnectionOf(const APlayerController* Player)
{
	return Player ? Connections.FindOrAdd(Player->GetNetConnection()) : nullptr;
}
