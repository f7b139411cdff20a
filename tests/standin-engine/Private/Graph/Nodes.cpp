#include "ReplicationGraph.h"

#include "StandInNet.h"

using FStandInLevelLists = TMap<FName, FActorRepListRefView>;

static void GatherVisibleLevels(const FStandInLevelLists& Lists, const FConnectionGatherActorListParameters& Params)
{
	for (const auto& [LevelName, List] : Lists)
	{
		if (Params.CheckClientVisibilityForLevel(LevelName))
		{
			Params.OutGatheredReplicationLists.AddReplicationActorList(List);
		}
	}
}

static bool RemoveFromLevelList(FStandInLevelLists& Lists, const FNewReplicatedActorInfo& ActorInfo)
{
	FActorRepListRefView* List = Lists.Find(ActorInfo.StreamingLevelName);
	return List && List->RemoveFast(ActorInfo.Actor);
}

static void WarnOfMissingActor(const UReplicationGraphNode& Node, const FNewReplicatedActorInfo& ActorInfo)
{
	UE_LOG(LogReplicationGraph, Warning, TEXT("%s does not hold %s"), *Node.GetName(), *ActorInfo.Actor->GetName());
}

void UReplicationGraphNode::NotifyResetAllNetworkActors()
{
	for (UReplicationGraphNode* Child : AllChildNodes)
	{
		Child->NotifyResetAllNetworkActors();
	}
}

void UReplicationGraphNode::TearDown()
{
	for (UReplicationGraphNode* Child : AllChildNodes)
	{
		Child->TearDown();
	}
	AllChildNodes.Reset();
	MarkAsGarbage();
}

void UReplicationGraphNode::LogNode(FReplicationGraphDebugInfo& DebugInfo, const FString& NodeName) const
{
	FActorRepListRefView Actors;
	GetAllActorsInNode_Debugging(Actors.RepList);
	LogActorRepList(DebugInfo, NodeName, Actors);
	DebugInfo.PushIndent();
	for (const UReplicationGraphNode* Child : AllChildNodes)
	{
		Child->LogNode(DebugInfo, Child->GetDebugString());
	}
	DebugInfo.PopIndent();
}

void UReplicationGraphNode_ActorList::NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo)
{
	(ActorInfo.StreamingLevelName.IsNone() ? ReplicationActorList : StandInLevelLists.FindOrAdd(ActorInfo.StreamingLevelName))
		.Add(ActorInfo.Actor);
}

bool UReplicationGraphNode_ActorList::NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bRemoved = ActorInfo.StreamingLevelName.IsNone() ? ReplicationActorList.RemoveFast(ActorInfo.Actor)
																: RemoveFromLevelList(StandInLevelLists, ActorInfo);
	if (!bRemoved && bWarnIfNotFound)
	{
		WarnOfMissingActor(*this, ActorInfo);
	}
	return bRemoved;
}

bool UReplicationGraphNode_ActorList::NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bRemoved = NotifyRemoveNetworkActor(ActorInfo.OldActorInfo, bWarnIfNotFound);
	if (bRemoved)
	{
		NotifyAddNetworkActor(ActorInfo.NewActorInfo);
	}
	return bRemoved;
}

void UReplicationGraphNode_ActorList::NotifyResetAllNetworkActors()
{
	ReplicationActorList.Reset();
	StandInLevelLists.Reset();
	Super::NotifyResetAllNetworkActors();
}

void UReplicationGraphNode_ActorList::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	Params.OutGatheredReplicationLists.AddReplicationActorList(ReplicationActorList);
	GatherVisibleLevels(StandInLevelLists, Params);
	for (UReplicationGraphNode* Child : AllChildNodes)
	{
		Child->GatherActorListsForConnection(Params);
	}
}

void UReplicationGraphNode_ActorList::GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const
{
	ReplicationActorList.AppendToTArray(OutArray);
	for (const auto& Level : StandInLevelLists)
	{
		Level.Value.AppendToTArray(OutArray);
	}
}

UReplicationGraphNode_ActorListFrequencyBuckets::FSettings UReplicationGraphNode_ActorListFrequencyBuckets::DefaultSettings;

void UReplicationGraphNode_ActorListFrequencyBuckets::NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo)
{
	if (!ActorInfo.StreamingLevelName.IsNone())
	{
		return StandInLevelLists.FindOrAdd(ActorInfo.StreamingLevelName).Add(ActorInfo.Actor);
	}
	if (StandInBuckets.IsEmpty())
	{
		StandInBuckets.SetNum(DefaultSettings.NumBuckets);
	}
	FActorRepListRefView* Smallest = &StandInBuckets[0];
	for (FActorRepListRefView& Bucket : StandInBuckets)
	{
		if (Bucket.Num() < Smallest->Num())
		{
			Smallest = &Bucket;
		}
	}
	Smallest->Add(ActorInfo.Actor);
}

bool UReplicationGraphNode_ActorListFrequencyBuckets::NotifyRemoveNetworkActor(
	const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	bool bRemoved = RemoveFromLevelList(StandInLevelLists, ActorInfo);
	for (FActorRepListRefView& Bucket : StandInBuckets)
	{
		bRemoved = bRemoved || Bucket.RemoveFast(ActorInfo.Actor);
	}
	if (!bRemoved && bWarnIfNotFound)
	{
		WarnOfMissingActor(*this, ActorInfo);
	}
	return bRemoved;
}

void UReplicationGraphNode_ActorListFrequencyBuckets::NotifyResetAllNetworkActors()
{
	StandInBuckets.Reset();
	StandInLevelLists.Reset();
}

void UReplicationGraphNode_ActorListFrequencyBuckets::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	if (!StandInBuckets.IsEmpty())
	{
		Params.OutGatheredReplicationLists.AddReplicationActorList(StandInBuckets[Params.ReplicationFrameNum % StandInBuckets.Num()]);
	}
	GatherVisibleLevels(StandInLevelLists, Params);
}

void UReplicationGraphNode_ActorListFrequencyBuckets::GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const
{
	for (const FActorRepListRefView& Bucket : StandInBuckets)
	{
		Bucket.AppendToTArray(OutArray);
	}
	for (const auto& Level : StandInLevelLists)
	{
		Level.Value.AppendToTArray(OutArray);
	}
}

void UReplicationGraphNode_DormancyNode::AddDormantActor(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	Super::NotifyAddNetworkActor(ActorInfo);
	for (auto& Connection : StandInUnsettled)
	{
		Connection.Value.Add(ActorInfo.Actor);
	}
	GlobalInfo.Events.DormancyFlush.AddUObject(this, &ThisClass::OnActorDormancyFlush);
}

void UReplicationGraphNode_DormancyNode::RemoveDormantActor(
	const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	Super::NotifyRemoveNetworkActor(ActorInfo);
	for (auto& Connection : StandInUnsettled)
	{
		Connection.Value.RemoveSingleSwap(ActorInfo.Actor);
	}
	GlobalInfo.Events.DormancyFlush.RemoveAll(this);
}

void UReplicationGraphNode_DormancyNode::OnActorDormancyFlush(FActorRepListType Actor, FGlobalActorReplicationInfo& GlobalInfo)
{
	for (auto& Connection : StandInUnsettled)
	{
		Connection.Value.AddUnique(Actor);
	}
}

void UReplicationGraphNode_DormancyNode::NotifyResetAllNetworkActors()
{
	StandInUnsettled.Reset();
	Super::NotifyResetAllNetworkActors();
}

void UReplicationGraphNode_DormancyNode::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	UNetReplicationGraphConnection& Manager = Params.ConnectionManager;
	TArray<FActorRepListType>* Unsettled = StandInUnsettled.Find(&Manager);
	if (!Unsettled)
	{
		for (auto Connection = StandInUnsettled.CreateIterator(); Connection; ++Connection)
		{
			if (!Connection.Key().ResolveObjectPtr())
			{
				Connection.RemoveCurrent();
			}
		}
		Unsettled = &StandInUnsettled.Add(&Manager);
		GetAllActorsInNode_Debugging(*Unsettled);
	}
	// An actor in a streaming level stays listed, since hiding the level wakes it.
	Unsettled->RemoveAllSwap(
		[&](AActor* Actor)
		{
			const bool bIsDormant = Manager.ActorInfoMap.FindOrAdd(Actor).bDormantOnConnection;
			if (!bIsDormant && (StandInLevelLists.IsEmpty() || Manager.NetConnection->ClientHasInitializedLevel(Actor->GetLevel())))
			{
				Params.OutGatheredReplicationLists.Lists[0].Add(Actor);
			}
			return bIsDormant && StandIn::LevelNameOf(*Actor).IsNone();
		});
}

void UReplicationGraphNode_AlwaysRelevant_ForConnection::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	Super::GatherActorListsForConnection(Params);
	FPerConnectionActorInfoMap& Infos = Params.ConnectionManager.ActorInfoMap;
	for (const TWeakObjectPtr<AActor>& Former : StandInLastViewers)
	{
		if (FConnectionReplicationActorInfo* Info = Infos.Find(Former.Get()))
		{
			Info->bForceCullDistanceToZero = false;
		}
	}
	StandInLastViewers.Reset();
	StandInViewers.Reset();
	for (const FNetViewer& Viewer : Params.Viewers)
	{
		for (AActor* Actor : {Viewer.InViewer, Viewer.ViewTarget})
		{
			if (!StandInViewers.Contains(Actor) && StandInViewers.ConditionalAdd(Actor))
			{
				Infos.FindOrAdd(Actor).bForceCullDistanceToZero = true;
				StandInLastViewers.Add(Actor);
			}
		}
	}
	Params.OutGatheredReplicationLists.AddReplicationActorList(StandInViewers);
}

void UReplicationGraphNode_TearOff_ForConnection::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	TearOffActors.RemoveAllSwap(
		[&](const auto& Pair)
		{
			const FConnectionReplicationActorInfo* Info = Params.ConnectionManager.ActorInfoMap.Find(Pair.Key.Get());
			const bool bIsWaiting = Info && Info->Channel && Info->LastRepFrameNum <= Pair.Value;
			if (bIsWaiting)
			{
				Params.OutGatheredReplicationLists.Lists[0].Add(Pair.Key.Get());
			}
			return !bIsWaiting;
		});
}
