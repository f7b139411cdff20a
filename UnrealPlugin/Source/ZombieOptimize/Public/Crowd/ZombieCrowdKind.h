#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "Templates/SubclassOf.h"
#include "ZombieCrowdKind.generated.h"

class AActor;
class UStaticMesh;

/** A run of frames that AnimToTexture baked, as its data asset lists them. With both at 0 there is no clip. */
USTRUCT(BlueprintType)
struct FZombieCrowdClip
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (ClampMin = "0"))
	int32 StartFrame = 0;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie Optimize", meta = (ClampMin = "0"))
	int32 EndFrame = 0;
};

/** What one kind of zombie in a crowd has in common. A world reads it when the first of them spawns. */
UCLASS(BlueprintType)
class ZOMBIEOPTIMIZE_API UZombieCrowdKind : public UDataAsset
{
	GENERATED_BODY()

public:
	/** What it becomes near a player. It is given a Zombie LOD component if it has none. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie")
	TSubclassOf<AActor> ActorClass;

	/** A corpse's actor is parked for another zombie, and not destroyed. The game must then undo its death, on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie")
	bool bReusesCorpses = false;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "0.001"))
	float Health = 100.0f;

	/** While it has no actor, it walks the navmesh to the nearest target. Turn it off if the game moves this kind itself. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie")
	bool bWalks = true;

	/** Each zombie gets a top speed between this and the next, which is also its character's Max Walk Speed. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "0", ForceUnits = "cm/s"))
	float MinSpeedCmPerSecond = 100.0f;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "0", ForceUnits = "cm/s"))
	float MaxSpeedCmPerSecond = 200.0f;

	/** Of the capsule that traces hit. Give it the size of the actor's. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "1", ForceUnits = "cm"))
	float CapsuleRadiusCm = 34.0f;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "1", ForceUnits = "cm"))
	float CapsuleHalfHeightCm = 88.0f;

	/** From how far away a client has it. 0 leaves that to Project Settings. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Zombie", meta = (ClampMin = "0", ForceUnits = "cm"))
	float CullDistanceCm = 0.0f;

	/** Turn it off if the game draws this kind itself. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Drawing")
	bool bDrawsInstances = true;

	/** What it is drawn as while it has no actor. Any static mesh will do, with its pivot at its feet or in its middle. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Drawing")
	TObjectPtr<UStaticMesh> Mesh;

	/** Turns the mesh to face along X. Unreal's characters face along Y. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Drawing", meta = (ClampMin = "-360", ClampMax = "360", ForceUnits = "deg"))
	float MeshYawDegrees = -90.0f;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Drawing", meta = (ClampMin = "0.001"))
	float MeshScale = 1.0f;

	/** The Sample Rate that the clips were baked at. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips", meta = (ClampMin = "1"))
	float FramesPerSecond = 30.0f;

	/** The speed at which the walk's feet do not slide. It plays faster or slower at any other. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips", meta = (ClampMin = "1", ForceUnits = "cm/s"))
	float StrideSpeedCmPerSecond = 150.0f;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips")
	FZombieCrowdClip Idle;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips")
	FZombieCrowdClip Walk;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips")
	FZombieCrowdClip Attack;

	/** Plays once, and holds its last frame. Without it, a zombie that dies with no actor is gone at once. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clips")
	FZombieCrowdClip Death;
};
