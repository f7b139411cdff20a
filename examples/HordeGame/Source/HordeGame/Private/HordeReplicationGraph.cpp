#include "HordeReplicationGraph.h"

#include "GameFramework/PlayerController.h"
#include "HordeSquadBanner.h"
#include "HordeZombie.h"

void UHordeReplicationGraph::ConfigureClass(const UClass* ActorClass, FZombieClassRule& Rule)
{
	if (ActorClass->IsChildOf<AHordeZombie>())
	{
		Rule.Settings.WithCullDistanceCm(ZombieCullDistanceCm);
	}
	else if (ActorClass->IsChildOf<AHordeSquadBanner>())
	{
		Rule.Settings.WithRateHz(1.0f);
	}
}

void UHordeReplicationGraph::JoinSquad(APlayerController& Player, int32 Squad, AHordeSquadBanner& Banner)
{
	UZombieReplicationGraphNode& Node = GetZombieNode();
	Node.SetConnectionTeams(&Player, {Squad});
	Node.SetActorTeam(&Banner, Squad);
	Node.SetActorTeam(Player.GetPawn(), Squad, /* bOthersSeeItNearby */ true);
}
