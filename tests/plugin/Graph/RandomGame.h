#pragma once

#include "Components/ActorComponent.h"
#include "Support/TestProp.h"
#include "Support/TestSupport.h"
#include "RandomGame.generated.h"

/** Gives any actor a replicated value and a reliable multicast. */
UCLASS()
class URandomGameComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	URandomGameComponent() { SetIsReplicatedByDefault(true); }

	UFUNCTION(NetMulticast, Reliable)
	void Announce(int32 CallId);

	UPROPERTY(Replicated)
	int32 Value = 0;
};

/** What one client has of one actor. */
struct FRandomGameCopy
{
	int32 Step;
	int32 Seat;
	int32 ActorId;
	/** What the engine's own rule says. */
	bool bIsRelevant;
	/** The client may have been left a copy that is not relevant: it is placed, or has been dormant. */
	bool bMayBeLeftOver;
	/** The graph removes such a copy, where the default driver leaves it: a dormant zombie, or one that woke and so is out of date. */
	bool bMayBeRemoved;
	bool bExists;
	bool bIsCurrent;
	int32 Value;
	bool bIsHidden;
};

/** One reliable multicast, for one client. */
struct FRandomGameCall
{
	int32 Step;
	int32 Seat;
	int32 ActorId;
	bool bIsRelevant;
	/** So lately that its channel may still be open. */
	bool bWasLatelyRelevant;
	bool bWasHeard;
};

/** Two games with one seed list the same copies and calls in the same order, whichever driver replicates them. */
struct FRandomGameLog
{
	TArray<FRandomGameCopy> Copies;
	TArray<FRandomGameCall> Calls;
};

enum class ERandomGamePace : uint8
{
	/** Things settle after each step, on links that lose nothing. */
	Calm,
	/** Steps overlap on slow, lossy links, and things settle now and then. */
	Busy
};

/** Plays a game of random changes to owners, instigators, attachment, hiding, relevancy, cull distances, dormancy and players. */
FRandomGameLog PlayRandomGame(int32 Seed, ERandomGamePace Pace, bool bUsesGraph);
