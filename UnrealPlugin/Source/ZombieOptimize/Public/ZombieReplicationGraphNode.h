#pragma once

#include "CoreMinimal.h"
#include "ReplicationGraph.h"
#include "Templates/PimplPtr.h"
#include "ZombieNetTypes.h"
#include "ZombieReplicationGraphNode.generated.h"

class APlayerController;
class FZombieCallFilter;
class FZombieNodeState;

DECLARE_DELEGATE_TwoParams(FZombieConfigureClassDelegate, const UClass*, FZombieClassRule&);

/** For as long as it lives, a multicast is kept from the connections that must not hear it. */
class ZOMBIEOPTIMIZE_API FZombieRemoteCallScope
{
public:
	~FZombieRemoteCallScope();
	UE_NONCOPYABLE(FZombieRemoteCallScope)

private:
	friend class UZombieReplicationGraphNode;

	explicit FZombieRemoteCallScope(FZombieCallFilter* InFilter)
		: Filter(InFilter)
	{
	}

	FZombieCallFilter* Filter;
};

/**
 * Has the Rust core choose when its actors are sent, and sends them. UZombieReplicationGraph has one.
 * Any other graph can host one as a global node, if it calls Replicate and NotifyRemoteFunction. Put its actors in no other node.
 *
 * The Set calls work before the actor has reached the graph, as in its BeginPlay, and last through seamless travel.
 * A player stands for its connection, which split-screen players share. Calls for a listen server's own player do nothing.
 */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieReplicationGraphNode : public UReplicationGraphNode
{
	GENERATED_BODY()

public:
	UZombieReplicationGraphNode();

	/** Call it from ReplicateActorsForConnection. It sends the connection's own actors, then runs SendOtherNodes, then sends the rest. */
	void Replicate(UNetReplicationGraphConnection& ConnectionManager, TFunctionRef<void()> SendOtherNodes);

	/** Call it from ProcessRemoteFunction for every actor, and keep the result until Super has returned. */
	FZombieRemoteCallScope NotifyRemoteFunction(AActor* Actor, const UFunction* Function);

	/** Replaces an actor's route, team or parent. Automatic gives it back its class's route. */
	void SetActorRoute(AActor* Actor, EZombieNetRoute Route);

	/** Makes an actor relevant to a team at any distance, and to the others either by distance or not at all. */
	void SetActorTeam(AActor* Actor, int32 Team, bool bOthersSeeItNearby = false);

	/** Sends an actor to whoever is sent its parent, in the same frame. Without a parent in this node it takes its class's route. */
	void SetActorDependsOn(AActor* Actor, AActor* Parent);

	/** Replaces an actor's own tier of settings. */
	void SetActorSettings(AActor* Actor, const FZombieNetSettings& Settings);

	/** Replaces the teams that a connection is in. */
	void SetConnectionTeams(const APlayerController* Player, const TArray<int32>& Teams);

	void SetConnectionBudget(const APlayerController* Player, const FZombieConnectionBudget& Budget);

	/** Replaces one connection's tier of an actor's settings. A zombie given a rate here is sent at that rate under any policy. */
	void SetActorSettingsForConnection(AActor* Actor, const APlayerController* Player, const FZombieNetSettings& Settings);

	void SetActorVisibilityForConnection(AActor* Actor, const APlayerController* Player, EZombieNetVisibility Visibility);

	/** Whether the core has failed, and the engine's stock nodes have taken over until the next map. */
	bool HasFallenBack() const;

	/** May change a class's rule from Project Settings. It is called once for each class, before its first actor is routed. */
	FZombieConfigureClassDelegate ConfigureClass;

	virtual void NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo) override;
	virtual bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	virtual bool NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	virtual void NotifyResetAllNetworkActors() override;
	virtual void PrepareForReplication() override;
	virtual void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;
	virtual void GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const override;
	virtual void LogNode(FReplicationGraphDebugInfo& DebugInfo, const FString& NodeName) const override;
	virtual void TearDown() override;
	virtual void BeginDestroy() override;

private:
	FZombieNodeState& GetState();

	TPimplPtr<FZombieNodeState> State;
};
