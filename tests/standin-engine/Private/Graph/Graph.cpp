#include "ReplicationGraph.h"

#include "EngineUtils.h"
#include "GameFramework/PlayerController.h"
#include "HAL/IConsoleManager.h"
#include "StandInNet.h"

static FAutoConsoleCommandWithWorldAndArgs PrintGraphCommand(TEXT("Net.RepGraph.PrintGraph"), TEXT("Logs every node of the world's graph."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateLambda(
		[](const TArray<FString>&, UWorld* World)
		{
			FReplicationGraphDebugInfo DebugInfo(*GLog);
			if (const UReplicationGraph* Graph =
					World->GetNetDriver() ? World->GetNetDriver()->GetReplicationDriver<UReplicationGraph>() : nullptr)
			{
				Graph->LogGraph(DebugInfo);
			}
		}));

void UNetReplicationGraphConnection::NotifyActorChannelAdded(AActor* Actor, UActorChannel* Channel)
{
	FConnectionReplicationActorInfo& Info = ActorInfoMap.FindOrAdd(Actor);
	ActorInfoMap.ChannelMap.Remove(std::exchange(Info.Channel, Channel));
	ActorInfoMap.ChannelMap.Add(Channel, &Info);
}

void UNetReplicationGraphConnection::NotifyActorChannelCleanedUp(UActorChannel* Channel)
{
	if (FConnectionReplicationActorInfo* Info = nullptr; ActorInfoMap.ChannelMap.RemoveAndCopyValue(Channel, Info))
	{
		Info->ResetFrameCounters();
	}
}

void UNetReplicationGraphConnection::NotifyAddDormantDestructionInfo(AActor* Actor)
{
	if (NetConnection->ClientHasInitializedLevel(Actor->GetLevel()))
	{
		NetConnection->StandIn->DormantDestructions.AddUnique(Actor->StandInNetId);
	}
}

void UNetReplicationGraphConnection::NotifyClientVisibleLevelNamesAdd(FName LevelName, UWorld* StreamingWorld)
{
	if (const ULevel* Level = NetConnection->GetWorld()->StandInFindLevel(LevelName))
	{
		for (AActor* Actor : Level->Actors)
		{
			// A partly dormant actor is passed over.
			FConnectionReplicationActorInfo* Info = Actor && Actor->NetDormancy != DORM_DormantPartial ? ActorInfoMap.Find(Actor) : nullptr;
			if (Info)
			{
				Info->bDormantOnConnection = false;
			}
		}
	}
	OnClientVisibleLevelNameAdd.Broadcast(LevelName, StreamingWorld);
}

void UNetReplicationGraphConnection::NotifyResetAllNetworkActors()
{
	for (UReplicationGraphNode* Node : ConnectionGraphNodes)
	{
		Node->NotifyResetAllNetworkActors();
	}
}

void UNetReplicationGraphConnection::TearDown()
{
	if (IsValid(DebugActor))
	{
		DebugActor->Destroy();
	}
	NetConnection->ReplicationConnectionDriver = nullptr;
	Super::TearDown();
}

UReplicationGraph::UReplicationGraph()
	: ReplicationConnectionManagerClass(UNetReplicationGraphConnection::StaticClass())
	, GraphGlobals(MakeShared<FReplicationGraphGlobalData>())
{
	*GraphGlobals = {&GlobalActorReplicationInfoMap, nullptr, this};
}

void UReplicationGraph::InitForNetDriver(UNetDriver* InNetDriver)
{
	NetDriver = InNetDriver;
	InitGlobalActorClassSettings();
	InitGlobalGraphNodes();
	for (UNetConnection* Connection : NetDriver->ClientConnections)
	{
		AddClientConnection(Connection);
	}
}

void UReplicationGraph::InitGlobalActorClassSettings()
{
	FClassReplicationInfo WithoutDistance;
	WithoutDistance.DistancePriorityScale = 0;
	GlobalActorReplicationInfoMap.SetClassInfo(AInfo::StaticClass(), WithoutDistance);
	GlobalActorReplicationInfoMap.SetClassInfo(APlayerController::StaticClass(), WithoutDistance);
	RPC_Multicast_OpenChannelForClass.Reset();
	RPC_Multicast_OpenChannelForClass.Set(AActor::StaticClass(), true);
	RPC_Multicast_OpenChannelForClass.Set(AController::StaticClass(), false);
}

void UReplicationGraph::InitNode(UReplicationGraphNode* Node)
{
	Node->Initialize(GraphGlobals);
	if (Node->GetRequiresPrepareForReplication())
	{
		PrepareForReplicationNodes.Add(Node);
	}
}

void UReplicationGraph::InitConnectionGraphNodes(UNetReplicationGraphConnection* ConnectionManager)
{
	ConnectionManager->TearOffNode = CreateNewNode<UReplicationGraphNode_TearOff_ForConnection>();
	AddConnectionGraphNode(ConnectionManager->TearOffNode, ConnectionManager);
}

void UReplicationGraph::InitializeActorsInWorld(UWorld* InWorld)
{
	if (InWorld && InWorld->AreActorsInitialized())
	{
		InitializeForWorld(InWorld);
	}
	else if (InWorld)
	{
		InWorld->StandInOnActorsInitialized.AddUObject(this, &UReplicationGraph::InitializeForWorld, InWorld);
	}
}

void UReplicationGraph::InitializeForWorld(UWorld* World)
{
	ActiveNetworkActors.Reset();
	GlobalActorReplicationInfoMap.ActorMap.Reset();
	for (UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->NotifyResetAllNetworkActors();
	}
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		Manager->NotifyResetAllNetworkActors();
	}
	for (TActorIterator<AActor> Actor(World); Actor; ++Actor)
	{
		if (Actor->GetIsReplicated())
		{
			AddNetworkActor(*Actor);
		}
	}
}

void UReplicationGraph::TearDown()
{
	for (UNetReplicationGraphConnection* Manager : TArray<UNetReplicationGraphConnection*>(Connections))
	{
		Manager->TearDown();
	}
	Super::TearDown();
}

void UReplicationGraph::AddConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetReplicationGraphConnection* ConnectionManager)
{
	ConnectionManager->ConnectionGraphNodes.Add(GraphNode);
}

void UReplicationGraph::RemoveConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetReplicationGraphConnection* ConnectionManager)
{
	ConnectionManager->ConnectionGraphNodes.Remove(GraphNode);
}

UNetReplicationGraphConnection* UReplicationGraph::FindConnectionManager(UNetConnection* NetConnection) const
{
	check(!NetConnection || NetConnection->Driver == NetDriver);
	for (const auto* Managers : {&Connections, &PendingConnections})
	{
		for (UNetReplicationGraphConnection* Manager : *Managers)
		{
			if (Manager->NetConnection == StandIn::ParentOf(NetConnection))
			{
				return Manager;
			}
		}
	}
	return nullptr;
}

UNetReplicationGraphConnection* UReplicationGraph::FindOrAddConnectionManager(UNetConnection* NetConnection)
{
	if (UNetReplicationGraphConnection* Found = FindConnectionManager(NetConnection))
	{
		return Found;
	}
	auto* Manager = NewObject<UNetReplicationGraphConnection>(this, ReplicationConnectionManagerClass);
	Manager->ConnectionOrderNum = Connections.Num() + PendingConnections.Num();
	Manager->ActorInfoMap.GlobalMap = &GlobalActorReplicationInfoMap;
	Manager->NetConnection = StandIn::ParentOf(NetConnection);
	Manager->NetConnection->ReplicationConnectionDriver = Manager;
	PendingConnections.Add(Manager);
	if (!UE_BUILD_SHIPPING && (Manager->DebugActor = GetWorld()->SpawnActor<AReplicationGraphDebugActor>()))
	{
		Manager->DebugActor->ConnectionManager = Manager;
	}
	InitConnectionGraphNodes(Manager);
	return Manager;
}

void UReplicationGraph::AddClientConnection(UNetConnection* NetConnection)
{
	UNetReplicationGraphConnection* Manager = FindOrAddConnectionManager(NetConnection);
	PendingConnections.Remove(Manager);
	Connections.AddUnique(Manager);
}

void UReplicationGraph::RemoveClientConnection(UNetConnection* NetConnection)
{
	if (UNetReplicationGraphConnection* Manager = FindConnectionManager(NetConnection))
	{
		Manager->TearDown();
		Connections.RemoveSwap(Manager);
		PendingConnections.RemoveSwap(Manager);
	}
	for (int32 Index = 0; Index < Connections.Num(); ++Index)
	{
		Connections[Index]->ConnectionOrderNum = Index;
	}
}

void UReplicationGraph::AddNetworkActor(AActor* Actor)
{
	if (!IsActorValidForReplicationGather(Actor) || ActiveNetworkActors.Contains(Actor))
	{
		return;
	}
	(void)ensureMsgf(!Actor->bNetTemporary, TEXT("A graph does not support bNetTemporary"));
	ActiveNetworkActors.Add(Actor);
	FGlobalActorReplicationInfo& GlobalInfo = GlobalActorReplicationInfoMap.Get(Actor);
	GlobalInfo.bWantsToBeDormant = Actor->NetDormancy > DORM_Awake;
	RouteAddNetworkActorToNodes(FNewReplicatedActorInfo(Actor), GlobalInfo);
}

void UReplicationGraph::RemoveNetworkActor(AActor* Actor)
{
	if (ActiveNetworkActors.Remove(Actor) == 0)
	{
		return;
	}
	if (!Actor->GetTearOff())
	{
		RouteRemoveNetworkActorToNodes(FNewReplicatedActorInfo(Actor));
	}
	GlobalActorReplicationInfoMap.Remove(Actor);
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		Manager->ActorInfoMap.RemoveActor(Actor);
	}
}

void UReplicationGraph::RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	for (UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->NotifyAddNetworkActor(ActorInfo);
	}
}

void UReplicationGraph::RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo)
{
	for (UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->NotifyRemoveNetworkActor(ActorInfo);
	}
}

void UReplicationGraph::RouteRenameNetworkActorToNodes(const FRenamedReplicatedActorInfo& ActorInfo)
{
	for (UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->NotifyActorRenamed(ActorInfo);
	}
}

void UReplicationGraph::ForceNetUpdate(AActor* Actor)
{
	if (FGlobalActorReplicationInfo* GlobalInfo = GlobalActorReplicationInfoMap.Find(Actor))
	{
		GlobalInfo->ForceNetUpdateFrame = ReplicationGraphFrame;
		GlobalInfo->Events.ForceNetUpdate.Broadcast(Actor, *GlobalInfo);
	}
}

void UReplicationGraph::StandInWakeEverywhere(AActor* Actor)
{
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		if (FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(Actor))
		{
			Info->bDormantOnConnection = false;
		}
	}
}

void UReplicationGraph::FlushNetDormancy(AActor* Actor, bool bWasDormInitial)
{
	FGlobalActorReplicationInfo* GlobalInfo = GlobalActorReplicationInfoMap.Find(Actor);
	if (!GlobalInfo || !IsActorValidForReplication(Actor) || Actor->NetDormancy <= DORM_Awake ||
		std::exchange(GlobalInfo->LastFlushNetDormancyFrame, ReplicationGraphFrame) == ReplicationGraphFrame)
	{
		return;
	}
	GlobalInfo->Events.DormancyFlush.Broadcast(Actor, *GlobalInfo);
	StandInWakeEverywhere(Actor);
}

void UReplicationGraph::NotifyActorDormancyChange(AActor* Actor, ENetDormancy OldDormancyState)
{
	if (FGlobalActorReplicationInfo* GlobalInfo = GlobalActorReplicationInfoMap.Find(Actor))
	{
		GlobalInfo->bWantsToBeDormant = Actor->NetDormancy > DORM_Awake;
		GlobalInfo->Events.DormancyChange.Broadcast(Actor, *GlobalInfo, Actor->NetDormancy, OldDormancyState);
		if (!GlobalInfo->bWantsToBeDormant)
		{
			StandInWakeEverywhere(Actor);
		}
	}
}

void UReplicationGraph::NotifyActorFullyDormantForConnection(AActor* Actor, UNetConnection* Connection)
{
	if (UNetReplicationGraphConnection* Manager = FindConnectionManager(Connection))
	{
		if (FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(Actor))
		{
			Info->bDormantOnConnection = true;
		}
	}
}

void UReplicationGraph::NotifyActorTearOff(AActor* Actor)
{
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		if (FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(Actor); Info && Info->Channel)
		{
			Info->bTearOff = true;
			Manager->TearOffNode->NotifyTearOffActor(Actor, Info->LastRepFrameNum);
		}
	}
	RouteRemoveNetworkActorToNodes(FNewReplicatedActorInfo(Actor));
}

void UReplicationGraph::SetActorDestructionInfoToIgnoreDistanceCulling(AActor* DestroyedActor)
{
	if (const auto* Info = NetDriver->DestroyedStartupOrDormantActors.Find(StandIn::GuidOf(*DestroyedActor)))
	{
		(*Info)->bIgnoreDistanceCulling = true;
	}
}

void UReplicationGraph::SetAllCullDistanceSettingsForActor(const FActorRepListType& Actor, float CullDistanceSquared)
{
	GlobalActorReplicationInfoMap.Get(Actor).Settings.SetCullDistanceSquared(CullDistanceSquared);
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		if (FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(Actor))
		{
			Info->SetCullDistanceSquared(CullDistanceSquared);
		}
	}
}

uint16 UReplicationGraph::GetReplicationPeriodFrameForFrequency(float NetUpdateFrequency) const
{
	check(NetDriver && NetUpdateFrequency != 0);
	return uint16(FMath::Clamp(NetDriver->GetNetServerMaxTickRate() / NetUpdateFrequency + 0.5f, 1.f, 65535.f));
}

void UReplicationGraph::LogGraph(FReplicationGraphDebugInfo& DebugInfo) const
{
	for (const UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->LogNode(DebugInfo, Node->GetDebugString());
	}
	for (const UNetReplicationGraphConnection* Manager : Connections)
	{
		DebugInfo.Log(TEXT("Connection: ") + Manager->NetConnection->GetName());
		DebugInfo.PushIndent();
		for (const UReplicationGraphNode* Node : Manager->ConnectionGraphNodes)
		{
			Node->LogNode(DebugInfo, Node->GetDebugString());
		}
		DebugInfo.PopIndent();
	}
}
