#pragma once

#include "ReplicationGraph.h"
#include "BasicReplicationGraph.generated.h"

UCLASS(Transient, Config = Engine)
class UBasicReplicationGraph : public UReplicationGraph
{
	GENERATED_BODY()

public:
	UBasicReplicationGraph() {}
	void InitGlobalActorClassSettings() override;
	void InitGlobalGraphNodes() override;
	void InitConnectionGraphNodes(UNetReplicationGraphConnection* RepGraphConnection) override;
	void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo) override;
	void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo) override;
	int32 ServerReplicateActors(float DeltaSeconds) override;
	UReplicationGraphNode_AlwaysRelevant_ForConnection* GetAlwaysRelevantNodeForConnection(UNetConnection* Connection);
	UPROPERTY()
	TObjectPtr<UReplicationGraphNode_GridSpatialization2D> GridNode;
	UPROPERTY()
	TObjectPtr<UReplicationGraphNode_ActorList> AlwaysRelevantNode;
	UPROPERTY()
	TArray<TObjectPtr<AActor>> ActorsWithoutNetConnection;
};
