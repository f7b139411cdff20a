#pragma once

#include "Engine/NetConnection.h"
#include "GameFramework/Actor.h"
#include "Replication/ZombieTuning.h"
#include "UObject/ObjectKey.h"

struct FZombieNetActor;

/** What is known of one class of actors. */
struct FZombieNetClass
{
	uint32 Id = 0;
	FZombieClassRule Rule;
	ZoptTuning Tuning{};
	/** A client owns its copy of such an actor, which is sent to it only once. */
	bool bIsTemporary = false;
};

/** Where an actor belongs, in the engine's terms, so that the core and the fallback can both act on it. */
struct FZombiePlacement
{
	ZoptRoute Route = ZoptRoute_SPATIAL;
	uint32 Team = 0;
	TObjectKey<UNetConnection> OwningConnection;
	FZombieNetActor* Parent = nullptr;
	ZoptTraits Traits = ZoptTraits_NONE;
	/** The game has called SetReplicates(false). */
	bool bIsPaused = false;
	/** A zombie in a pool, which goes to nobody whatever the game has chosen. */
	bool bIsParked = false;
	/** It rests on something whose change the engine does not announce, such as an owner. */
	bool bNeedsPolling = false;
	/** The game has chosen no route for it, so it must go where the default driver would send it. */
	bool bIsAutomatic = false;

	bool IsZombie() const { return (Traits & ZoptTraits_ZOMBIE) != 0; }
	bool IsByDistance() const { return Route == ZoptRoute_SPATIAL || Route == ZoptRoute_GROUP_OR_SPATIAL; }
	bool operator==(const FZombiePlacement&) const = default;
};

/** One replicated actor. It must be removed from its table before the actor is destroyed. A transport may derive a record from it. */
struct FZombieNetActor
{
	FZombieNetActor(AActor& InActor, FName InLevelName, const FZombieNetClass& InClass)
		: Actor(InActor)
		, Class(InClass)
		, LevelName(InLevelName)
	{
	}
	virtual ~FZombieNetActor() = default;
	UE_NONCOPYABLE(FZombieNetActor)

	AActor& GetActor() const { return Actor; }
	/** The ancestor whose route decides for it, which may be itself. */
	const FZombieNetActor& GetLeader() const { return Placement.Parent ? Placement.Parent->GetLeader() : *this; }
	bool FollowsEngineRelevancy() const
	{
		return Placement.bIsAutomatic && (!Placement.Parent || Placement.Parent->FollowsEngineRelevancy());
	}
	bool KeepsDormantCopies() const { return (Placement.Traits & (ZoptTraits_ZOMBIE | ZoptTraits_DROP_DORMANT_COPY)) == 0; }
	/** The default driver never lets an owner-only actor sleep, so a game need never have flushed it. */
	ENetDormancy GetDormancy() const
	{
		return Placement.bIsAutomatic && GetActor().bOnlyRelevantToOwner ? DORM_Awake : static_cast<ENetDormancy>(GetActor().NetDormancy);
	}

	AActor& Actor;
	const FZombieNetClass& Class;
	/** None for the persistent level. */
	FName LevelName;
	FZombiePlacement Placement;
	/** Whether the placement is in force. A deferred spawn has none until it is finished. */
	bool bIsPlaced = false;
	bool bIsBeingPlaced = false;
	TArray<FZombieNetActor*> Followers;
	/** Its index among the actors of its class that the sweep visits, if it is one. */
	int32 SweepIndex = INDEX_NONE;

	/** What the actor's own fields say, and what the game chose over them. */
	ZoptTuning OwnTuning{};
	ZoptTuning ChosenTuning{};

	/** Null while it is not in the core. */
	ZoptHandle Handle = ZoptHandle_NULL;
	bool bIsPausedInCore = false;
	TWeakObjectPtr<USceneComponent> TrackedRoot;
	FDelegateHandle MoveBinding;
};
