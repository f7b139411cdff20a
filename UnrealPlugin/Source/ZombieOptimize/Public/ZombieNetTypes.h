#pragma once

#include "CoreMinimal.h"
#include "UObject/SoftObjectPtr.h"
#include "ZombieNetTypes.generated.h"

class AActor;

/** Which connections an actor is relevant to. Teams and dependents have calls of their own. */
UENUM(BlueprintType)
enum class EZombieNetRoute : uint8
{
	/** Goes where the default driver would send it: by its flags, owner, instigator, visibility and IsNetRelevantFor. */
	Automatic,
	/** Connections with a viewer within its cull distance. It may stand still, move or be dormant. */
	Spatial,
	/** Every connection. */
	Always,
	/** Its owner's connection. */
	Owner,
	/** Whoever has the actor that it is attached to, or else its owner. With neither it is spatial. */
	Attached
};

/** What the game has decided about one actor for one connection. */
UENUM(BlueprintType)
enum class EZombieNetVisibility : uint8
{
	/** Its route decides. */
	ByRoute,
	/** Never relevant. */
	Hidden,
	/** Relevant at any distance. */
	Shown
};

/** One tier of an actor's settings: its class's, its own, or one connection's. What it leaves out comes from the tier before. */
USTRUCT()
struct ZOMBIEOPTIMIZE_API FZombieNetSettings
{
	GENERATED_BODY()

	FZombieNetSettings& WithRateHz(float Value) { return Set(bOverrideRate, RateHz, Value); }
	FZombieNetSettings& WithCullDistanceCm(float Value) { return Set(bOverrideCullDistance, CullDistanceCm, Value); }
	FZombieNetSettings& WithPriority(float Value) { return Set(bOverridePriority, Priority, Value); }
	FZombieNetSettings& WithDistanceScale(float Value) { return Set(bOverrideDistanceScale, DistanceScale, Value); }
	FZombieNetSettings& WithStarvationScale(float Value) { return Set(bOverrideStarvationScale, StarvationScale, Value); }
	FZombieNetSettings& WithBias(float Value) { return Set(bOverrideBias, Bias, Value); }
	FZombieNetSettings& WithLingerFrames(int32 Value) { return Set(bOverrideLingerFrames, LingerFrames, Value); }

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideRate = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideCullDistance = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverridePriority = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideDistanceScale = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideStarvationScale = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideBias = false;

	UPROPERTY(EditAnywhere, Category = "Replication", meta = (InlineEditConditionToggle))
	bool bOverrideLingerFrames = false;

	/** Sends a second. 0 is every frame. */
	UPROPERTY(EditAnywhere, Category = "Replication",
		meta = (DisplayName = "Rate", EditCondition = "bOverrideRate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float RateHz = 0.0f;

	/** How near a viewer must be. 0 is any distance. */
	UPROPERTY(EditAnywhere, Category = "Replication",
		meta = (DisplayName = "Cull Distance", EditCondition = "bOverrideCullDistance", ClampMin = "0", ForceUnits = "cm"))
	float CullDistanceCm = 15000.0f;

	/** Multiplies the score. Higher scores are sent first. */
	UPROPERTY(EditAnywhere, Category = "Replication", meta = (EditCondition = "bOverridePriority", ClampMin = "0", ClampMax = "10000"))
	float Priority = 1.0f;

	/** How much being near a viewer adds to the score. */
	UPROPERTY(EditAnywhere, Category = "Replication", meta = (EditCondition = "bOverrideDistanceScale", ClampMin = "0", ClampMax = "10000"))
	float DistanceScale = 1.0f;

	/** How much each period since the last send adds to the score. */
	UPROPERTY(
		EditAnywhere, Category = "Replication", meta = (EditCondition = "bOverrideStarvationScale", ClampMin = "0", ClampMax = "10000"))
	float StarvationScale = 1.0f;

	/** Added to the score. */
	UPROPERTY(EditAnywhere, Category = "Replication", meta = (EditCondition = "bOverrideBias", ClampMin = "-10000", ClampMax = "10000"))
	float Bias = 0.0f;

	/** How many frames a client keeps the actor, unsent, after it stops being relevant. */
	UPROPERTY(EditAnywhere, Category = "Replication", meta = (EditCondition = "bOverrideLingerFrames", ClampMin = "0", ClampMax = "65535"))
	int32 LingerFrames = 0;

private:
	template <typename T>
	FZombieNetSettings& Set(bool& bOverride, T& Field, T Value)
	{
		bOverride = true;
		Field = Value;
		return *this;
	}
};

/** How the graph treats a class and its subclasses. The rule for the nearest ancestor applies. */
USTRUCT()
struct ZOMBIEOPTIMIZE_API FZombieClassRule
{
	GENERATED_BODY()

	/** The rule does not load it. */
	UPROPERTY(EditAnywhere, Category = "Replication", meta = (AllowAbstract = "true"))
	TSoftClassPtr<AActor> ActorClass;

	/** Which connections its actors are relevant to. */
	UPROPERTY(EditAnywhere, Category = "Replication")
	EZombieNetRoute Route = EZombieNetRoute::Automatic;

	/** Replaces values of the class's defaults. */
	UPROPERTY(EditAnywhere, Category = "Replication")
	FZombieNetSettings Settings;

	/** Lets IsNetRelevantFor alone decide, and asks it for each actor and viewer in every frame and not once a second. */
	UPROPERTY(EditAnywhere, Category = "Replication")
	bool bAskIsNetRelevantFor = false;

	/** Lets GetNetDormancy decide for each connection while an actor is Dormant Partial. Otherwise such an actor stays awake. */
	UPROPERTY(EditAnywhere, Category = "Replication")
	bool bAskGetNetDormancy = false;

	/** A client keeps a dormant actor that goes out of range, as a player's base needs. It never keeps a zombie. */
	UPROPERTY(EditAnywhere, Category = "Replication")
	bool bKeepDormantCopies = true;
};

/** One connection's own limits. A 0 leaves that limit to Project Settings. */
struct FZombieConnectionBudget
{
	int32 MaxSendsPerFrame = 0;
	int32 MaxBytesPerSecond = 0;
	int32 MaxEntersPerFrame = 0;
};
