#pragma once

#include "BasicReplicationGraph.h"
#include "Support/TestProp.h"
#include "Support/TestZombie.h"
#include "ZombieReplicationGraph.h"
#include "HostGraphs.generated.h"

/** A graph that a game already had, with the recipe of docs/guide/replication-graph.md applied. */
UCLASS()
class UTestOwnGraph : public UBasicReplicationGraph
{
	GENERATED_BODY()

public:
	virtual void InitGlobalGraphNodes() override
	{
		Super::InitGlobalGraphNodes();
		ZombieNode = CreateNewNode<UZombieReplicationGraphNode>();
		AddGlobalGraphNode(ZombieNode);
	}

	virtual void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo) override
	{
		if (ActorInfo.Class->IsChildOf<ATestZombie>())
		{
			ZombieNode->NotifyAddNetworkActor(ActorInfo);
			return;
		}
		Super::RouteAddNetworkActorToNodes(ActorInfo, GlobalInfo);
	}

	virtual void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo) override
	{
		if (ActorInfo.Class->IsChildOf<ATestZombie>())
		{
			ZombieNode->NotifyRemoveNetworkActor(ActorInfo, false);
			return;
		}
		Super::RouteRemoveNetworkActorToNodes(ActorInfo);
	}

	virtual void ReplicateActorsForConnection(UNetConnection* NetConnection, FPerConnectionActorInfoMap& ActorInfoMap,
		UNetReplicationGraphConnection* Manager, const uint32 FrameNum) override
	{
		const auto SendOthers = [&] { Super::ReplicateActorsForConnection(NetConnection, ActorInfoMap, Manager, FrameNum); };
		bForgetsToReplicate ? SendOthers() : ZombieNode->Replicate(*Manager, SendOthers);
	}

	virtual bool ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject) override
	{
		const FZombieRemoteCallScope Scope = ZombieNode->NotifyRemoteFunction(Actor, Function);
		return Super::ProcessRemoteFunction(Actor, Function, Parameters, OutParms, Stack, SubObject);
	}

	UPROPERTY()
	TObjectPtr<UZombieReplicationGraphNode> ZombieNode;
	bool bForgetsToReplicate = false;
};

/** A subclass of our graph that keeps props in an engine node, and gives zombies a rule. */
UCLASS()
class UTestSubclassedGraph : public UZombieReplicationGraph
{
	GENERATED_BODY()

public:
	virtual void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo) override
	{
		ActorInfo.Class->IsChildOf<ATestProp>() ? Props->NotifyAddNetworkActor(ActorInfo)
												: Super::RouteAddNetworkActorToNodes(ActorInfo, GlobalInfo);
	}

	virtual void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo) override
	{
		ActorInfo.Class->IsChildOf<ATestProp>() ? void(Props->NotifyRemoveNetworkActor(ActorInfo))
												: Super::RouteRemoveNetworkActorToNodes(ActorInfo);
	}

protected:
	virtual void InitGlobalGraphNodes() override
	{
		Super::InitGlobalGraphNodes();
		Props = CreateNewNode<UReplicationGraphNode_ActorList>();
		AddGlobalGraphNode(Props);
	}

	virtual void ConfigureClass(const UClass* ActorClass, FZombieClassRule& Rule) override
	{
		if (ActorClass->IsChildOf<ATestZombie>())
		{
			Rule.Settings.WithCullDistanceCm(5000);
		}
	}

private:
	UPROPERTY()
	TObjectPtr<UReplicationGraphNode_ActorList> Props;
};
