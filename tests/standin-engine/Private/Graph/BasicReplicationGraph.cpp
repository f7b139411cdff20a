#include "BasicReplicationGraph.h"

#include "StandInNet.h"
#include "UObject/UObjectIterator.h"

void UBasicReplicationGraph::InitGlobalActorClassSettings()
{
	Super::InitGlobalActorClassSettings();
	for (TObjectIterator<UClass> Class; Class; ++Class)
	{
		if (const AActor* Defaults = Class->IsChildOf<AActor>() ? Class->GetDefaultObject<AActor>() : nullptr;
			Defaults && Defaults->GetIsReplicated())
		{
			FClassReplicationInfo Info;
			Info.ReplicationPeriodFrame = GetReplicationPeriodFrameForFrequency(Defaults->GetNetUpdateFrequency());
			Info.SetCullDistanceSquared(
				Defaults->bAlwaysRelevant || Defaults->bOnlyRelevantToOwner ? 0 : Defaults->GetNetCullDistanceSquared());
			GlobalActorReplicationInfoMap.SetClassInfo(*Class, Info);
		}
	}
}

void UBasicReplicationGraph::InitGlobalGraphNodes()
{
	GridNode = CreateNewNode<UReplicationGraphNode_GridSpatialization2D>();
	GridNode->CellSize = 10000;
	GridNode->SpatialBias = FVector2D(-2097152, -2097152);
	AddGlobalGraphNode(GridNode);
	AlwaysRelevantNode = CreateNewNode<UReplicationGraphNode_ActorList>();
	AddGlobalGraphNode(AlwaysRelevantNode);
}

void UBasicReplicationGraph::InitConnectionGraphNodes(UNetReplicationGraphConnection* RepGraphConnection)
{
	Super::InitConnectionGraphNodes(RepGraphConnection);
	AddConnectionGraphNode(CreateNewNode<UReplicationGraphNode_AlwaysRelevant_ForConnection>(), RepGraphConnection);
}

UReplicationGraphNode_AlwaysRelevant_ForConnection* UBasicReplicationGraph::GetAlwaysRelevantNodeForConnection(UNetConnection* Connection)
{
	if (const UNetReplicationGraphConnection* Manager = FindConnectionManager(Connection))
	{
		for (UReplicationGraphNode* Node : Manager->GetConnectionGraphNodes())
		{
			if (auto* Found = Cast<UReplicationGraphNode_AlwaysRelevant_ForConnection>(Node))
			{
				return Found;
			}
		}
	}
	return nullptr;
}

void UBasicReplicationGraph::RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	if (ActorInfo.Actor->bAlwaysRelevant)
	{
		AlwaysRelevantNode->NotifyAddNetworkActor(ActorInfo);
	}
	else if (ActorInfo.Actor->bOnlyRelevantToOwner)
	{
		ActorsWithoutNetConnection.AddUnique(ActorInfo.Actor);
	}
	else
	{
		GridNode->AddActor_Dormancy(ActorInfo, GlobalInfo);
	}
}

void UBasicReplicationGraph::RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo)
{
	if (ActorInfo.Actor->bAlwaysRelevant)
	{
		AlwaysRelevantNode->NotifyRemoveNetworkActor(ActorInfo);
	}
	else if (!ActorInfo.Actor->bOnlyRelevantToOwner)
	{
		GridNode->RemoveActor_Dormancy(ActorInfo);
	}
	else if (ActorsWithoutNetConnection.Remove(ActorInfo.Actor) == 0)
	{
		for (const UNetReplicationGraphConnection* Manager : Connections)
		{
			GetAlwaysRelevantNodeForConnection(Manager->NetConnection)->NotifyRemoveNetworkActor(ActorInfo, false);
		}
	}
}

int32 UBasicReplicationGraph::ServerReplicateActors(float DeltaSeconds)
{
	ActorsWithoutNetConnection.RemoveAllSwap(
		[this](AActor* Actor)
		{
			UReplicationGraphNode* Node = Actor ? GetAlwaysRelevantNodeForConnection(Actor->GetNetConnection()) : nullptr;
			if (Node)
			{
				Node->NotifyAddNetworkActor(FNewReplicatedActorInfo(Actor));
			}
			return Node || !Actor;
		});
	return Super::ServerReplicateActors(DeltaSeconds);
}
