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

	EZombieNetVisibility Answer = EZombieNetVisibility::ByRoute;
	if (Asked.Class.Rule.bAskIsNetRelevantFor)
	{
		Answer = Viewers.ContainsByPredicate(Sees) ? EZombieNetVisibility::Shown : EZombieNetVisibility::Hidden;
	}
	const bool bIsDormant =
		Asked.Class.Rule.bAskGetNetDormancy && Actor.NetDormancy == DORM_DormantPartial && !Viewers.ContainsByPredicate(KeepsAwake);

	FZombiePairing& Pairing = Pairings.FindOrAdd(&Actor);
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
