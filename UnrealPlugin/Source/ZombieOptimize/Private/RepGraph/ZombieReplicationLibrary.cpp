#include "ZombieReplicationLibrary.h"

#include "Bridge/ZombieBridge.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "UObject/UObjectIterator.h"
#include "ZombieReplicationGraphNode.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieReplicationLibrary)

/** A game's own graph keeps its nodes to itself, so they are found by their outer. */
static bool VisitZombieNodes(const AActor* Subject, TFunctionRef<void(UZombieReplicationGraphNode&)> Visit)
{
	const UNetDriver* Driver = IsValid(Subject) ? Subject->GetNetDriver() : nullptr;
	if (!Driver || !Driver->IsServer())
	{
		return false;
	}
	TArray<UZombieReplicationGraphNode*, TInlineAllocator<2>> Nodes;
	for (TObjectIterator<UZombieReplicationGraphNode> It; It && Driver->GetReplicationDriver(); ++It)
	{
		if (It->GetTypedOuter<UReplicationGraph>() == Driver->GetReplicationDriver())
		{
			Nodes.Add(*It);
		}
	}
	for (UZombieReplicationGraphNode* Node : Nodes)
	{
		Visit(*Node);
	}
	// A listen server's own player logs in before there is a graph.
	UE_CLOG(Nodes.IsEmpty() && Subject->GetWorld()->HasBegunPlay(), LogZombieOptimize, Warning,
		TEXT("Choosing what is sent has no effect on %s, since the replication graph is not in use."), *Subject->GetName());
	return !Nodes.IsEmpty();
}

bool UZombieReplicationLibrary::SetActorTeam(AActor* Actor, int32 Team, bool bOthersSeeItNearby)
{
	return VisitZombieNodes(Actor, [&](UZombieReplicationGraphNode& Node) { Node.SetActorTeam(Actor, Team, bOthersSeeItNearby); });
}

bool UZombieReplicationLibrary::SetPlayerTeams(APlayerController* Player, const TArray<int32>& Teams)
{
	return VisitZombieNodes(Player, [&](UZombieReplicationGraphNode& Node) { Node.SetConnectionTeams(Player, Teams); });
}

bool UZombieReplicationLibrary::SetActorDependsOn(AActor* Actor, AActor* Parent)
{
	return VisitZombieNodes(Actor, [&](UZombieReplicationGraphNode& Node) { Node.SetActorDependsOn(Actor, Parent); });
}

bool UZombieReplicationLibrary::SetActorRoute(AActor* Actor, EZombieNetRoute Route)
{
	return VisitZombieNodes(Actor, [&](UZombieReplicationGraphNode& Node) { Node.SetActorRoute(Actor, Route); });
}

bool UZombieReplicationLibrary::SetActorVisibilityForPlayer(AActor* Actor, APlayerController* Player, EZombieNetVisibility Visibility)
{
	return VisitZombieNodes(Player ? Actor : nullptr,
		[&](UZombieReplicationGraphNode& Node) { Node.SetActorVisibilityForConnection(Actor, Player, Visibility); });
}
