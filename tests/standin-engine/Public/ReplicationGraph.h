#pragma once

#include "Engine/ReplicationDriver.h"
#include "ReplicationGraphTypes.h"
#include "ReplicationGraph.generated.h"

class AReplicationGraphDebugActor;

UCLASS(Abstract, Transient)
class UReplicationGraphNode : public UObject
{
	GENERATED_BODY()

public:
	UReplicationGraphNode() {}
	virtual void NotifyAddNetworkActor(const FNewReplicatedActorInfo& Actor) PURE_VIRTUAL(NotifyAddNetworkActor, );
	virtual bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& Actor, bool bWarnIfNotFound = true)
		PURE_VIRTUAL(NotifyRemoveNetworkActor, return false;);
	virtual bool NotifyActorRenamed(const FRenamedReplicatedActorInfo& Actor, bool bWarnIfNotFound = true)
		PURE_VIRTUAL(NotifyActorRenamed, return false;);
	virtual void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
		PURE_VIRTUAL(GatherActorListsForConnection, );
	virtual void NotifyResetAllNetworkActors();
	virtual void PrepareForReplication() {}
	virtual void TearDown();
	virtual void GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const {}
	virtual void LogNode(FReplicationGraphDebugInfo& DebugInfo, const FString& NodeName) const;
	virtual FString GetDebugString() const { return GetName(); }
	UWorld* GetWorld() const final { return GraphGlobals ? GraphGlobals->World : nullptr; }
	void Initialize(const TSharedPtr<FReplicationGraphGlobalData>& InGraphGlobals) { GraphGlobals = InGraphGlobals; }
	bool GetRequiresPrepareForReplication() const { return bRequiresPrepareForReplicationCall; }
	template <class T>
	T* CreateChildNode()
	{
		T* Node = NewObject<T>(this);
		Node->Initialize(GraphGlobals);
		AllChildNodes.Add(Node);
		return Node;
	}

protected:
	UPROPERTY()
	TArray<TObjectPtr<UReplicationGraphNode>> AllChildNodes;
	TSharedPtr<FReplicationGraphGlobalData> GraphGlobals;
	bool bRequiresPrepareForReplicationCall = false;
};

UCLASS()
class UReplicationGraphNode_ActorList : public UReplicationGraphNode
{
	GENERATED_BODY()

public:
	void NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo) override;
	bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	bool NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	void NotifyResetAllNetworkActors() override;
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;
	void GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const override;

protected:
	FActorRepListRefView ReplicationActorList;

private:
	TMap<FName, FActorRepListRefView> StandInLevelLists;
};

UCLASS()
class UReplicationGraphNode_ActorListFrequencyBuckets : public UReplicationGraphNode
{
	GENERATED_BODY()

public:
	struct FSettings
	{
		int32 NumBuckets = 3;
		int32 ListSize = 12;
	};
	static FSettings DefaultSettings;
	void NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo) override;
	bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	void NotifyResetAllNetworkActors() override;
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;
	void GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const override;

private:
	TArray<FActorRepListRefView> StandInBuckets;
	TMap<FName, FActorRepListRefView> StandInLevelLists;
};

UCLASS()
class UReplicationGraphNode_DormancyNode : public UReplicationGraphNode_ActorList
{
	GENERATED_BODY()

public:
	void AddDormantActor(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo);
	void RemoveDormantActor(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo);
	void NotifyResetAllNetworkActors() override;
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;

private:
	void OnActorDormancyFlush(FActorRepListType Actor, FGlobalActorReplicationInfo& GlobalInfo);
	/** For each connection, the actors that are not yet dormant on it. */
	TMap<FObjectKey, TArray<FActorRepListType>> StandInUnsettled;
};

UCLASS()
class UReplicationGraphNode_GridCell : public UReplicationGraphNode_ActorList
{
	GENERATED_BODY()

private:
	UReplicationGraphNode_ActorListFrequencyBuckets* DynamicNode = nullptr;
	UReplicationGraphNode_DormancyNode* DormancyNode = nullptr;
};

UCLASS()
class UReplicationGraphNode_GridSpatialization2D : public UReplicationGraphNode
{
	GENERATED_BODY()

public:
	UReplicationGraphNode_GridSpatialization2D() { bRequiresPrepareForReplicationCall = true; }
	float CellSize = 0;
	FVector2D SpatialBias{0, 0};
	void NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo) override;
	bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	bool NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override;
	void NotifyResetAllNetworkActors() override;
	void PrepareForReplication() override;
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;
	void AddActor_Static(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& ActorRepInfo)
	{
		StandInAdd(ActorInfo, ActorRepInfo, EStandInRoute::Static);
	}
	void AddActor_Dynamic(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& ActorRepInfo)
	{
		StandInAdd(ActorInfo, ActorRepInfo, EStandInRoute::Dynamic);
	}
	void AddActor_Dormancy(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& ActorRepInfo)
	{
		StandInAdd(ActorInfo, ActorRepInfo, EStandInRoute::Dormancy);
	}
	void RemoveActor_Static(const FNewReplicatedActorInfo& ActorInfo) { StandInRemove(ActorInfo.Actor, EStandInRoute::Static); }
	void RemoveActor_Dynamic(const FNewReplicatedActorInfo& ActorInfo) { StandInRemove(ActorInfo.Actor, EStandInRoute::Dynamic); }
	void RemoveActor_Dormancy(const FNewReplicatedActorInfo& ActorInfo) { StandInRemove(ActorInfo.Actor, EStandInRoute::Dormancy); }
	void SetBiasAndGridBounds(const FBox& GridBox)
	{
		SpatialBias = FVector2D(GridBox.Min.X, GridBox.Min.Y);
		GridBounds = GridBox;
	}
	void AddToClassRebuildDenyList(UClass* Class) { ClassRebuildDenyList.Set(Class, true); }

private:
	enum class EStandInRoute : uint8
	{
		Static,
		Dynamic,
		Dormancy
	};
	enum class EStandInList : uint8
	{
		Static,
		Dynamic,
		Dormant
	};
	struct FStandInCellRange
	{
		int32 MinX = 0;
		int32 MinY = 0;
		int32 MaxX = -1;
		int32 MaxY = -1;
		bool Contains(int32 X, int32 Y) const { return X >= MinX && X <= MaxX && Y >= MinY && Y <= MaxY; }
		bool operator==(const FStandInCellRange&) const = default;
	};
	struct FStandInEntry
	{
		FNewReplicatedActorInfo Info;
		FGlobalActorReplicationInfo* GlobalInfo;
		EStandInRoute Route;
		EStandInList List;
		FStandInCellRange Cells;
	};

	void StandInAdd(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo, EStandInRoute Route);
	void StandInRemove(AActor* Actor, EStandInRoute Route);
	void StandInOnDormancyChange(
		FActorRepListType Actor, FGlobalActorReplicationInfo& GlobalInfo, ENetDormancy NewValue, ENetDormancy OldValue);
	void StandInLocate(FStandInEntry& Entry);
	void StandInMove(FStandInEntry& Entry, const FStandInCellRange& NewCells);
	FStandInCellRange StandInCellsAround(FVector Location, double RadiusCm) const;
	UReplicationGraphNode_GridCell& StandInCellAt(int32 X, int32 Y);
	TMap<AActor*, FStandInEntry> DynamicSpatializedActors;
	TMap<AActor*, FStandInEntry> StaticSpatializedActors;
	TArray<AActor*> PendingStaticSpatializedActors;
	TArray<TArray<UReplicationGraphNode_GridCell*>> Grid;
	TOptional<FBox> GridBounds;
	TClassMap<bool> ClassRebuildDenyList;
	bool bNeedsRebuild = false;
};

UCLASS()
class UReplicationGraphNode_AlwaysRelevant_ForConnection : public UReplicationGraphNode_ActorList
{
	GENERATED_BODY()

public:
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;

private:
	TArray<TWeakObjectPtr<AActor>> StandInLastViewers;
	FActorRepListRefView StandInViewers;
};

UCLASS()
class UReplicationGraphNode_TearOff_ForConnection : public UReplicationGraphNode
{
	GENERATED_BODY()

public:
	void NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo) override {}
	bool NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound = true) override { return false; }
	void NotifyResetAllNetworkActors() override { TearOffActors.Reset(); }
	void GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params) override;
	void NotifyTearOffActor(AActor* Actor, uint32 FrameNum) { TearOffActors.Add({Actor, FrameNum}); }

private:
	TArray<TPair<TWeakObjectPtr<AActor>, uint32>> TearOffActors;
};

UCLASS(Transient)
class UNetReplicationGraphConnection : public UReplicationConnectionDriver
{
	GENERATED_BODY()

public:
	UNetReplicationGraphConnection() {}
	using FOnPostReplicatePrioritizedLists = TMulticastDelegate<void(UNetReplicationGraphConnection*, FPrioritizedRepList*)>;
	using FOnClientVisibleLevelNamesAdd = TMulticastDelegate<void(FName, UWorld*)>;
	using FOnClientVisibleLevelNamesRemove = TMulticastDelegate<void(FName)>;
	UPROPERTY()
	TObjectPtr<UNetConnection> NetConnection;
	UPROPERTY()
	TObjectPtr<AReplicationGraphDebugActor> DebugActor;
	FPerConnectionActorInfoMap ActorInfoMap;
	int32 ConnectionOrderNum = 0;
	FOnPostReplicatePrioritizedLists OnPostReplicatePrioritizeLists;
	FOnClientVisibleLevelNamesAdd OnClientVisibleLevelNameAdd;
	FOnClientVisibleLevelNamesRemove OnClientVisibleLevelNameRemove;

	const TArray<UReplicationGraphNode*>& GetConnectionGraphNodes() const { return ConnectionGraphNodes; }
	const TSet<FName>& GetCachedClientVisibleLevelNames() const { return CachedVisibleLevels; }
	void NotifyActorChannelAdded(AActor* Actor, UActorChannel* Channel) override;
	void NotifyActorChannelRemoved(AActor* Actor) override {}
	void NotifyActorChannelCleanedUp(UActorChannel* Channel) override;
	void NotifyAddDormantDestructionInfo(AActor* Actor) override;
	void NotifyClientVisibleLevelNamesAdd(FName LevelName, UWorld* StreamingWorld) override;
	void NotifyClientVisibleLevelNamesRemove(FName LevelName) override { OnClientVisibleLevelNameRemove.Broadcast(LevelName); }
	virtual void NotifyResetAllNetworkActors();
	void TearDown() override;

private:
	UPROPERTY()
	TArray<UReplicationGraphNode*> ConnectionGraphNodes;
	UPROPERTY()
	TObjectPtr<UReplicationGraphNode_TearOff_ForConnection> TearOffNode;
	TSet<FName> CachedVisibleLevels;
};

UCLASS(Transient, Config = Engine)
class UReplicationGraph : public UReplicationDriver
{
	GENERATED_BODY()

public:
	UReplicationGraph();
	UPROPERTY(Config)
	TSubclassOf<UNetReplicationGraphConnection> ReplicationConnectionManagerClass;
	UPROPERTY()
	TObjectPtr<UNetDriver> NetDriver;
	UPROPERTY()
	TArray<TObjectPtr<UNetReplicationGraphConnection>> Connections;
	UPROPERTY()
	TArray<TObjectPtr<UNetReplicationGraphConnection>> PendingConnections;
	float DestructInfoMaxDistanceSquared = 15000.f * 15000.f;
	struct FPrioritizationConstants
	{
		float MaxDistanceScaling = 60000.f * 60000.f;
		uint32 MaxFramesSinceLastRep = 20;
	};
	FPrioritizationConstants PrioritizationConstants;

	void SetRepDriverWorld(UWorld* InWorld) override { GraphGlobals->World = InWorld; }
	void InitForNetDriver(UNetDriver* InNetDriver) override;
	void InitializeActorsInWorld(UWorld* InWorld) override;
	void ResetGameWorldState() override {}
	void TearDown() override;
	void PostTickDispatch() override;
	void AddClientConnection(UNetConnection* NetConnection) override;
	void RemoveClientConnection(UNetConnection* NetConnection) override;
	void AddNetworkActor(AActor* Actor) override;
	void RemoveNetworkActor(AActor* Actor) override;
	void ForceNetUpdate(AActor* Actor) override;
	void FlushNetDormancy(AActor* Actor, bool bWasDormInitial) override;
	void NotifyActorTearOff(AActor* Actor) override;
	void NotifyActorFullyDormantForConnection(AActor* Actor, UNetConnection* Connection) override;
	void NotifyActorDormancyChange(AActor* Actor, ENetDormancy OldDormancyState) override;
	bool ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject) override;
	int32 ServerReplicateActors(float DeltaSeconds) override;
	virtual void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo);
	virtual void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo);
	virtual void ReplicateActorsForConnection(UNetConnection* NetConnection, FPerConnectionActorInfoMap& ConnectionActorInfoMap,
		UNetReplicationGraphConnection* ConnectionManager, const uint32 FrameNum);
	int64 ReplicateSingleActor(const FActorRepListType& Actor, FConnectionReplicationActorInfo& ActorInfo,
		FGlobalActorReplicationInfo& GlobalActorInfo, FPerConnectionActorInfoMap& ConnectionActorInfoMap,
		UNetReplicationGraphConnection& ConnectionManager, const uint32 FrameNum);
	void UpdateActorChannelCloseFrameNum(AActor* Actor, FConnectionReplicationActorInfo& ConnectionData,
		const FGlobalActorReplicationInfo& GlobalData, const uint32 FrameNum, UNetConnection* NetConnection) const;
	bool IsConnectionReady(UNetConnection* Connection);
	void NotifyConnectionSaturated(UNetReplicationGraphConnection& Connection);
	void SetActorDestructionInfoToIgnoreDistanceCulling(AActor* DestroyedActor);
	void SetAllCullDistanceSettingsForActor(const FActorRepListType& Actor, float CullDistanceSquared);
	template <class T>
	T* CreateNewNode()
	{
		T* Node = NewObject<T>(this);
		InitNode(Node);
		return Node;
	}
	template <class T>
	T* CreateNewNode(FName NodeBaseName)
	{
		T* Node = NewObject<T>(this, NodeBaseName);
		InitNode(Node);
		return Node;
	}
	void AddGlobalGraphNode(UReplicationGraphNode* GraphNode) { GlobalGraphNodes.Add(GraphNode); }
	void RemoveGlobalGraphNode(UReplicationGraphNode* GraphNode)
	{
		GlobalGraphNodes.Remove(GraphNode);
		PrepareForReplicationNodes.Remove(GraphNode);
	}
	void AddConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetReplicationGraphConnection* ConnectionManager);
	void AddConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetConnection* NetConnection)
	{
		AddConnectionGraphNode(GraphNode, FindOrAddConnectionManager(NetConnection));
	}
	void RemoveConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetReplicationGraphConnection* ConnectionManager);
	void RemoveConnectionGraphNode(UReplicationGraphNode* GraphNode, UNetConnection* NetConnection)
	{
		RemoveConnectionGraphNode(GraphNode, FindOrAddConnectionManager(NetConnection));
	}
	UNetReplicationGraphConnection* FindConnectionManager(UNetConnection* NetConnection) const;
	uint16 GetReplicationPeriodFrameForFrequency(float NetUpdateFrequency) const;
	const TSharedPtr<FReplicationGraphGlobalData>& GetGraphGlobals() const { return GraphGlobals; }
	uint32 GetReplicationGraphFrame() const { return ReplicationGraphFrame; }
	UWorld* GetWorld() const final { return GraphGlobals->World; }
	virtual void LogGraph(FReplicationGraphDebugInfo& DebugInfo) const;

protected:
	virtual void InitializeForWorld(UWorld* World);
	virtual void InitNode(UReplicationGraphNode* Node);
	virtual void InitGlobalActorClassSettings();
	virtual void InitGlobalGraphNodes() {}
	virtual void InitConnectionGraphNodes(UNetReplicationGraphConnection* ConnectionManager);
	virtual void RouteRenameNetworkActorToNodes(const FRenamedReplicatedActorInfo& ActorInfo);
	virtual void AddReplayViewers(UNetConnection* NetConnection, FNetViewerArray& Viewers) {}
	UNetReplicationGraphConnection* FindOrAddConnectionManager(UNetConnection* NetConnection);
	void HandleStarvedActorList(const UNetReplicationGraphConnection& ConnectionManager, const FPrioritizedRepList& List, int32 StartIdx,
		FPerConnectionActorInfoMap& ConnectionActorInfoMap, uint32 FrameNum);
	uint32 GlobalActorChannelFrameNumTimeout = 2;
	FPrioritizedRepList PrioritizedReplicationList;
	FGlobalActorReplicationInfoMap GlobalActorReplicationInfoMap;
	TSet<TObjectPtr<AActor>> ActiveNetworkActors;
	UPROPERTY()
	TArray<TObjectPtr<UReplicationGraphNode>> GlobalGraphNodes;
	UPROPERTY()
	TArray<TObjectPtr<UReplicationGraphNode>> PrepareForReplicationNodes;
	TSharedPtr<FReplicationGraphGlobalData> GraphGlobals;
	TMap<FObjectKey, FRPCSendPolicyInfo> RPCSendPolicyMap;
	TClassMap<bool> RPC_Multicast_OpenChannelForClass;

private:
	void StandInReplicateConnection(UNetReplicationGraphConnection& Manager);
	void StandInPrioritize(UNetReplicationGraphConnection& Manager, const FNetViewerArray& Viewers);
	void StandInCloseChannels(UNetReplicationGraphConnection& Manager);
	void StandInWakeEverywhere(AActor* Actor);
	uint32 ReplicationGraphFrame = 0;
	FGatheredReplicationActorLists StandInGathered;
	TArray<TWeakObjectPtr<UNetConnection>> StandInConnectionsToFlush;
};

UCLASS(Transient)
class AReplicationGraphDebugActor : public AActor
{
	GENERATED_BODY()

public:
	AReplicationGraphDebugActor() { bReplicates = true; }
	UNetConnection* GetNetConnection() const override { return ConnectionManager ? ConnectionManager->NetConnection.Get() : nullptr; }
	UPROPERTY()
	TObjectPtr<UNetReplicationGraphConnection> ConnectionManager;
};
