#include "ZombieReplicationGraph.h"

#include "Engine/ChildConnection.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "RepGraph/ZombieGraphActor.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieReplicationGraph)

UZombieReplicationGraph* UZombieReplicationGraph::Find(const UObject* WorldContext)
{
	const UWorld* World = WorldContext ? WorldContext->GetWorld() : nullptr;
	const UNetDriver* Driver = World ? World->GetNetDriver() : nullptr;
	return Driver ? Driver->GetReplicationDriver<UZombieReplicationGraph>() : nullptr;
}

void UZombieReplicationGraph::InitGlobalActorClassSettings()
{
	Super::InitGlobalActorClassSettings();
	// These serve a subclass's engine nodes, and calls that an actor makes before it is routed.
	GlobalActorReplicationInfoMap.SetInitClassInfoFunc(
		[this](UClass* Class, FClassReplicationInfo& Info)
		{
			const AActor* Defaults = Class->GetDefaultObject<AActor>();
			Info.ReplicationPeriodFrame = GetReplicationPeriodFrameForFrequency(ZombieNet::GetRateHz(*Defaults));
			Info.DistancePriorityScale = Defaults->bAlwaysRelevant || Defaults->bOnlyRelevantToOwner ? 0.0f : 1.0f;
			if (!Defaults->bAlwaysRelevant)
			{
				Info.SetCullDistanceSquared(
					Defaults->bOnlyRelevantToOwner ? ZombieNet::NowhereSquared : Defaults->GetNetCullDistanceSquared());
			}
			return true;
		});
}

void UZombieReplicationGraph::InitGlobalGraphNodes()
{
	Super::InitGlobalGraphNodes();
	ZombieNode = CreateNewNode<UZombieReplicationGraphNode>();
	ZombieNode->ConfigureClass.BindUObject(this, &ThisClass::ConfigureClass);
	AddGlobalGraphNode(ZombieNode);
}

void UZombieReplicationGraph::AddReplayViewers(UNetConnection* NetConnection, FNetViewerArray& Viewers)
{
	// The engine gives a replay each connection's first player, and none of its split-screen guests.
	for (const UNetReplicationGraphConnection* Manager : Connections)
	{
		const UNetConnection& Other = *Manager->NetConnection;
		for (UChildConnection* Guest : Other.Children)
		{
			if (!Other.IsReplay() && !Other.IsClosingOrClosed() && Guest && Guest->ViewTarget && Guest->OwningActor)
			{
				Viewers.Emplace(Guest, 0.0f);
			}
		}
	}
}

void UZombieReplicationGraph::AddNetworkActor(AActor* Actor)
{
	// No graph supports the flag, and the engine would raise an ensure. The node reads it from the class, as a client does.
	if (Actor)
	{
		Actor->bNetTemporary = false;
	}
	Super::AddNetworkActor(Actor);
}

void UZombieReplicationGraph::RemoveNetworkActor(AActor* Actor)
{
	// No node hears of a placed actor that was never flushed, and its destruction would wait until a player came near.
	if (Actor && Actor->IsActorBeingDestroyed() && Actor->NetDormancy == DORM_Initial)
	{
		SetActorDestructionInfoToIgnoreDistanceCulling(Actor);
	}
	Super::RemoveNetworkActor(Actor);
}

void UZombieReplicationGraph::RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	ZombieNode->NotifyAddNetworkActor(ActorInfo);
}

void UZombieReplicationGraph::RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo)
{
	// Each call of TearOff routes a removal, so a missing actor is no mistake.
	ZombieNode->NotifyRemoveNetworkActor(ActorInfo, false);
}

void UZombieReplicationGraph::RouteRenameNetworkActorToNodes(const FRenamedReplicatedActorInfo& ActorInfo)
{
	ZombieNode->NotifyActorRenamed(ActorInfo, false);
}

void UZombieReplicationGraph::ReplicateActorsForConnection(UNetConnection* NetConnection,
	FPerConnectionActorInfoMap& ConnectionActorInfoMap, UNetReplicationGraphConnection* ConnectionManager, const uint32 FrameNum)
{
	ZombieNode->Replicate(*ConnectionManager,
		[&] { Super::ReplicateActorsForConnection(NetConnection, ConnectionActorInfoMap, ConnectionManager, FrameNum); });
}

bool UZombieReplicationGraph::ProcessRemoteFunction(
	AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject)
{
	const FZombieRemoteCallScope Scope = ZombieNode->NotifyRemoteFunction(Actor, Function);
	return Super::ProcessRemoteFunction(Actor, Function, Parameters, OutParms, Stack, SubObject);
}
