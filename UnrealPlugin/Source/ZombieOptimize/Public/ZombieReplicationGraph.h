#pragma once

#include "CoreMinimal.h"
#include "ReplicationGraph.h"
#include "ZombieReplicationGraphNode.h"
#include "ZombieReplicationGraph.generated.h"

/**
 * Replicates a whole game, with the Rust core deciding which actors are relevant and due. Use it as it is, or subclass it.
 * To keep an actor in an engine node of your own, override both Route functions and do not call Super for that actor.
 */
UCLASS(Transient, Config = Engine)
class ZOMBIEOPTIMIZE_API UZombieReplicationGraph : public UReplicationGraph
{
	GENERATED_BODY()

public:
	/** Returns null on a client, and wherever this graph is not in use. */
	static UZombieReplicationGraph* Find(const UObject* WorldContext);

	/** Has the calls for routes, teams, dependents, budgets, and settings for one actor or connection. */
	UZombieReplicationGraphNode& GetZombieNode() const { return *ZombieNode; }

	virtual void AddNetworkActor(AActor* Actor) override;
	virtual void RemoveNetworkActor(AActor* Actor) override;
	virtual void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo) override;
	virtual void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo) override;
	virtual void ReplicateActorsForConnection(UNetConnection* NetConnection, FPerConnectionActorInfoMap& ConnectionActorInfoMap,
		UNetReplicationGraphConnection* ConnectionManager, const uint32 FrameNum) override;
	virtual bool ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject) override;

protected:
	/** Override it to change a class's rule, which starts as in Project Settings. It runs once for each class, however late it loads. */
	virtual void ConfigureClass(const UClass* ActorClass, FZombieClassRule& Rule) {}

	virtual void AddReplayViewers(UNetConnection* NetConnection, FNetViewerArray& Viewers) override;
	virtual void InitGlobalActorClassSettings() override;
	virtual void InitGlobalGraphNodes() override;
	virtual void RouteRenameNetworkActorToNodes(const FRenamedReplicatedActorInfo& ActorInfo) override;

private:
	UPROPERTY()
	TObjectPtr<UZombieReplicationGraphNode> ZombieNode;
};
