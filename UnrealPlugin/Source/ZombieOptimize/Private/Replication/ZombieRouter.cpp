#include "Replication/ZombieRouter.h"

#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/GameNetworkManager.h"
#include "GameFramework/Pawn.h"
#include "Replication/ZombieNetConnection.h"
#include "ZombieOptimizeSettings.h"

static FZombieClassRule FindZombieClassRule(const UClass* Class)
{
	const TArray<FZombieClassRule>& Rules = GetDefault<UZombieOptimizeSettings>()->ClassRules;
	for (const UClass* Ancestor = Class; Ancestor; Ancestor = Ancestor->GetSuperClass())
	{
		if (const FZombieClassRule* Rule =
				Rules.FindByPredicate([=](const FZombieClassRule& Each) { return Each.ActorClass.Get() == Ancestor; }))
		{
			return *Rule;
		}
	}
	return {};
}

/** Whose relevancy an actor takes under the default driver, apart from its owner's. */
static const AActor* FindZombieCarrier(const AActor& Actor)
{
	const USceneComponent* AttachParent = Actor.GetRootComponent() ? Actor.GetRootComponent()->GetAttachParent() : nullptr;
	const AActor* Carrier = AttachParent ? AttachParent->GetOwner() : nullptr;
	return Carrier && (Carrier == Actor.GetOwner() || AttachParent->IsA<USkeletalMeshComponent>()) ? Carrier : nullptr;
}

/** Follows AActor::IsNetRelevantFor and APawn's, as far as a route can. FZombieRelevancy asks those functions about the rest. */
static void PlaceZombieNetActorByFlags(
	const AActor& Actor, bool bHasChosenCullDistance, FZombieRouter::FFindParent FindParent, FZombiePlacement& Placement)
{
	Placement.bIsAutomatic = true;
	if (Actor.bOnlyRelevantToOwner)
	{
		Placement.Route = ZoptRoute_OWNED;
		return;
	}
	if (Actor.bAlwaysRelevant)
	{
		Placement.Route = ZoptRoute_ALWAYS;
		return;
	}
	if (!Actor.IsA<APawn>())
	{
		const AActor* Leader = Actor.bNetUseOwnerRelevancy ? Actor.GetOwner() : nullptr;
		Placement.bNeedsPolling |= Actor.bNetUseOwnerRelevancy;
		Placement.Parent = FindParent(Leader ? Leader : FindZombieCarrier(Actor));
	}
	const bool bReachesNobody = ZombieNet::GetCullDistanceCm(Actor) <= 0.0f;
	if (Placement.Parent)
	{
		Placement.Route = ZoptRoute_ATTACHED;
	}
	else if (!Actor.GetRootComponent() || (bReachesNobody && !bHasChosenCullDistance))
	{
		Placement.Route = ZoptRoute_OWNED;
	}
	else
	{
		Placement.Route = ZoptRoute_SPATIAL;
		// The engine would refuse everyone, and the game has said otherwise.
		Placement.bIsAutomatic = !bReachesNobody;
	}
}

TOptional<ZoptRoute> FZombieRouter::ToCoreRoute(EZombieNetRoute Route)
{
	switch (Route)
	{
	case EZombieNetRoute::Spatial:
		return static_cast<ZoptRoute>(ZoptRoute_SPATIAL);
	case EZombieNetRoute::Always:
		return static_cast<ZoptRoute>(ZoptRoute_ALWAYS);
	case EZombieNetRoute::Owner:
		return static_cast<ZoptRoute>(ZoptRoute_OWNED);
	case EZombieNetRoute::Attached:
		return static_cast<ZoptRoute>(ZoptRoute_ATTACHED);
	default:
		return {};
	}
}

const FZombieNetClass& FZombieRouter::FindOrAddClass(const UClass* Class, TFunctionRef<void(FZombieClassRule&)> Configure)
{
	if (const TUniquePtr<FZombieNetClass>* Known = Classes.Find(Class))
	{
		return **Known;
	}
	TUniquePtr<FZombieNetClass> Added = MakeUnique<FZombieNetClass>();
	Added->Rule = FindZombieClassRule(Class);
	Configure(Added->Rule);
	Added->Id = static_cast<uint32>(Classes.Num());
	// What a class leaves as AActor has it comes from Project Settings.
	const AActor& Defaults = *Class->GetDefaultObject<AActor>();
	ZoptTuning FromDefaults = ZombieNet::FindDifferences(Defaults, *GetDefault<AActor>());
	if (!GetDefault<AGameNetworkManager>()->bUseDistanceBasedRelevancy)
	{
		FromDefaults = ZombieNet::Layer(ZombieNet::ToTuning(FZombieNetSettings().WithCullDistanceCm(0.0f)), FromDefaults);
	}
	Added->bIsTemporary = Defaults.bNetTemporary;
	Added->Tuning = ZombieNet::Layer(ZombieNet::ToTuning(Added->Rule.Settings), FromDefaults);
	return *Classes.Add(Class, MoveTemp(Added));
}

FZombiePlacement FZombieRouter::Place(const FZombieNetActor& Entry, FFindParent FindParent) const
{
	const AActor& Actor = Entry.GetActor();
	FZombiePlacement Placement;
	TOptional<ZoptRoute> Route = ToCoreRoute(Entry.Class.Rule.Route);
	const FChoices* Chosen = Choices.Find(&Actor);
	if (Chosen && Chosen->Route.Route.IsSet())
	{
		const bool bIsDependent = Chosen->Route.Route.GetValue() == ZoptRoute_DEPENDENT;
		Placement.Team = Chosen->Route.Team;
		Placement.Parent = FindParent(Chosen->Route.Parent.Get());
		Placement.bNeedsPolling = Chosen->Route.Parent.IsValid() && !Placement.Parent;
		if (!bIsDependent || Placement.Parent)
		{
			Route = Chosen->Route.Route;
		}
	}

	if (!Route.IsSet())
	{
		const bool bHasChosenCullDistance =
			Entry.Class.Rule.Settings.bOverrideCullDistance || (Chosen && (Chosen->Tuning.fields & ZoptTuningFields_CULL_DISTANCE));
		PlaceZombieNetActorByFlags(Actor, bHasChosenCullDistance, FindParent, Placement);
	}
	else if (Route.GetValue() == ZoptRoute_ATTACHED)
	{
		const AActor* Carrier = Actor.GetAttachParentActor();
		Placement.Parent = FindParent(Carrier ? Carrier : Actor.GetOwner());
		Placement.Route = Placement.Parent ? ZoptRoute_ATTACHED : ZoptRoute_SPATIAL;
		Placement.bNeedsPolling = true;
	}
	else
	{
		Placement.Route = Route.GetValue();
	}

	if (Placement.Route == ZoptRoute_OWNED)
	{
		Placement.OwningConnection = FZombieNetConnections::GetRoot(Actor.GetNetConnection());
	}
	Placement.Traits = Entry.Class.Rule.bKeepDormantCopies ? ZoptTraits_NONE : ZoptTraits_DROP_DORMANT_COPY;
	Placement.bIsPaused = !Actor.GetIsReplicated();
	Placement.bNeedsPolling |= Placement.bIsPaused || Placement.Route == ZoptRoute_OWNED || Placement.Route == ZoptRoute_ATTACHED;
	return Placement;
}
