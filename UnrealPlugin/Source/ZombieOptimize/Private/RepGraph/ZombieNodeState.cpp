#include "RepGraph/ZombieNodeState.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "Horde/ZombieHorde.h"
#include "ZombieLODComponent.h"
#include "ZombieReplicationGraph.h"

#if !REPGRAPH_ENABLE_FORCENETUPDATE_DELEGATE
#error "Zombie Optimize learns of ForceNetUpdate through the delegate that REPGRAPH_ENABLE_FORCENETUPDATE_DELEGATE=0 removes."
#endif

FZombieNodeState::FZombieNodeState(UZombieReplicationGraphNode& InNode, const FReplicationGraphGlobalData& InGlobals)
	: Node(InNode)
	, Globals(InGlobals)
	, Graph(*InGlobals.ReplicationGraph)
	, Connections([this](UNetConnection& NetConnection) { return FZombieGraphConnection::Make(Graph, NetConnection); })
	, Actors(Connections, *this)
	, CallFilter(Graph, Connections, Actors.GetRelevancy())
{
	// This object lives as long as the node does.
	Graph.NetDriver->GetOnNetUpdateFrequencyChanged().AddWeakLambda(&Node, [this](const AActor* Actor) { OnFrequencyChanged(Actor); });
}

FZombieNodeState::~FZombieNodeState()
{
	ForgetWorld();
}

void FZombieNodeState::EnterWorld()
{
	// During travel the new world's first actors arrive before the graph's own reset, which adds them again.
	if (!(EnteredWorld == TObjectKey<UWorld>(Globals.World)) || !Backend)
	{
		Node.NotifyResetAllNetworkActors();
	}
}

void FZombieNodeState::Restart()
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
	for (const auto& Pair : Connections.GetAll())
	{
		FZombieGraphConnection::Of(Pair.Value.Get())->Destructions = {};
	}

	World = FZombieNodeWorld::Find(Globals.World);
	if (!World.IsSet())
	{
		FallBack(TEXT("the graph is not in a game world"));
		return;
	}
	World->Replicators->Add(*this);
	Core = MakeUnique<FZombieCoreBackend>(Graph, World.GetValue(), Actors, Connections);
	UseBackend(*Core);
}

void FZombieNodeState::ForgetWorld()
{
	Backend = nullptr;
	Core.Reset();
	if (Fallback)
	{
		Fallback->Reset();
	}
	Actors.Reset();
	LastFrameSeconds.Reset();
	if (World.IsSet())
	{
		World->Replicators->Remove(*this);
		World.Reset();
	}
}

void FZombieNodeState::UseBackend(IZombieGraphBackend& NewBackend)
{
	Backend = &NewBackend;
	Actors.SetBackend(&NewBackend.GetNetBackend());
}

void FZombieNodeState::FallBack(const FString& Cause)
{
	UE_CLOG(ZombieBridge::IsLibraryUsable(), LogZombieOptimize, Error,
		TEXT("The replication core failed, so the engine's stock nodes take over until the next map. Cause: %s"), *Cause);
	if (World.IsSet())
	{
		World->Horde->Records.TransportFailure = Cause;
	}
	if (!Fallback)
	{
		Fallback = MakeUnique<FZombieFallback>(Node, Globals);
	}
	UseBackend(*Fallback);
	Core.Reset();
}

void FZombieNodeState::Add(const FNewReplicatedActorInfo& Info)
{
	EnterWorld();
	AActor* Actor = Info.GetActor();
	if (Actors.Find(Actor))
	{
		return;
	}
	const FZombieNetClass& Class = Actors.FindOrAddClass(Actor->GetClass(),
		[&](FZombieClassRule& Rule)
		{
			// The graph sends this actor itself, to the one connection that it serves.
			Rule.Route = Actor->IsA<AReplicationGraphDebugActor>() ? EZombieNetRoute::Owner : Rule.Route;
			Node.ConfigureClass.ExecuteIfBound(Actor->GetClass(), Rule);
		});
	TUniquePtr<FZombieGraphActor> Entry = MakeUnique<FZombieGraphActor>(Info, Globals.GlobalActorReplicationInfoMap->Get(Actor), Class);
	BindEvents(Entry->GlobalInfo.Events);
	Backend->Admit(*Entry);
	Actors.Add(MoveTemp(Entry));
}

void FZombieNodeState::BindEvents(FGlobalActorReplicationEvents& Events)
{
	Events.ForceNetUpdate.AddWeakLambda(
		&Node, [this](FActorRepListType Actor, FGlobalActorReplicationInfo&) { SignalChange(*Actor, ZoptSignal_FORCE); });
	Events.DormancyFlush.AddWeakLambda(
		&Node, [this](FActorRepListType Actor, FGlobalActorReplicationInfo&) { Actors.Signal(Actor, ZoptSignal_FLUSH); });
	Events.DormancyChange.AddWeakLambda(&Node,
		[this](FActorRepListType Actor, FGlobalActorReplicationInfo&, ENetDormancy, ENetDormancy) { Actors.NotifyDormancyChanged(Actor); });
}

bool FZombieNodeState::Remove(AActor& Actor)
{
	FZombieNetActor* Found = Actors.Find(&Actor);
	if (!Found)
	{
		return false;
	}
	Backend->Dismiss(FZombieGraphActor::Of(*Found));
	const TUniquePtr<FZombieNetActor> Removed = Actors.Remove(*Found);
	const FZombieGraphActor& Entry = FZombieGraphActor::Of(*Removed);
	if (Actor.IsActorBeingDestroyed())
	{
		// The engine would hold this news back until a player came near, though a kept copy can be seen from afar.
		// An awake actor may have kept copies too, since games wake what they are about to destroy.
		Graph.SetActorDestructionInfoToIgnoreDistanceCulling(&Actor);
		return true;
	}
	Entry.GlobalInfo.Events.ForceNetUpdate.RemoveAll(&Node);
	Entry.GlobalInfo.Events.DormancyFlush.RemoveAll(&Node);
	Entry.GlobalInfo.Events.DormancyChange.RemoveAll(&Node);
	// A torn-off actor stays unculled for its last send. Any other may be on its way to another node.
	if (!Actor.GetTearOff())
	{
		Entry.ReturnToEngine(Graph, Entry.ClassPeriodFrames, Entry.ClassCullDistanceSquared);
	}
	return true;
}

bool FZombieNodeState::Rename(const FNewReplicatedActorInfo& NewInfo)
{
	FZombieNetActor* Entry = Actors.Find(NewInfo.GetActor());
	if (Entry)
	{
		Actors.MoveToLevel(*Entry, NewInfo.StreamingLevelName);
	}
	return Entry != nullptr;
}

FZombieNetConnection* FZombieNodeState::FindConnectionOf(const APlayerController* Player)
{
	return Player ? Connections.FindOrAdd(Player->GetNetConnection()) : nullptr;
}

FZombieHordeMember* FZombieNodeState::FindZombie(const AActor* Actor) const
{
	return World.IsSet() ? World->Horde->Find(Actor) : nullptr;
}

ZoptTraits FZombieNodeState::FindZombieTraits(const AActor& Actor) const
{
	FZombieHordeMember* Zombie = FindZombie(&Actor);
	if (!Zombie)
	{
		return ZoptTraits_NONE;
	}
	const ZoptTraits Traits = ZoptTraits_ZOMBIE | (Zombie->Component->MarksChanges() ? ZoptTraits_MARKS_CHANGES : 0);
	const bool bIsSettled = Zombie->Corpse.IsSet() && Zombie->Corpse->bIsSettled;
	return Traits | (bIsSettled ? ZoptTraits_SETTLED : 0) | (Backend->UpdateStreaming(*Zombie) ? ZoptTraits_STREAMED : 0);
}

bool FZombieNodeState::IsParkedZombie(const AActor& Actor) const
{
	const FZombieHordeMember* Zombie = FindZombie(&Actor);
	return Zombie && Zombie->Component->IsParked();
}

void FZombieNodeState::SetZombieCullDistance(const AActor& Zombie, float CullDistanceCm) const
{
	if (FZombieHordeMember* Member = FindZombie(&Zombie))
	{
		World->Horde->SetCullDistance(*Member, CullDistanceCm);
	}
}

void FZombieNodeState::SignalChange(const AActor& Actor, ZoptSignal What)
{
	// At a settled corpse's rate, a lost update would take long to repair.
	if (FZombieHordeMember* Zombie = FindZombie(&Actor); Zombie && Zombie->Corpse.IsSet())
	{
		Zombie->Corpse->bIsDisturbed = true;
	}
	Actors.Signal(&Actor, What);
}

void FZombieNodeState::OnFrequencyChanged(const AActor* Actor)
{
	// A grade's rate comes from the manager. A corpse gets its designer's frequency back, but needs no more sends than it had.
	const FZombieHordeMember* Zombie = FindZombie(Actor);
	if (!Zombie || (Zombie->bIsManaged ? !Zombie->bIsApplyingLOD : !Core))
	{
		Actors.SetRate(Actor, ZombieNet::GetRateHz(*Actor));
	}
}

void FZombieNodeState::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	// A net driver that shuts down does not tell its nodes, or route the removal of their actors.
	if (!IsValid(&Graph) || !(EnteredWorld == TObjectKey<UWorld>(Globals.World)))
	{
		ForgetWorld();
		return;
	}
	// With no client connected the engine runs no frames, so nothing must pile up for one.
	RemoveClosedConnections();
	Backend->TakeZombieMoves(ZombieMoves);
	Actors.RefreshStale();
}

void FZombieNodeState::RemoveClosedConnections()
{
	Connections.RemoveClosed([this](FZombieNetConnection& Closed) { Backend->GetNetBackend().RemoveConnection(Closed); });
}

void FZombieNodeState::Prepare()
{
	ZOMBIE_PROFILE_SCOPE(Prepare);
	EnterWorld();
	RemoveClosedConnections();
	// The driver's clock, because frames stop without clients and run faster on a listen server.
	const double NowSeconds = Graph.NetDriver->GetElapsedTime();
	const double UsualFrameSeconds = 1.0 / FMath::Max(Graph.NetDriver->GetNetServerMaxTickRate(), 1);
	const double DeltaSeconds = FMath::Max(NowSeconds - LastFrameSeconds.Get(NowSeconds - UsualFrameSeconds), 0.0);
	LastFrameSeconds = NowSeconds;

	Actors.BeginFrame(DeltaSeconds);
	CallFilter.BeginFrame();
	Backend->Prepare(DeltaSeconds);
	if (const TOptional<FString> Failure = Backend->FindFailure(); Failure.IsSet())
	{
		FallBack(Failure.GetValue());
		Backend->Prepare(DeltaSeconds);
	}
}

void FZombieNodeState::Gather(const FConnectionGatherActorListParameters& Params)
{
	FZombieGraphConnection* Connection = FZombieGraphConnection::Of(Connections.FindOrAdd(Params.ConnectionManager.NetConnection));
	if (!Connection || !Backend)
	{
		return;
	}
	for (const FZombieNetActor* Entry : Actors.GetAsked())
	{
		if (Connection->Ask(*Entry, Params.Viewers))
		{
			Backend->GetNetBackend().SetRelation(*Connection, *Entry);
		}
	}
	Actors.GetRelevancy().Update(*Connection, Params.Viewers);
	Connection->Destructions.Collect(Connection->GetNetConnection(), Params.ClientVisibleLevelNamesRef, Params.Viewers[0].ViewLocation);
	Backend->Gather(*Connection, Params);
}

void FZombieNodeState::Replicate(UNetReplicationGraphConnection& Manager, TFunctionRef<void()> SendOtherNodes)
{
	FZombieGraphConnection* Connection = FZombieGraphConnection::Of(Connections.FindOrAdd(Manager.NetConnection));
	if (!Connection || !Backend)
	{
		SendOtherNodes();
		return;
	}
	Backend->Replicate(*Connection, SendOtherNodes);
	Connection->Destructions.Release(Connection->GetNetConnection(), Connection->GetFreeBytes());
}

FZombieCallFilter* FZombieNodeState::BeginRemoteFunction(AActor& Actor, const UFunction& Function)
{
	if (!IsActorValidForReplication(&Actor))
	{
		return nullptr;
	}
	// The engine adds a spawned actor only after its BeginPlay. It ignores an actor that it has already.
	if (!Actors.Find(&Actor) && Actor.IsActorInitialized())
	{
		Graph.AddNetworkActor(&Actor);
	}
	FZombieNetActor* Entry = Actors.Find(&Actor);
	if (!Function.HasAnyFunctionFlags(FUNC_NetMulticast))
	{
		if (Entry)
		{
			Backend->PrepareOwnerCall(*Entry);
		}
		return nullptr;
	}

	CallFilter.Begin(Actor, Function);
	if (Entry)
	{
		// Games often spawn an actor, or change what makes it relevant, and call it in the same frame.
		Actors.RefreshLineage(*Entry);
		Backend->PrepareMulticast(CallFilter, *Entry, Function);
	}
	else if (Graph.IsA<UZombieReplicationGraph>() && Actor.NetDormancy == DORM_Initial && Actor.IsNetStartupActor())
	{
		CallFilter.ChooseByEngine(Actor, Function);
	}
	return &CallFilter;
}

void FZombieNodeState::LogRoutes(FReplicationGraphDebugInfo& DebugInfo) const
{
	static_assert(ZoptRoute_SPATIAL == 0 && ZoptRoute_ATTACHED == 6);
	const TCHAR* const RouteNames[] = {
		TEXT("Spatial"), TEXT("Always"), TEXT("Owner"), TEXT("Team"), TEXT("Team or nearby"), TEXT("Dependent"), TEXT("Attached")};
	if (Backend)
	{
		Backend->Log(DebugInfo);
	}
	FActorRepListRefView List;
	for (ZoptRoute Route = 0; Route < UE_ARRAY_COUNT(RouteNames); ++Route)
	{
		List.Reset();
		for (const auto& Pair : Actors.GetAll())
		{
			if (Pair.Value->bIsPlaced && Pair.Value->Placement.Route == Route)
			{
				List.Add(&Pair.Value->Actor);
			}
		}
		LogActorRepList(DebugInfo, RouteNames[Route], List);
	}
}
