#include "ReplicationGraphTypes.h"

#include "ReplicationGraph.h"
#include "StandInNet.h"

DEFINE_LOG_CATEGORY(LogReplicationGraph);

bool IsActorValidForReplicationGather(const FActorRepListType& Actor)
{
	return IsActorValidForReplication(Actor) && Actor->GetIsReplicated() && !Actor->GetTearOff() &&
		!(Actor->NetDormancy == DORM_Initial && Actor->IsNetStartupActor());
}

FNewReplicatedActorInfo::FNewReplicatedActorInfo(const FActorRepListType& InActor)
	: Actor(InActor)
	, StreamingLevelName(StandIn::LevelNameOf(*InActor))
	, Class(InActor->GetClass())
{
}

void FGlobalActorReplicationInfo::GatherDependentActorLists(
	const UNetReplicationGraphConnection& ConnectionManager, FGatheredReplicationActorLists& OutGatheredList)
{
	for (AActor* Dependent : DependentActorList)
	{
		if (ConnectionManager.NetConnection->ClientHasInitializedLevel(Dependent->GetLevel()))
		{
			OutGatheredList.Lists[0].Add(Dependent);
		}
	}
}

FGlobalActorReplicationInfo& FGlobalActorReplicationInfoMap::Get(const FActorRepListType& Actor)
{
	FGlobalActorReplicationInfo* Found = Find(Actor);
	return Found ? *Found : *ActorMap.Add(Actor, MakeUnique<FGlobalActorReplicationInfo>(GetClassInfo(Actor->GetClass())));
}

int32 FGlobalActorReplicationInfoMap::Remove(const FActorRepListType& Actor)
{
	if (const FGlobalActorReplicationInfo* Info = Find(Actor))
	{
		while (!Info->ParentActorList.IsEmpty())
		{
			RemoveDependentActor(Info->ParentActorList.Last(), Actor);
		}
		while (!Info->DependentActorList.IsEmpty())
		{
			RemoveDependentActor(Actor, Info->DependentActorList.Last());
		}
	}
	return ActorMap.Remove(Actor);
}

void FGlobalActorReplicationInfoMap::AddDependentActor(AActor* Parent, AActor* Child, EWarnFlag WarnFlag)
{
	if (FGlobalActorReplicationInfo* ParentInfo = Find(Parent))
	{
		ParentInfo->DependentActorList.AddUnique(Child);
		Get(Child).ParentActorList.AddUnique(Parent);
	}
}

void FGlobalActorReplicationInfoMap::RemoveDependentActor(AActor* Parent, AActor* Child)
{
	if (FGlobalActorReplicationInfo* ParentInfo = Find(Parent))
	{
		ParentInfo->DependentActorList.Remove(Child);
	}
	if (FGlobalActorReplicationInfo* ChildInfo = Find(Child))
	{
		ChildInfo->ParentActorList.Remove(Parent);
	}
}

FConnectionReplicationActorInfo::FConnectionReplicationActorInfo(const FGlobalActorReplicationInfo& GlobalInfo)
	: ReplicationPeriodFrame(GlobalInfo.Settings.ReplicationPeriodFrame)
	, FastPath_ReplicationPeriodFrame(GlobalInfo.Settings.FastPath_ReplicationPeriodFrame)
	, CullDistanceSquared(GlobalInfo.Settings.GetCullDistanceSquared())
{
}

void FConnectionReplicationActorInfo::ResetFrameCounters()
{
	Channel = nullptr;
	NextReplicationFrameNum = LastRepFrameNum = ActorChannelCloseFrameNum = FastPath_NextReplicationFrameNum = FastPath_LastRepFrameNum = 0;
}

FConnectionReplicationActorInfo& FPerConnectionActorInfoMap::FindOrAdd(const FActorRepListType& Actor)
{
	FConnectionReplicationActorInfo* Found = Find(Actor);
	return Found ? *Found : *ActorMap.Add(Actor, MakeUnique<FConnectionReplicationActorInfo>(GlobalMap->Get(Actor)));
}

void FPerConnectionActorInfoMap::RemoveActor(const FActorRepListType& Actor)
{
	if (const FConnectionReplicationActorInfo* Info = Find(Actor))
	{
		ChannelMap.Remove(Info->Channel);
		ActorMap.Remove(Actor);
	}
}

void LogActorRepList(FReplicationGraphDebugInfo& DebugInfo, FString Prefix, const FActorRepListRefView& List)
{
	Prefix.Appendf(TEXT(" [%d Actors]"), List.Num());
	if (DebugInfo.Flags == FReplicationGraphDebugInfo::ShowActors)
	{
		for (const AActor* Actor : List)
		{
			Prefix += TEXT(" ") + Actor->GetName();
		}
	}
	DebugInfo.Log(Prefix);
}
