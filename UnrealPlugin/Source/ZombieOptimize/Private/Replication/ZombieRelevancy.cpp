#include "Replication/ZombieRelevancy.h"

#include "Components/SceneComponent.h"
#include "Engine/ActorChannel.h"
#include "Engine/NetDriver.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"

namespace ZombieRelevancy
{
struct FAnswer
{
	EZombieNetVisibility Visibility = EZombieNetVisibility::ByRoute;
	bool bIsInRange = true;
};

static bool IsConcealed(const AActor& Actor)
{
	return Actor.IsHidden() && !Actor.bAlwaysRelevant && Actor.GetRootComponent() && !Actor.GetRootComponent()->IsCollisionEnabled();
}

/** The default driver sends an owner-only actor to its direct owner alone. A replay also holds other players' viewers. */
static bool IsDirectOwner(const AActor& Actor, const FNetViewer& Viewer, const UNetConnection* NetConnection)
{
	if (FZombieNetConnections::GetRoot(Viewer.Connection) != NetConnection)
	{
		return false;
	}
	const AActor* Owner = Actor.GetNetOwner();
	const APlayerController* Controller = Viewer.Connection->PlayerController;
	return Owner == Controller || (Controller && Owner == Controller->GetPawn()) ||
		(Viewer.ViewTarget && Viewer.ViewTarget->IsRelevancyOwnerFor(&Actor, Owner, Viewer.Connection->OwningActor));
}

static FAnswer AskAtAnyDistance(const FZombieNetActor& Entry, const UNetConnection* NetConnection, FZombieRelevancy::FViewers Viewers)
{
	const AActor& Actor = Entry.GetActor();
	bool bIsRelevant = false;
	for (const FNetViewer& Viewer : Viewers)
	{
		bIsRelevant = bIsRelevant ||
			((!Actor.bOnlyRelevantToOwner || IsDirectOwner(Actor, Viewer, NetConnection)) &&
				Actor.IsNetRelevantFor(Viewer.InViewer, Viewer.ViewTarget, Viewer.ViewLocation));
	}
	const FZombieNetActor& Leader = Entry.GetLeader();
	const bool bIsOwned = Leader.Placement.Route == ZoptRoute_OWNED;
	const bool bIsOnRoute = !bIsOwned || Leader.Placement.OwningConnection == TObjectKey<UNetConnection>(NetConnection);
	if (!bIsRelevant)
	{
		return {bIsOnRoute ? EZombieNetVisibility::Hidden : EZombieNetVisibility::ByRoute};
	}
	// An owner-only leader can be refused where its follower is not.
	return {!bIsOnRoute || (bIsOwned && &Leader != &Entry) ? EZombieNetVisibility::Shown : EZombieNetVisibility::ByRoute};
}

/**
 * The engine's answer includes its own test of distance, and the game may have given the core another. Asking once more, from the
 * other side of the engine's cull distance, tells the two apart: two noes hide the actor, two yeses show it, and a mix is distance.
 */
static FAnswer AskByDistance(const FZombieNetActor& Entry, double CullDistanceCm, FZombieRelevancy::FViewers Viewers)
{
	const AActor& Actor = Entry.GetActor();
	const FVector Centre = Entry.GetLeader().GetActor().GetActorLocation();
	FAnswer Answer{EZombieNetVisibility::Hidden, false};
	for (const FNetViewer& Viewer : Viewers)
	{
		const auto AskFrom = [&](const FVector& Location) { return Actor.IsNetRelevantFor(Viewer.InViewer, Viewer.ViewTarget, Location); };
		const FVector Offset = Viewer.ViewLocation - Centre;
		const double DistanceCm = Offset.Size();
		const bool bIsNear = DistanceCm < CullDistanceCm;
		Answer.bIsInRange |= bIsNear;
		bool bFromNear = AskFrom(Viewer.ViewLocation);
		bool bFromAfar = bFromNear;
		if (bIsNear && bFromNear)
		{
			bFromAfar = AskFrom(Centre + (DistanceCm > 0.0 ? Offset / DistanceCm : FVector(1.0, 0.0, 0.0)) * (CullDistanceCm * 1.01));
		}
		else if (!bIsNear && !bFromAfar)
		{
			bFromNear = AskFrom(Centre + Offset * (CullDistanceCm * 0.99 / DistanceCm));
		}
		if (bFromAfar)
		{
			return {EZombieNetVisibility::Shown};
		}
		// A viewer whose place is not finite says nothing about the actor.
		Answer.Visibility = bFromNear || Offset.ContainsNaN() ? EZombieNetVisibility::ByRoute : Answer.Visibility;
	}
	return Answer;
}

static FAnswer AskEngine(const FZombieNetActor& Entry, const UNetConnection* NetConnection, FZombieRelevancy::FViewers Viewers)
{
	// For a place that is not finite the core keeps the last good one, where the engine would refuse everyone.
	const FZombieNetActor& Leader = Entry.GetLeader();
	if (!Entry.FollowsEngineRelevancy() || Viewers.Num() == 0 || Leader.GetActor().GetActorLocation().ContainsNaN())
	{
		return {};
	}
	const double CullDistanceCm = ZombieNet::GetCullDistanceCm(Leader.GetActor());
	const bool bIsCulled = Leader.Placement.IsByDistance() && CullDistanceCm > 0.0 && CullDistanceCm < ZombieNet::FarthestCm;
	return bIsCulled && !Entry.GetActor().bOnlyRelevantToOwner ? AskByDistance(Entry, CullDistanceCm, Viewers)
															   : AskAtAnyDistance(Entry, NetConnection, Viewers);
}

/** Changes when an actor comes to own another, since the engine adds that to the end of its children. */
static uint32 HashOwnership(const AActor* Owner)
{
	const AActor* Newest = Owner && !Owner->Children.IsEmpty() ? Owner->Children.Last().Get() : nullptr;
	return HashCombine(GetTypeHash(Owner), GetTypeHash(Newest));
}
}

FZombieRelevancy::FZombieRelevancy(FFindActor InFindActor, FOnAnswerChanged InOnAnswerChanged)
	: FindActor(MoveTemp(InFindActor))
	, OnAnswerChanged(MoveTemp(InOnAnswerChanged))
{
}

void FZombieRelevancy::Queue(const FZombieNetActor& Entry)
{
	Queued.Add(&Entry);
	if (Entry.FollowsEngineRelevancy() && ZombieRelevancy::IsConcealed(Entry.GetActor()))
	{
		Concealed.Add(&Entry);
	}
	for (const FZombieNetActor* Follower : Entry.Followers)
	{
		Queue(*Follower);
	}
}

void FZombieRelevancy::Forget(const FZombieNetActor& Entry)
{
	Queued.Remove(&Entry);
	Due.Remove(&Entry);
	Concealed.Remove(&Entry);
}

void FZombieRelevancy::Reset()
{
	Queued.Reset();
	Due.Reset();
	Concealed.Reset();
}

void FZombieRelevancy::BeginFrame()
{
	++Frame;
	Scratch.Reset();
	for (const FZombieNetActor* Entry : Concealed)
	{
		if (!ZombieRelevancy::IsConcealed(Entry->GetActor()))
		{
			Scratch.Add(Entry);
		}
	}
	for (const FZombieNetActor* Revealed : Scratch)
	{
		Concealed.Remove(Revealed);
		Queue(*Revealed);
	}
	Swap(Due, Queued);
	Queued.Reset();
}

void FZombieRelevancy::Update(FZombieNetConnection& Connection, FViewers Viewers)
{
	if (Connection.Relevancy.LastAskedFrame + 1 != Frame)
	{
		AskAfterAbsence(Connection, Viewers);
	}
	Connection.Relevancy.LastAskedFrame = Frame;
	for (const FZombieNetActor* Entry : Due)
	{
		Ask(*Entry, Connection, Viewers);
	}
	AskRechecks(Connection, Viewers);

	uint32 OwnershipHash = 0;
	for (const FNetViewer& Viewer : Viewers)
	{
		OwnershipHash = HashCombine(OwnershipHash, ZombieRelevancy::HashOwnership(Viewer.InViewer));
		OwnershipHash = HashCombine(OwnershipHash, ZombieRelevancy::HashOwnership(Viewer.ViewTarget));
	}
	if (OwnershipHash != Connection.Relevancy.OwnershipHash)
	{
		Connection.Relevancy.OwnershipHash = OwnershipHash;
		for (const FNetViewer& Viewer : Viewers)
		{
			for (const AActor* Owner : {Viewer.InViewer.Get(), Viewer.ViewTarget.Get()})
			{
				Owner ? AskNewlyOwned(*Owner, Connection, Viewers) : void();
			}
		}
	}
}

void FZombieRelevancy::AskAfterAbsence(FZombieNetConnection& Connection, FViewers Viewers)
{
	// Left to be refused one by one as they entered, a pool would use up a new connection's enters.
	Scratch.Reset();
	for (const FZombieNetActor* Entry : Concealed)
	{
		Scratch.Add(Entry);
	}
	for (const auto& Pair : Connection.Pairings)
	{
		if (const FZombieNetActor* Entry = FindActor(Pair.Key.ResolveObjectPtr()))
		{
			Scratch.Add(Entry);
		}
	}
	for (const FZombieNetActor* Entry : Scratch)
	{
		Ask(*Entry, Connection, Viewers);
	}
}

void FZombieRelevancy::AskRechecks(FZombieNetConnection& Connection, FViewers Viewers)
{
	const double NowSeconds = Connection.GetNetConnection().Driver->GetElapsedTime();
	Scratch.Reset();
	for (const auto& Pair : Connection.Relevancy.RecheckSeconds)
	{
		if (Pair.Value <= NowSeconds)
		{
			Scratch.Add(Pair.Key);
		}
	}
	for (const FZombieNetActor* Entry : Scratch)
	{
		Ask(*Entry, Connection, Viewers);
	}
}

void FZombieRelevancy::AskNewlyOwned(const AActor& Owner, FZombieNetConnection& Connection, FViewers Viewers)
{
	// Newest first, and only as far as one that is known: a player may own a whole base.
	for (int32 Index = Owner.Children.Num() - 1; Index >= 0; --Index)
	{
		const AActor* Child = Owner.Children[Index];
		const FZombieNetActor* Entry = FindActor(Child);
		const FZombiePairing* Pairing = Entry && !Due.Contains(Entry) ? Connection.Pairings.Find(Child) : nullptr;
		if (Pairing && Pairing->Answered == EZombieNetVisibility::Shown)
		{
			return;
		}
		Entry ? void(Ask(*Entry, Connection, Viewers)) : void();
		Child ? AskNewlyOwned(*Child, Connection, Viewers) : void();
	}
}

bool FZombieRelevancy::IsPlainlyRelevant(const AActor& Actor, FViewers Viewers)
{
	return !Actor.bOnlyRelevantToOwner && Viewers.Num() > 0 &&
		Actor.IsNetRelevantFor(Viewers[0].InViewer, Viewers[0].ViewTarget, Viewers[0].ViewLocation);
}

bool FZombieRelevancy::Ask(const FZombieNetActor& Entry, FZombieNetConnection& Connection, FViewers Viewers)
{
	// A class that opts in is asked in every frame, and its answers are taken as they are.
	if (!Entry.bIsPlaced || Entry.Class.Rule.bAskIsNetRelevantFor)
	{
		return false;
	}
	AActor& Actor = Entry.GetActor();
	UNetConnection& NetConnection = Connection.GetNetConnection();
	const ZombieRelevancy::FAnswer Answer = ZombieRelevancy::AskEngine(Entry, &NetConnection, Viewers);
	const bool bIsPlain = Answer.Visibility == EZombieNetVisibility::ByRoute;
	FZombiePairing* Pairing = bIsPlain ? Connection.Pairings.Find(&Actor) : &Connection.Pairings.FindOrAdd(&Actor);
	if (!Pairing)
	{
		return false;
	}

	// The default driver goes on sending for a while, so a rocket that hides itself as it explodes is still seen to explode.
	const double NowSeconds = NetConnection.Driver->GetElapsedTime();
	const bool bIsRefused = Answer.Visibility == EZombieNetVisibility::Hidden;
	const bool bIsNewlyRefused = bIsRefused && Pairing->Answered != EZombieNetVisibility::Hidden && !Actor.bOnlyRelevantToOwner;
	const UActorChannel* Channel = bIsNewlyRefused ? NetConnection.FindActorChannelRef(&Actor) : nullptr;
	// A placed actor's channel stays open long after its last send.
	const bool bMayLinger = Channel && NowSeconds - Channel->LastUpdateTime < NetConnection.Driver->RelevantTimeout;
	const double RefusedAtSeconds = Pairing->RefusedAtSeconds.Get(NowSeconds);
	if (bMayLinger && NowSeconds - RefusedAtSeconds < NetConnection.Driver->RelevantTimeout)
	{
		Pairing->RefusedAtSeconds = RefusedAtSeconds;
	}
	else
	{
		Pairing->RefusedAtSeconds.Reset();
		if (Pairing->Answered != Answer.Visibility)
		{
			Pairing->Answered = Answer.Visibility;
			OnAnswerChanged(Connection, Entry);
		}
	}

	if (const TOptional<double> RecheckSeconds = FindRecheckSeconds(Entry, *Pairing, Answer.bIsInRange); RecheckSeconds.IsSet())
	{
		Connection.Relevancy.RecheckSeconds.Add(&Entry, NowSeconds + RecheckSeconds.GetValue());
	}
	else
	{
		Connection.Relevancy.RecheckSeconds.Remove(&Entry);
	}
	const bool bIsLeftToEngine = Pairing->Chosen == EZombieNetVisibility::ByRoute;
	if (Pairing->IsEmpty())
	{
		Connection.Pairings.Remove(&Actor);
	}
	return bIsRefused && bIsLeftToEngine;
}

TOptional<double> FZombieRelevancy::FindRecheckSeconds(const FZombieNetActor& Entry, const FZombiePairing& Pairing, bool bIsInRange)
{
	if (Pairing.Answered != EZombieNetVisibility::Hidden)
	{
		const bool bIsPlain = Pairing.Answered == EZombieNetVisibility::ByRoute && !Pairing.RefusedAtSeconds.IsSet();
		return bIsPlain ? TOptional<double>() : TOptional<double>(ZombieNet::RelevancyPeriodSeconds);
	}
	for (const FZombieNetActor* Ancestor = &Entry; Ancestor; Ancestor = Ancestor->Placement.Parent)
	{
		if (ZombieRelevancy::IsConcealed(Ancestor->GetActor()))
		{
			Concealed.Add(Ancestor);
			return {};
		}
	}
	// At the actor's own rate, as the default driver asks, or one that comes out of stealth would attack unseen.
	const double OwnPeriodSeconds = 1.0 / ZombieNet::GetRateHz(Entry.GetActor());
	return bIsInRange ? FMath::Min(OwnPeriodSeconds, ZombieNet::RelevancyPeriodSeconds) : ZombieNet::RelevancyPeriodSeconds;
}
