#include "RepGraph/ZombieCoreBackend.h"

#include "Engine/ActorChannel.h"
#include "RepGraph/ZombieCallFilter.h"
#include "RepGraph/ZombieGraphReasons.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieSupervisor.h"

TOptional<FZombieNodeWorld> FZombieNodeWorld::Find(const UWorld* World)
{
	FZombieNodeWorld Found{TZombiePerWorld<FZombieSupervisor>::Find(World), TZombiePerWorld<FZombieHandles>::Find(World),
		TZombiePerWorld<FZombieReplicators>::Find(World), TZombiePerWorld<FZombieHorde>::Find(World),
		TZombiePerWorld<FZombieStream>::Find(World)};
	return Found.Supervisor ? TOptional<FZombieNodeWorld>(MoveTemp(Found)) : TOptional<FZombieNodeWorld>();
}

FZombieCoreBackend::FZombieCoreBackend(
	UReplicationGraph& InGraph, const FZombieNodeWorld& World, FZombieActorTable& Actors, FZombieNetConnections& InConnections)
	: Graph(InGraph)
	, Supervisor(*World.Supervisor)
	, Connections(InConnections)
	, Scheduler(*World.Supervisor, *World.Handles, *World.Horde, Connections)
	, Diagnostics(*Graph.NetDriver, Scheduler, Connections, &ZombieGraphReasons::Explain)
	, SendLoop(Graph, Scheduler, Actors)
	, Stream(*Graph.NetDriver, Scheduler, Connections, *World.Stream, *World.Horde, *World.Replicators)
{
	Scheduler.OnHandleChanged = [this](const FZombieNetActor& Entry) { VisitHolders(Entry.Actor, &FZombieDepartures::BeginOverdue); };
}

FZombieCoreBackend::~FZombieCoreBackend()
{
	// The next scheduler numbers its actors from the start.
	for (const auto& Pair : Connections.GetAll())
	{
		FZombieGraphConnection::Of(Pair.Value.Get())->InfoCache.Reset();
	}
}

TOptional<FString> FZombieCoreBackend::FindFailure() const
{
	return Scheduler.IsWorking() ? TOptional<FString>() : TOptional<FString>(Scheduler.GetFailureCause());
}

void FZombieCoreBackend::Admit(const FZombieGraphActor& Entry)
{
	Entry.TakeFromEngine(Graph);
	// It may have come through seamless travel, or from another node.
	VisitHolders(Entry.Actor, &FZombieDepartures::Begin);
}

void FZombieCoreBackend::VisitHolders(AActor& Actor, void (*Visit)(FZombieGraphConnection&, const AActor&))
{
	for (UNetReplicationGraphConnection* Manager : Graph.Connections)
	{
		const FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(&Actor);
		const bool bMayHaveCopy = Info && (Info->Channel || Info->bDormantOnConnection);
		if (FZombieNetConnection* Connection = bMayHaveCopy ? Connections.FindOrAdd(Manager->NetConnection) : nullptr)
		{
			Visit(*FZombieGraphConnection::Of(Connection), Actor);
		}
	}
}

void FZombieCoreBackend::Dismiss(const FZombieGraphActor& Entry)
{
	AActor& Actor = Entry.Actor;
	Stream.Release(Actor);
	if (!Actor.GetTearOff())
	{
		return;
	}
	for (const auto& Pair : Connections.GetAll())
	{
		FZombieGraphConnection& Connection = *FZombieGraphConnection::Of(Pair.Value.Get());
		const FConnectionReplicationActorInfo* Info = Connection.IsOpen() ? Connection.Manager->ActorInfoMap.Find(&Actor) : nullptr;
		if (Info && (!Info->Channel || Info->Channel->Closing) && (Info->bDormantOnConnection || Scheduler.Holds(Connection, Entry.Handle)))
		{
			Connection.DormantTearOffs.Add(&Actor);
		}
	}
}

void FZombieCoreBackend::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	Stream.BeginFrame();
	Scheduler.TakeZombieMoves(ZombieMoves);
	Scheduler.Flush();
}

void FZombieCoreBackend::Prepare(double DeltaSeconds)
{
	Scheduler.Flush();
	Diagnostics.BeginFrame();
	Scheduler.Graph.Call(&zopt::Graph::begin_frame, DeltaSeconds);
}

void FZombieCoreBackend::Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params)
{
	if (SendLoop.HasUnsentGather())
	{
		// The stock nodes need no call from the graph, so its actors still replicate.
		Scheduler.Refuse(TEXT("the graph's ReplicateActorsForConnection does not call the zombie node's Replicate"));
		return;
	}
	Stream.Prepare(Connection);
	SendLoop.Gather(Connection, Params);
}

void FZombieCoreBackend::Replicate(FZombieGraphConnection& Connection, TFunctionRef<void()> SendOtherNodes)
{
	const bool bWasGathered = SendLoop.HasUnsentGather();
	SendLoop.Replicate(Connection, Stream.GetReserveBytes(Connection), SendOtherNodes);
	const int64 FreeBytes = Connection.GetFreeBytes();
	const ZoptStreamed Streamed = Stream.Send(Connection);
	// The engine counts headers against each link's own rate.
	if (Supervisor.IsUplinkLimited())
	{
		Connection.NoteHeaders(FreeBytes - Connection.GetFreeBytes() - Streamed.bytes);
	}
	if (bWasGathered)
	{
		Diagnostics.EndConnection(Connection, SendLoop.GetGathered(), SendLoop.GetSends(), SendLoop.GetOutcomes(), Streamed);
	}
}

void FZombieCoreBackend::PrepareOwnerCall(const FZombieNetActor& Entry)
{
	// It opens a channel whether or not the actor is relevant.
	FZombieGraphConnection* Owner = FZombieGraphConnection::Of(Connections.FindOrAdd(Entry.Actor.GetNetConnection()));
	if (Owner && !Scheduler.Holds(*Owner, Entry.Handle))
	{
		FZombieDepartures::Begin(*Owner, Entry.Actor);
	}
}

void FZombieCoreBackend::PrepareMulticast(FZombieCallFilter& Filter, const FZombieNetActor& Entry, const UFunction& Function)
{
	Filter.ChooseByCore(Scheduler, Entry, Function);
}

void FZombieCoreBackend::Log(FReplicationGraphDebugInfo& DebugInfo)
{
	for (const FString& Line : Diagnostics.Describe())
	{
		DebugInfo.Log(Line);
	}
}
