#include "Graph/ZombieReplication.h"

#include "Diagnostics/ZombieStats.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "ZombieReplicationGraph.h"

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
	, Relevancy([this](const AActor* Actor) { return Find(Actor); },
		  [this](FZombieNetConnection& Connection, const FZombieNetActor& Entry)
		  {
			  if (Core)
			  {
				  Core->SendRelation(Connection, Entry, Connection.Pairings.FindChecked(&Entry.GetActor()));
			  }
		  })
	, CallFilter(Graph, Connections, Relevancy)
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
	// A client does not carry its dormant copies to a new map. The default driver forgets them too, but the graph does not.
	for (UNetReplicationGraphConnection* Manager : Graph.Connections)
	{
		for (auto It = Manager->ActorInfoMap.CreateIterator(); It; ++It)
		{
			It.Value()->bDormantOnConnection = false;
		}
	}
	World = FZombieWorld::Find(Globals.World);
	if (!World)
	{
		FallBack(TEXT("the graph is not in a game world"));
		return;
	}
	World->Replicators.Add(this);
	// A graph assumes that TearOff has routed the removal, which it has not for an actor that had stopped replicating.
	DestroyedBinding = Globals.World->AddOnActorDestroyedHandler(FOnActorDestroyed::FDelegate::CreateWeakLambda(
		&Node, [this](AActor* Actor) { Actor->GetTearOff() ? void(Remove(*Actor)) : void(); }));
	Core = MakeUnique<FZombieCoreGraph>(World, Connections);
	Diagnostics = MakeUnique<FZombieGraphDiagnostics>(Graph, *Core, Connections);
	SendLoop = MakeUnique<FZombieSendLoop>(Graph, *Globals.GlobalActorReplicationInfoMap, *Core, Relevancy);
	Stream = MakeUnique<FZombieStreamSender>(*World, Graph, *Core, Connections);
}

void FZombieReplication::ForgetWorld()
{
	StopCore();
	if (const UWorld* OldWorld = EnteredWorld.ResolveObjectPtr())
	{
		OldWorld->RemoveOnActorDestroyedHandler(DestroyedBinding);
	}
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
	Sweep.Reset();
	Relevancy.Reset();
	for (const auto& Pair : Connections.All)
	{
		Pair.Value->RecheckSeconds.Reset();
		Pair.Value->LastAskedFrame = 0;
	}
}

void FZombieReplication::StopCore()
{
	Stream.Reset();
	if (Core)
	{
		for (const auto& Pair : Actors)
		{
			Core->Release(*Pair.Value);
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
	for (const auto& Pair : Actors)
	{
		if (Pair.Value->bIsPlaced)
		{
			Fallback->Add(*Pair.Value);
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
	RefreshStale();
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

void FZombieReplication::PurgeChoices()
{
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
	// The driver's clock, because frames stop without clients and run faster on a listen server.
	const double NowSeconds = Graph.NetDriver->GetElapsedTime();
	const double UsualFrameSeconds = 1.0 / FMath::Max(Graph.NetDriver->GetNetServerMaxTickRate(), 1);
	const double DeltaSeconds = FMath::Max(NowSeconds - LastFrameSeconds.Get(NowSeconds - UsualFrameSeconds), 0.0);
	LastFrameSeconds = NowSeconds;

	Sweep.Advance(DeltaSeconds, [this](FZombieNetActor& Entry) { Stale.Add(&Entry); });
	RefreshStale();
	RefreshAll(Polled);
	PurgeChoices();
	Relevancy.BeginFrame();
	CallFilter.BeginFrame();

	if (Core)
	{
		Core->Flush();
		Diagnostics->BeginFrame();
		Core->Graph.Call(&zopt::Graph::begin_frame, DeltaSeconds);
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
			Core->SendRelation(*Connection, *Entry, Connection->Pairings.FindChecked(&Entry->GetActor()));
		}
	}
	Relevancy.Update(*Connection, Params.Viewers);
	Connection->Destructions.Collect(Connection->GetNetConnection(), Params.ClientVisibleLevelNamesRef, Params.Viewers[0].ViewLocation);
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
	FZombieNetConnection* Connection = Connections.FindOrAdd(Manager.NetConnection);
	if (Connection && SendLoop)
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
	if (Connection)
	{
		Connection->Destructions.Release(Connection->GetNetConnection(), Connection->GetFreeBytes());
	}
}

FZombieCallFilter* FZombieReplication::BeginRemoteFunction(AActor& Actor, const UFunction& Function)
{
	if (!IsActorValidForReplication(&Actor))
	{
		return nullptr;
	}
	// The engine adds a spawned actor only after its BeginPlay. It ignores an actor that it has already.
	if (!Find(&Actor) && Actor.IsActorInitialized())
	{
		Graph.AddNetworkActor(&Actor);
	}
	FZombieNetActor* Entry = Core ? Find(&Actor) : nullptr;
	if (!Function.HasAnyFunctionFlags(FUNC_NetMulticast))
	{
		// A call to the owner opens a channel whether or not the actor is relevant.
		FZombieNetConnection* Owner = Entry ? Connections.FindOrAdd(Actor.GetNetConnection()) : nullptr;
		if (Owner && !Core->Holds(*Owner, Entry->Handle))
		{
			FZombieDepartures::Begin(*Owner, Actor);
		}
		return nullptr;
	}

	CallFilter.Begin(Actor, Function);
	if (Entry)
	{
		// Games often spawn an actor, or change what makes it relevant, and call it in the same frame.
		for (FZombieNetActor* Ancestor = Entry; Ancestor; Ancestor = Ancestor->Placement.Parent)
		{
			Refresh(*Ancestor);
		}
		CallFilter.ChooseByCore(*Core, *Entry, Function);
	}
	else if (Graph.IsA<UZombieReplicationGraph>() && Actor.NetDormancy == DORM_Initial && Actor.IsNetStartupActor())
	{
		CallFilter.ChooseByEngine(Actor, Function);
	}
	return &CallFilter;
}

FZombieNetConnection* FZombieReplication::FindConnectionOf(const APlayerController* Player)
{
	return Player ? Connections.FindOrAdd(Player->GetNetConnection()) : nullptr;
}
