#include "ZombieReplicationGraphNode.h"

#include "GameFramework/PlayerController.h"
#include "Graph/ZombieReplication.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieReplicationGraphNode)

FZombieRemoteCallScope::~FZombieRemoteCallScope()
{
	if (Filter)
	{
		Filter->End();
	}
}

UZombieReplicationGraphNode::UZombieReplicationGraphNode()
{
	bRequiresPrepareForReplicationCall = true;
}

FZombieReplication& UZombieReplicationGraphNode::GetReplication()
{
	// A node learns of its graph only after its constructor.
	if (!Replication)
	{
		Replication = MakePimpl<FZombieReplication>(*this, *GraphGlobals);
	}
	return *Replication;
}

void UZombieReplicationGraphNode::Replicate(UNetReplicationGraphConnection& ConnectionManager, TFunctionRef<void()> SendOtherNodes)
{
	GetReplication().Replicate(ConnectionManager, SendOtherNodes);
}

FZombieRemoteCallScope UZombieReplicationGraphNode::NotifyRemoteFunction(AActor* Actor, const UFunction* Function)
{
	return FZombieRemoteCallScope(Actor && Function ? GetReplication().BeginRemoteFunction(*Actor, *Function) : nullptr);
}

void UZombieReplicationGraphNode::SetActorRoute(AActor* Actor, EZombieNetRoute Route)
{
	GetReplication().ChooseRoute(Actor, {FZombieRouter::ToCoreRoute(Route)});
}

void UZombieReplicationGraphNode::SetActorTeam(AActor* Actor, int32 Team, bool bOthersSeeItNearby)
{
	const ZoptRoute Route = bOthersSeeItNearby ? ZoptRoute_GROUP_OR_SPATIAL : ZoptRoute_GROUP;
	GetReplication().ChooseRoute(Actor, {Route, static_cast<uint32>(Team)});
}

void UZombieReplicationGraphNode::SetActorDependsOn(AActor* Actor, AActor* Parent)
{
	GetReplication().ChooseRoute(Actor, {static_cast<ZoptRoute>(ZoptRoute_DEPENDENT), 0, Parent});
}

void UZombieReplicationGraphNode::SetActorSettings(AActor* Actor, const FZombieNetSettings& Settings)
{
	GetReplication().ChooseTuning(Actor, ZombieNet::ToTuning(Settings));
}

void UZombieReplicationGraphNode::SetConnectionTeams(const APlayerController* Player, const TArray<int32>& Teams)
{
	if (FZombieNetConnection* Connection = GetReplication().FindConnectionOf(Player))
	{
		Connection->Teams.Reset();
		for (const int32 Team : Teams)
		{
			Connection->Teams.Add(static_cast<uint32>(Team));
		}
		Connection->bHasNewTeams = true;
	}
}

void UZombieReplicationGraphNode::SetConnectionBudget(const APlayerController* Player, const FZombieConnectionBudget& Budget)
{
	if (FZombieNetConnection* Connection = GetReplication().FindConnectionOf(Player))
	{
		Connection->Budget = Budget;
	}
}

void UZombieReplicationGraphNode::SetActorSettingsForConnection(
	AActor* Actor, const APlayerController* Player, const FZombieNetSettings& Settings)
{
	GetReplication().ChangePairing(Actor, Player, [&](FZombiePairing& Pairing) { Pairing.Tuning = ZombieNet::ToTuning(Settings); });
}

void UZombieReplicationGraphNode::SetActorVisibilityForConnection(
	AActor* Actor, const APlayerController* Player, EZombieNetVisibility Visibility)
{
	GetReplication().ChangePairing(Actor, Player, [=](FZombiePairing& Pairing) { Pairing.Chosen = Visibility; });
}

bool UZombieReplicationGraphNode::HasFallenBack() const
{
	return Replication && Replication->HasFallenBack();
}

void UZombieReplicationGraphNode::NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo)
{
	GetReplication().Add(ActorInfo);
}

bool UZombieReplicationGraphNode::NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bWasHere = Replication && Replication->Remove(*ActorInfo.GetActor());
	UE_CLOG(!bWasHere && bWarnIfNotFound, LogZombieOptimize, Warning, TEXT("%s is not in the zombie node."),
		*GetNameSafe(ActorInfo.GetActor()));
	return bWasHere;
}

bool UZombieReplicationGraphNode::NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bWasHere = Replication && Replication->Rename(ActorInfo.NewActorInfo);
	UE_CLOG(!bWasHere && bWarnIfNotFound, LogZombieOptimize, Warning, TEXT("%s is not in the zombie node."),
		*GetNameSafe(ActorInfo.NewActorInfo.GetActor()));
	return bWasHere;
}

void UZombieReplicationGraphNode::NotifyResetAllNetworkActors()
{
	Super::NotifyResetAllNetworkActors();
	GetReplication().Restart();
}

void UZombieReplicationGraphNode::PrepareForReplication()
{
	GetReplication().Prepare();
}

void UZombieReplicationGraphNode::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	GetReplication().Gather(Params);
}

void UZombieReplicationGraphNode::GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const
{
	if (Replication)
	{
		Replication->ListActors(OutArray);
	}
}

void UZombieReplicationGraphNode::LogNode(FReplicationGraphDebugInfo& DebugInfo, const FString& NodeName) const
{
	DebugInfo.Log(HasFallenBack() ? NodeName + TEXT(" (fallen back to stock nodes)") : NodeName);
	if (Replication)
	{
		DebugInfo.PushIndent();
		Replication->LogRoutes(DebugInfo);
		DebugInfo.PopIndent();
	}
}

void UZombieReplicationGraphNode::TearDown()
{
	if (Replication)
	{
		Replication->ForgetWorld();
	}
	Super::TearDown();
}

void UZombieReplicationGraphNode::BeginDestroy()
{
	Replication.Reset();
	Super::BeginDestroy();
}
