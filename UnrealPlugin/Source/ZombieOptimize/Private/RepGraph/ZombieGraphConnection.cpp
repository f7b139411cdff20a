#include "RepGraph/ZombieGraphConnection.h"

#include "Engine/NetDriver.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"

TUniquePtr<FZombieNetConnection> FZombieGraphConnection::Make(const UReplicationGraph& Graph, UNetConnection& NetConnection)
{
	// The engine asserts that it is asked only of its own driver's connections, and an owner may be a beacon's or a demo's.
	UNetReplicationGraphConnection* Found = NetConnection.Driver == Graph.NetDriver ? Graph.FindConnectionManager(&NetConnection) : nullptr;
	if (!Found)
	{
		return nullptr;
	}
	TUniquePtr<FZombieGraphConnection> Made = MakeUnique<FZombieGraphConnection>();
	Made->Manager = Found;
	return Made;
}

bool FZombieGraphConnection::Ask(const FZombieNetActor& Asked, const FNetViewerArray& Viewers)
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

void FZombieGraphConnection::NoteHeaders(int64 WrappingBytes)
{
	// A long wait for a send to report them with must not end in a long debt.
	constexpr int64 MostBytes = 1024;
	const UNetConnection& NetConnection = GetNetConnection();
	const int64 PacketBytes = NetConnection.SendBuffer.GetNumBits() > 0 ? NetConnection.PacketOverhead : 0;
	UnreportedBytes = FMath::Min(UnreportedBytes + FMath::Max<int64>(WrappingBytes, 0) + PacketBytes, MostBytes);
}

void FZombieGraphConnection::VisitFocus(const FConnectionGatherActorListParameters& Params, TFunctionRef<void(AActor&)> Visit)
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
