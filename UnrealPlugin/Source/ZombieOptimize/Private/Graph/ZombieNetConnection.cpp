#include "Graph/ZombieNetConnection.h"

#include "Engine/ChildConnection.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"

bool FZombieNetConnection::Ask(const FZombieNetActor& Asked, const FNetViewerArray& Viewers)
{
	AActor& Actor = Asked.GetActor();
	FConnectionReplicationActorInfo* Info = Manager->ActorInfoMap.Find(&Actor);
	const auto Sees = [&](const FNetViewer& Viewer)
	{ return Actor.IsNetRelevantFor(Viewer.InViewer, Viewer.ViewTarget, Viewer.ViewLocation); };
	const auto KeepsAwake = [&](const FNetViewer& Viewer)
	{
		const float NowSeconds = static_cast<float>(Manager->NetConnection->Driver->GetElapsedTime());
		return !Actor.GetNetDormancy(
			Viewer.ViewLocation, Viewer.ViewDir, Viewer.InViewer, Viewer.ViewTarget, Info ? Info->Channel : nullptr, NowSeconds, false);
	};

	FZombiePairing& Pairing = Pairings.FindOrAdd(&Actor);
	EZombieNetVisibility Answer = Pairing.Answered;
	if (Asked.Class.Rule.bAskIsNetRelevantFor)
	{
		Answer = Viewers.ContainsByPredicate(Sees) ? EZombieNetVisibility::Shown : EZombieNetVisibility::Hidden;
	}
	const bool bIsDormant =
		Asked.Class.Rule.bAskGetNetDormancy && Actor.NetDormancy == DORM_DormantPartial && !Viewers.ContainsByPredicate(KeepsAwake);

	if (Info && Pairing.bIsDormant && !bIsDormant)
	{
		Manager->NetConnection->FlushDormancy(&Actor);
		Info->bDormantOnConnection = false;
	}
	const bool bHasChanged = Pairing.Answered != Answer || Pairing.bIsDormant != bIsDormant;
	Pairing.Answered = Answer;
	Pairing.bIsDormant = bIsDormant;
	return bHasChanged;
}

EZombieNetVisibility FZombieNetConnection::GetVisibility(const AActor& Actor) const
{
	const FZombiePairing* Pairing = Pairings.Find(&Actor);
	return Pairing ? Pairing->GetVisibility() : EZombieNetVisibility::ByRoute;
}

bool FZombieNetConnection::IsKeptFrom(const FZombieNetActor& Entry) const
{
	for (const FZombieNetActor* Ancestor = &Entry; Ancestor; Ancestor = Ancestor->Placement.Parent)
	{
		const FZombiePairing* Pairing = Pairings.Find(&Ancestor->GetActor());
		if (Pairing && (Pairing->bIsSpent || Pairing->Chosen != EZombieNetVisibility::ByRoute))
		{
			return Pairing->GetVisibility() == EZombieNetVisibility::Hidden;
		}
	}
	// Under the default driver only the flag cuts an actor off at once. Following an actor that has it is like being out of range.
	const FZombiePlacement& Placement = Entry.GetLeader().Placement;
	const bool bIsOwnerOnly = Placement.Route == ZoptRoute_OWNED && (!Placement.bIsAutomatic || Entry.GetActor().bOnlyRelevantToOwner);
	return (bIsOwnerOnly && !(Placement.OwningConnection == TObjectKey<UNetConnection>(&GetNetConnection()))) ||
		(Placement.Route == ZoptRoute_GROUP && !Teams.Contains(Placement.Team));
}

void FZombieNetConnection::VisitFocus(const FConnectionGatherActorListParameters& Params, TFunctionRef<void(AActor&)> Visit)
{
	for (const FNetViewer& Viewer : Params.Viewers)
	{
		// A replay looks through every player's eyes, but their controllers are not its own.
		if (FZombieNetConnections::GetRoot(Viewer.Connection) != Params.ConnectionManager.NetConnection.Get())
		{
			continue;
		}
		const APlayerController* Controller = Viewer.Connection->PlayerController;
		AActor* const Actors[] = {Viewer.InViewer, Viewer.ViewTarget, Controller ? Controller->GetPawn() : nullptr};
		for (AActor* Actor : Actors)
		{
			if (Actor)
			{
				Visit(*Actor);
			}
		}
	}
}

UNetConnection* FZombieNetConnections::GetRoot(UNetConnection* NetConnection)
{
	const UChildConnection* Child = NetConnection ? NetConnection->GetUChildConnection() : nullptr;
	return Child ? Child->Parent.Get() : NetConnection;
}

FZombieNetConnection* FZombieNetConnections::FindOrAdd(UNetConnection* NetConnection)
{
	UNetConnection* Root = GetRoot(NetConnection);
	if (const TUniquePtr<FZombieNetConnection>* Known = All.Find(Root))
	{
		return (*Known)->Manager.IsValid() ? Known->Get() : nullptr;
	}
	// The engine asserts that it is asked only of its own driver's connections, and an owner may be a beacon's or a demo's.
	UNetReplicationGraphConnection* Manager = Root && Root->Driver == Graph.NetDriver ? Graph.FindConnectionManager(Root) : nullptr;
	if (!Manager)
	{
		return nullptr;
	}
	FZombieNetConnection* Added = All.Add(Root, MakeUnique<FZombieNetConnection>()).Get();
	Added->Manager = Manager;
	return Added;
}
