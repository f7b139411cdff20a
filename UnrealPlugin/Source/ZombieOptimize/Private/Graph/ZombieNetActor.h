#pragma once

#include "Core/ZombieBridge.h"
#include "Engine/NetConnection.h"
#include "ReplicationGraphTypes.h"
#include "UObject/ObjectKey.h"
#include "ZombieNetTypes.h"

struct FZombieNetActor;

namespace ZombieNet
{
/** A squared cull distance that no viewer is within. The engine takes 0 as any distance. */
inline constexpr float NowhereSquared = 1.0f;
/** Games write huge cull distances for "everywhere", which the core would refuse. */
inline constexpr float FarthestCm = 1e12f;
/** How often the default driver asks IsNetRelevantFor of an actor that a client has. */
inline constexpr double RelevancyPeriodSeconds = 1.0;

/** An actor's own cull distance, as the default driver takes it: 0 reaches nobody. */
float GetCullDistanceCm(const AActor& Actor);
/** An actor's update frequency, within what both the engine and the core accept. */
float GetRateHz(const AActor& Actor);
ZoptTuning ToTuning(const FZombieNetSettings& Settings);
/** The tier that holds whichever of an actor's rate, cull distance and priority differ from another's. */
ZoptTuning FindDifferences(const AActor& Actor, const AActor& Defaults);
/** Upper where it is set, and Lower elsewhere. */
ZoptTuning Layer(const ZoptTuning& Upper, const ZoptTuning& Lower);
}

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
	/** It rests on something whose change the engine does not announce, such as an owner. */
	bool bNeedsPolling = false;
	/** The game has chosen no route for it, so it must go where the default driver would send it. */
	bool bIsAutomatic = false;

	bool IsZombie() const { return (Traits & ZoptTraits_ZOMBIE) != 0; }
	bool IsByDistance() const { return Route == ZoptRoute_SPATIAL || Route == ZoptRoute_GROUP_OR_SPATIAL; }
	bool operator==(const FZombiePlacement&) const = default;
};

/** One actor of the node. Its pointers hold until the actor's removal is routed or the graph changes world. */
struct FZombieNetActor
{
	FZombieNetActor(const FNewReplicatedActorInfo& InInfo, FGlobalActorReplicationInfo& InGlobalInfo, const FZombieNetClass& InClass);

	AActor& GetActor() const { return *Info.GetActor(); }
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

	/** Stops the engine from timing, culling and closing the actor's channels, and from opening them for multicasts. */
	void TakeFromEngine(UReplicationGraph& Graph) const;
	/** Undoes that, with a period and cull distance, and starts the timeout of each open channel. */
	void ReturnToEngine(UReplicationGraph& Graph, uint16 PeriodFrames, float CullDistanceSquared) const;

	FNewReplicatedActorInfo Info;
	FGlobalActorReplicationInfo& GlobalInfo;
	const FZombieNetClass& Class;
	FZombiePlacement Placement;
	/** Whether the placement is in force. A deferred spawn has none until it is finished. */
	bool bIsPlaced = false;
	bool bIsBeingPlaced = false;
	TArray<FZombieNetActor*> Followers;
	/** Its index among the actors of its class that the sweep visits. */
	int32 SweepIndex = INDEX_NONE;

	/** What the actor's own fields say, and what the game chose over them. */
	ZoptTuning OwnTuning{};
	ZoptTuning ChosenTuning{};

	/** Null while it is not in the core. */
	ZoptHandle Handle = ZoptHandle_NULL;
	TWeakObjectPtr<USceneComponent> TrackedRoot;
	FDelegateHandle MoveBinding;

	/** The engine's settings as the actor arrived with them. */
	uint16 ClassPeriodFrames;
	uint16 ClassTimeoutFrames;
	float ClassDistanceScale;
	float ClassCullDistanceSquared;
};
