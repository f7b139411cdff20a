#include "ZombieReplicationGraphNode.h"

#include "GameFramework/PlayerController.h"
#include "RepGraph/ZombieNodeState.h"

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

FZombieNodeState& UZombieReplicationGraphNode::GetState()
{
	// A node learns of its graph only after its constructor.
	if (!State)
	{
		State = MakePimpl<FZombieNodeState>(*this, *GraphGlobals);
	}
	return *State;
}

void UZombieReplicationGraphNode::Replicate(UNetReplicationGraphConnection& ConnectionManager, TFunctionRef<void()> SendOtherNodes)
{
	GetState().Replicate(ConnectionManager, SendOtherNodes);
}

FZombieRemoteCallScope UZombieReplicationGraphNode::NotifyRemoteFunction(AActor* Actor, const UFunction* Function)
{
	return FZombieRemoteCallScope(Actor && Function ? GetState().BeginRemoteFunction(*Actor, *Function) : nullptr);
}

void UZombieReplicationGraphNode::SetActorRoute(AActor* Actor, EZombieNetRoute Route)
{
	GetState().GetActors().ChooseRoute(Actor, {FZombieRouter::ToCoreRoute(Route)});
}

void UZombieReplicationGraphNode::SetActorTeam(AActor* Actor, int32 Team, bool bOthersSeeItNearby)
{
	const ZoptRoute Route = bOthersSeeItNearby ? ZoptRoute_GROUP_OR_SPATIAL : ZoptRoute_GROUP;
	GetState().GetActors().ChooseRoute(Actor, {Route, static_cast<uint32>(Team)});
}

void UZombieReplicationGraphNode::SetActorDependsOn(AActor* Actor, AActor* Parent)
{
	GetState().GetActors().ChooseRoute(Actor, {static_cast<ZoptRoute>(ZoptRoute_DEPENDENT), 0, Parent});
}

void UZombieReplicationGraphNode::SetActorSettings(AActor* Actor, const FZombieNetSettings& Settings)
{
	GetState().GetActors().ChooseTuning(Actor, ZombieNet::ToTuning(Settings));
}

void UZombieReplicationGraphNode::SetConnectionTeams(const APlayerController* Player, const TArray<int32>& Teams)
{
	if (FZombieNetConnection* Connection = GetState().FindConnectionOf(Player))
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
	if (FZombieNetConnection* Connection = GetState().FindConnectionOf(Player))
	{
		Connection->Budget = Budget;
	}
}

void UZombieReplicationGraphNode::SetActorSettingsForConnection(
	AActor* Actor, const APlayerController* Player, const FZombieNetSettings& Settings)
{
	if (FZombieNetConnection* Connection = GetState().FindConnectionOf(Player))
	{
		GetState().GetActors().ChangePairing(
			Actor, *Connection, [&](FZombiePairing& Pairing) { Pairing.Tuning = ZombieNet::ToTuning(Settings); });
	}
}

void UZombieReplicationGraphNode::SetActorVisibilityForConnection(
	AActor* Actor, const APlayerController* Player, EZombieNetVisibility Visibility)
{
	if (FZombieNetConnection* Connection = GetState().FindConnectionOf(Player))
	{
		GetState().GetActors().ChangePairing(Actor, *Connection, [=](FZombiePairing& Pairing) { Pairing.Chosen = Visibility; });
	}
}

bool UZombieReplicationGraphNode::HasFallenBack() const
{
	return State && State->HasFallenBack();
}

void UZombieReplicationGraphNode::NotifyAddNetworkActor(const FNewReplicatedActorInfo& ActorInfo)
{
	GetState().Add(ActorInfo);
}

bool UZombieReplicationGraphNode::NotifyRemoveNetworkActor(const FNewReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bWasHere = State && State->Remove(*ActorInfo.GetActor());
	UE_CLOG(!bWasHere && bWarnIfNotFound, LogZombieOptimize, Warning, TEXT("%s is not in the zombie node."),
		*GetNameSafe(ActorInfo.GetActor()));
	return bWasHere;
}

bool UZombieReplicationGraphNode::NotifyActorRenamed(const FRenamedReplicatedActorInfo& ActorInfo, bool bWarnIfNotFound)
{
	const bool bWasHere = State && State->Rename(ActorInfo.NewActorInfo);
	UE_CLOG(!bWasHere && bWarnIfNotFound, LogZombieOptimize, Warning, TEXT("%s is not in the zombie node."),
		*GetNameSafe(ActorInfo.NewActorInfo.GetActor()));
	return bWasHere;
}

void UZombieReplicationGraphNode::NotifyResetAllNetworkActors()
{
	Super::NotifyResetAllNetworkActors();
	GetState().Restart();
}

void UZombieReplicationGraphNode::PrepareForReplication()
{
	GetState().Prepare();
}

void UZombieReplicationGraphNode::GatherActorListsForConnection(const FConnectionGatherActorListParameters& Params)
{
	GetState().Gather(Params);
}

void UZombieReplicationGraphNode::GetAllActorsInNode_Debugging(TArray<FActorRepListType>& OutArray) const
{
	if (State)
	{
		for (const auto& Pair : State->GetActors().GetAll())
		{
			OutArray.Add(&Pair.Value->Actor);
		}
	}
}

void UZombieReplicationGraphNode::LogNode(FReplicationGraphDebugInfo& DebugInfo, const FString& NodeName) const
{
	DebugInfo.Log(HasFallenBack() ? NodeName + TEXT(" (fallen back to stock nodes)") : NodeName);
	if (State)
	{
		DebugInfo.PushIndent();
		State->LogRoutes(DebugInfo);
		DebugInfo.PopIndent();
	}
}

void UZombieReplicationGraphNode::TearDown()
{
	if (State)
	{
		State->ForgetWorld();
	}
	Super::TearDown();
}

void UZombieReplicationGraphNode::BeginDestroy()
{
	State.Reset();
	Super::BeginDestroy();
}
