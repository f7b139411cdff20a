#include "ReplicationGraph.h"

#include "StandInNet.h"

static bool IsReadyForNextSend(const FConnectionReplicationActorInfo& Info, const FGlobalActorReplicationInfo& GlobalInfo, uint32 FrameNum)
{
	return Info.NextReplicationFrameNum <= FrameNum || GlobalInfo.ForceNetUpdateFrame > Info.LastRepFrameNum;
}

static double NearestViewerDistanceSquared(const FNetViewerArray& Viewers, const FVector& Location)
{
	double Nearest = MAX_flt;
	for (const FNetViewer& Viewer : Viewers)
	{
		Nearest = FMath::Min(Nearest, FVector::DistSquared(Viewer.ViewLocation, Location));
	}
	return Nearest;
}

int32 UReplicationGraph::ServerReplicateActors(float DeltaSeconds)
{
	for (UReplicationGraphNode* Node : PrepareForReplicationNodes)
	{
		Node->PrepareForReplication();
	}
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		StandInReplicateConnection(*Manager);
	}
	++ReplicationGraphFrame;
	return 0;
}

void UReplicationGraph::StandInReplicateConnection(UNetReplicationGraphConnection& Manager)
{
	UNetConnection& Connection = *Manager.NetConnection;
	Manager.CachedVisibleLevels = Connection.ClientVisibleLevelNames;
	if (!StandIn::RefreshViewTargets(Connection))
	{
		return;
	}
	FConnectionGatherActorListParameters Params{{}, Manager, ReplicationGraphFrame, StandInGathered, Manager.CachedVisibleLevels, true};
	StandIn::AddViewers(Connection, Params.Viewers);
	if (Connection.IsReplay())
	{
		// Split-screen guests are left out.
		for (UNetConnection* Other : NetDriver->ClientConnections)
		{
			if (!Other->IsReplay() && StandIn::RefreshViewTargets(*Other))
			{
				Params.Viewers.Emplace(Other, 0.f);
			}
		}
		AddReplayViewers(&Connection, Params.Viewers);
	}
	StandInGathered.Reset();
	for (UReplicationGraphNode* Node : GlobalGraphNodes)
	{
		Node->GatherActorListsForConnection(Params);
	}
	for (UReplicationGraphNode* Node : Manager.ConnectionGraphNodes)
	{
		Node->GatherActorListsForConnection(Params);
	}

	StandInPrioritize(Manager, Params.Viewers);
	ReplicateActorsForConnection(&Connection, Manager.ActorInfoMap, &Manager, ReplicationGraphFrame);
	Manager.OnPostReplicatePrioritizeLists.Broadcast(&Manager, &PrioritizedReplicationList);
	StandInCloseChannels(Manager);

	Connection.StandIn->Destructions.RemoveAllSwap(
		[&](const FActorDestructionInfo* Destruction)
		{
			// There is no test of saturation.
			const bool bSends = Destruction->bIgnoreDistanceCulling ||
				Params.Viewers.ContainsByPredicate(
					[&](const FNetViewer& Viewer)
					{
						return FVector::DistSquared2D(Viewer.ViewLocation, Destruction->DestroyedPosition) < DestructInfoMaxDistanceSquared;
					});
			if (bSends)
			{
				StandIn::SendDestruction(Connection, Destruction->NetGUID.StandInNetId);
			}
			return bSends;
		});
	for (const uint64 NetId : std::exchange(Connection.StandIn->DormantDestructions, {}))
	{
		StandIn::SendDestruction(Connection, NetId, EChannelCloseReason::Relevancy);
	}
}

void UReplicationGraph::StandInPrioritize(UNetReplicationGraphConnection& Manager, const FNetViewerArray& Viewers)
{
	const uint32 FrameNum = ReplicationGraphFrame;
	PrioritizedReplicationList.Items.Reset();
	for (AActor* Actor : StandInGathered.ViewActors(EActorRepListTypeFlags::Default))
	{
		if (!ensureMsgf(IsActorValidForReplication(Actor), TEXT("A node gathered an actor that is gone")))
		{
			continue;
		}
		FConnectionReplicationActorInfo& Info = Manager.ActorInfoMap.FindOrAdd(Actor);
		if (Info.bDormantOnConnection)
		{
			continue;
		}
		FGlobalActorReplicationInfo& GlobalInfo = GlobalActorReplicationInfoMap.Get(Actor);
		if (!IsReadyForNextSend(Info, GlobalInfo, FrameNum))
		{
			continue;
		}
		const FClassReplicationInfo& Settings = GlobalInfo.Settings;
		float Priority = Settings.AccumulatedNetPriorityBias;
		if (Settings.DistancePriorityScale > 0)
		{
			const float DistanceSquared = float(NearestViewerDistanceSquared(Viewers, GlobalInfo.WorldLocation));
			if (Info.GetCullDistanceSquared() > 0 && DistanceSquared > Info.GetCullDistanceSquared())
			{
				continue;
			}
			Priority += FMath::Min(DistanceSquared / PrioritizationConstants.MaxDistanceScaling, 1.f) * Settings.DistancePriorityScale;
		}
		UpdateActorChannelCloseFrameNum(Actor, Info, GlobalInfo, FrameNum, Manager.NetConnection);
		if (Settings.StarvationPriorityScale > 0)
		{
			Priority += 1 -
				FMath::Min(
					(FrameNum - Info.LastRepFrameNum) * Settings.StarvationPriorityScale / PrioritizationConstants.MaxFramesSinceLastRep,
					1.f);
		}
		Priority -= GlobalInfo.bWantsToBeDormant && Info.LastRepFrameNum > 0 ? 1.5f : 0;
		Priority -= GlobalInfo.ForceNetUpdateFrame > Info.LastRepFrameNum ? 1 : 0;
		for (const FNetViewer& Viewer : Viewers)
		{
			if (Actor == Viewer.InViewer || Actor == Viewer.ViewTarget)
			{
				Priority = -MAX_flt;
			}
		}
		PrioritizedReplicationList.Items.Add({Priority, Actor, &GlobalInfo, &Info});
	}
	PrioritizedReplicationList.Items.Sort();
}

void UReplicationGraph::ReplicateActorsForConnection(UNetConnection* NetConnection, FPerConnectionActorInfoMap& ConnectionActorInfoMap,
	UNetReplicationGraphConnection* ConnectionManager, const uint32 FrameNum)
{
	for (int32 Index = 0; Index < PrioritizedReplicationList.Items.Num(); ++Index)
	{
		const FPrioritizedRepList::FItem& Item = PrioritizedReplicationList.Items[Index];
		if (!IsValid(Item.Actor) || Item.ConnectionData->LastRepFrameNum == FrameNum)
		{
			continue;
		}
		ReplicateSingleActor(Item.Actor, *Item.ConnectionData, *Item.GlobalData, ConnectionActorInfoMap, *ConnectionManager, FrameNum);
		if (!IsConnectionReady(NetConnection))
		{
			HandleStarvedActorList(*ConnectionManager, PrioritizedReplicationList, Index + 1, ConnectionActorInfoMap, FrameNum);
			return NotifyConnectionSaturated(*ConnectionManager);
		}
	}
}

void UReplicationGraph::HandleStarvedActorList(const UNetReplicationGraphConnection& ConnectionManager, const FPrioritizedRepList& List,
	int32 StartIdx, FPerConnectionActorInfoMap& ConnectionActorInfoMap, uint32 FrameNum)
{
	for (int32 Index = StartIdx; Index < List.Items.Num(); ++Index)
	{
		if (const FPrioritizedRepList::FItem& Item = List.Items[Index]; IsValid(Item.Actor))
		{
			for (AActor* Dependent : Item.GlobalData->DependentActorList)
			{
				uint32& CloseFrameNum = ConnectionActorInfoMap.FindOrAdd(Dependent).ActorChannelCloseFrameNum;
				CloseFrameNum = FMath::Max(CloseFrameNum, Item.ConnectionData->ActorChannelCloseFrameNum);
			}
		}
	}
}

int64 UReplicationGraph::ReplicateSingleActor(const FActorRepListType& Actor, FConnectionReplicationActorInfo& ActorInfo,
	FGlobalActorReplicationInfo& GlobalActorInfo, FPerConnectionActorInfoMap& ConnectionActorInfoMap,
	UNetReplicationGraphConnection& ConnectionManager, const uint32 FrameNum)
{
	if (!ensureMsgf(IsActorValidForReplication(Actor), TEXT("Cannot send an actor that is gone")) ||
		(ActorInfo.Channel && ActorInfo.Channel->Closing))
	{
		return 0;
	}
	UNetConnection& Connection = *ConnectionManager.NetConnection;
	ActorInfo.LastRepFrameNum = FrameNum;
	ActorInfo.NextReplicationFrameNum = FrameNum + ActorInfo.ReplicationPeriodFrame;
	if (std::exchange(GlobalActorInfo.LastPreReplicationFrame, FrameNum) != FrameNum)
	{
		AActor* const Prepared = Actor;
		Prepared->CallPreReplication(NetDriver);
		// The engine goes on with both infos, which went with an actor that destroyed itself.
		if (!ensureMsgf(IsValid(Prepared), TEXT("The graph would read freed memory")))
		{
			return 0;
		}
	}
	if (!ActorInfo.Channel && !StandIn::OpenChannel(Connection, *Actor))
	{
		return 0;
	}
	if (GlobalActorInfo.bWantsToBeDormant)
	{
		ActorInfo.Channel->StartBecomingDormant();
	}
	int64 Bits = ActorInfo.Channel->ReplicateActor();
	if (ActorInfo.bTearOff)
	{
		ActorInfo.Channel->Close(EChannelCloseReason::TearOff);
	}

	for (AActor* Dependent : TArray<AActor*>(GlobalActorInfo.DependentActorList))
	{
		if (IsActorValidForReplication(Dependent) && Connection.ClientHasInitializedLevel(Dependent->GetLevel()))
		{
			FConnectionReplicationActorInfo& Info = ConnectionActorInfoMap.FindOrAdd(Dependent);
			FGlobalActorReplicationInfo& GlobalInfo = GlobalActorReplicationInfoMap.Get(Dependent);
			UpdateActorChannelCloseFrameNum(Dependent, Info, GlobalInfo, FrameNum, &Connection);
			Info.ActorChannelCloseFrameNum = FMath::Max(Info.ActorChannelCloseFrameNum, ActorInfo.ActorChannelCloseFrameNum);
			if (IsReadyForNextSend(Info, GlobalInfo, FrameNum))
			{
				Bits += ReplicateSingleActor(Dependent, Info, GlobalInfo, ConnectionActorInfoMap, ConnectionManager, FrameNum);
			}
		}
	}
	return Bits;
}

void UReplicationGraph::UpdateActorChannelCloseFrameNum(AActor* Actor, FConnectionReplicationActorInfo& ConnectionData,
	const FGlobalActorReplicationInfo& GlobalData, const uint32 FrameNum, UNetConnection* NetConnection) const
{
	if (const uint32 TimeoutFrames = GlobalData.Settings.ActorChannelFrameTimeout)
	{
		ConnectionData.ActorChannelCloseFrameNum = FMath::Max(ConnectionData.ActorChannelCloseFrameNum,
			FrameNum + ConnectionData.ReplicationPeriodFrame + TimeoutFrames + GlobalActorChannelFrameNumTimeout);
	}
}

void UReplicationGraph::StandInCloseChannels(UNetReplicationGraphConnection& Manager)
{
	for (const auto& [Channel, Info] : Manager.ActorInfoMap.ChannelMap)
	{
		if (Info->ActorChannelCloseFrameNum > 0 && Info->ActorChannelCloseFrameNum <= ReplicationGraphFrame && !Channel->Closing &&
			!Channel->Actor->IsNetStartupActor())
		{
			Info->bDormantOnConnection = false;
			Channel->Close(EChannelCloseReason::Relevancy);
		}
	}
}

bool UReplicationGraph::IsConnectionReady(UNetConnection* Connection)
{
	return Connection->QueuedBits + Connection->SendBuffer.GetNumBits() <= 0;
}

void UReplicationGraph::NotifyConnectionSaturated(UNetReplicationGraphConnection& Connection)
{
	FStandInLink& Link = *Connection.NetConnection->StandIn;
	Link.Totals.SaturatedFrames += std::exchange(Link.LastSaturatedFrame, NetDriver->ReplicationFrame) != NetDriver->ReplicationFrame;
}

bool UReplicationGraph::ProcessRemoteFunction(
	AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject)
{
	if (!IsActorValidForReplication(Actor))
	{
		return true;
	}
	UObject& Object = SubObject ? *SubObject : *Actor;
	const auto StartTimeout = [&](UNetReplicationGraphConnection& Manager)
	{
		UpdateActorChannelCloseFrameNum(Actor, Manager.ActorInfoMap.FindOrAdd(Actor), GlobalActorReplicationInfoMap.Get(Actor),
			ReplicationGraphFrame + 1, Manager.NetConnection);
	};

	if (!Function->HasAnyFunctionFlags(FUNC_NetMulticast))
	{
		if (UNetReplicationGraphConnection* Manager = FindConnectionManager(Actor->GetNetConnection()))
		{
			if (Function->HasAnyFunctionFlags(FUNC_NetReliable) || IsConnectionReady(Manager->NetConnection))
			{
				if (!Manager->NetConnection->FindActorChannelRef(Actor))
				{
					StartTimeout(*Manager);
				}
				StandIn::SendCall(*Manager->NetConnection, *Actor, Object, *Function, Parameters, true);
			}
			else
			{
				Manager->NetConnection->StandIn->Count(Actor->StandInNetId, &FStandInTraffic::RpcsDropped);
			}
		}
		return true;
	}

	const FRPCSendPolicyInfo* Policy = RPCSendPolicyMap.Find(Function);
	const bool bImmediately = Policy && Policy->bSendImmediately;
	const TSharedPtr<FRepLayout> Layout = NetDriver->GetFunctionRepLayout(Function);
	StandIn::ShareArguments(*Layout, Parameters);
	bool bHasWoken = false;
	for (UNetReplicationGraphConnection* Manager : Connections)
	{
		UNetConnection& Connection = *Manager->NetConnection;
		FConnectionReplicationActorInfo& Info = Manager->ActorInfoMap.FindOrAdd(Actor);
		// The engine gives up here too: later connections miss the call, and the next call reuses its arguments.
		if (Connection.IsClosingOrClosed())
		{
			return true;
		}
		if (!Connection.ViewTarget || !Connection.ClientHasInitializedLevel(Actor->GetLevel()) || (Info.Channel && Info.Channel->Closing))
		{
			continue;
		}
		if (!Info.Channel)
		{
			FNetViewerArray Viewers;
			StandIn::AddViewers(Connection, Viewers);
			const float CullSquared = Info.GetCullDistanceSquared();
			if (!RPC_Multicast_OpenChannelForClass.GetChecked(Actor->GetClass()) ||
				(CullSquared > 0 && NearestViewerDistanceSquared(Viewers, Actor->GetActorLocation()) > CullSquared))
			{
				continue;
			}
			// Unlike the default driver, it does not ask whether the client has loaded the map.
			if (!StandIn::OpenChannel(Connection, *Actor))
			{
				continue;
			}
			StartTimeout(*Manager);
			bHasWoken |= Info.bDormantOnConnection;
		}
		StandIn::SendCall(Connection, *Actor, Object, *Function, Parameters, bImmediately);
		if (bImmediately)
		{
			StandInConnectionsToFlush.AddUnique(&Connection);
		}
	}
	Layout->ClearSharedSerializationForRPC();
	if (bHasWoken)
	{
		Actor->FlushNetDormancy();
	}
	return true;
}

void UReplicationGraph::PostTickDispatch()
{
	for (const TWeakObjectPtr<UNetConnection>& Connection : std::exchange(StandInConnectionsToFlush, {}))
	{
		if (Connection.IsValid())
		{
			Connection->FlushNet();
		}
	}
}
