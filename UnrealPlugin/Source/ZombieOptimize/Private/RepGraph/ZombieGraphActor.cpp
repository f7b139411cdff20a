#include "RepGraph/ZombieGraphActor.h"

#include "ReplicationGraph.h"

bool ZombieNet::CallPreReplication(UReplicationGraph& Graph, AActor& Actor, FGlobalActorReplicationInfo& GlobalInfo)
{
	if (GlobalInfo.LastPreReplicationFrame == Graph.GetReplicationGraphFrame())
	{
		return false;
	}
	GlobalInfo.LastPreReplicationFrame = Graph.GetReplicationGraphFrame();
	Actor.CallPreReplication(Graph.NetDriver);
	return true;
}

FZombieGraphActor::FZombieGraphActor(
	const FNewReplicatedActorInfo& Info, FGlobalActorReplicationInfo& InGlobalInfo, const FZombieNetClass& InClass)
	: FZombieNetActor(*Info.GetActor(), Info.StreamingLevelName, InClass)
	, GlobalInfo(InGlobalInfo)
	, ClassPeriodFrames(InGlobalInfo.Settings.ReplicationPeriodFrame)
	, ClassTimeoutFrames(InGlobalInfo.Settings.ActorChannelFrameTimeout)
	, ClassDistanceScale(InGlobalInfo.Settings.DistancePriorityScale)
	, ClassCullDistanceSquared(InGlobalInfo.Settings.GetCullDistanceSquared())
{
}

void FZombieGraphActor::TakeFromEngine(UReplicationGraph& Graph) const
{
	GlobalInfo.Settings.ActorChannelFrameTimeout = 0;
	GlobalInfo.Settings.ReplicationPeriodFrame = 1;
	GlobalInfo.Settings.DistancePriorityScale = 0.0f;
	GlobalInfo.Settings.SetCullDistanceSquared(ZombieNet::NowhereSquared);
	for (UNetReplicationGraphConnection* Manager : Graph.Connections)
	{
		if (FConnectionReplicationActorInfo* ConnectionInfo = Manager->ActorInfoMap.Find(&Actor))
		{
			ConnectionInfo->ReplicationPeriodFrame = 1;
			ConnectionInfo->ActorChannelCloseFrameNum = 0;
			ConnectionInfo->SetCullDistanceSquared(ZombieNet::NowhereSquared);
		}
	}
}

void FZombieGraphActor::ReturnToEngine(UReplicationGraph& Graph, uint16 PeriodFrames, float CullDistanceSquared) const
{
	GlobalInfo.Settings.ActorChannelFrameTimeout = ClassTimeoutFrames;
	GlobalInfo.Settings.ReplicationPeriodFrame = PeriodFrames;
	GlobalInfo.Settings.DistancePriorityScale = ClassDistanceScale;
	GlobalInfo.Settings.SetCullDistanceSquared(CullDistanceSquared);
	GlobalInfo.bWantsToBeDormant = Actor.NetDormancy > DORM_Awake;
	for (UNetReplicationGraphConnection* Manager : Graph.Connections)
	{
		if (FConnectionReplicationActorInfo* ConnectionInfo = Manager->ActorInfoMap.Find(&Actor))
		{
			ConnectionInfo->ReplicationPeriodFrame = PeriodFrames;
			ConnectionInfo->NextReplicationFrameNum =
				FMath::Min(ConnectionInfo->NextReplicationFrameNum, ConnectionInfo->LastRepFrameNum + PeriodFrames);
			ConnectionInfo->SetCullDistanceSquared(CullDistanceSquared);
			if (ConnectionInfo->Channel)
			{
				Graph.UpdateActorChannelCloseFrameNum(
					&Actor, *ConnectionInfo, GlobalInfo, Graph.GetReplicationGraphFrame(), Manager->NetConnection);
			}
		}
	}
}
