#pragma once

#include "Engine/TimerHandle.h"
#include "Templates/SubclassOf.h"
#include "UObject/ScriptMacros.h"

class AActor;
class UActorComponent;

enum ENetRole
{
	ROLE_None,
	ROLE_SimulatedProxy,
	ROLE_AutonomousProxy,
	ROLE_Authority,
	ROLE_MAX
};
enum ENetDormancy
{
	DORM_Never,
	DORM_Awake,
	DORM_DormantAll,
	DORM_DormantPartial,
	DORM_Initial,
	DORM_MAX
};
enum EMovementMode
{
	MOVE_None,
	MOVE_Walking,
	MOVE_NavWalking,
	MOVE_Falling,
	MOVE_Swimming,
	MOVE_Flying,
	MOVE_Custom,
	MOVE_MAX
};
enum class ETeleportType : uint8
{
	None,
	TeleportPhysics,
	ResetPhysics
};
enum class ESpawnActorCollisionHandlingMethod : uint8
{
	Undefined,
	AlwaysSpawn
};

namespace EEndPlayReason
{
enum Type
{
	Destroyed,
	LevelTransition,
	EndPlayInEditor,
	RemovedFromWorld,
	Quit
};
}
namespace EWorldType
{
enum Type
{
	None,
	Game,
	Editor,
	PIE,
	EditorPreview,
	GamePreview,
	GameRPC,
	Inactive
};
}
namespace EComponentMobility
{
enum Type
{
	Static,
	Stationary,
	Movable
};
}

namespace ECollisionEnabled
{
enum Type
{
	NoCollision,
	QueryOnly,
	PhysicsOnly,
	QueryAndPhysics
};
}
enum ECollisionChannel
{
	ECC_WorldStatic,
	ECC_WorldDynamic,
	ECC_Pawn,
	ECC_Visibility
};
enum ECollisionResponse
{
	ECR_Ignore,
	ECR_Overlap,
	ECR_Block
};

/** Only floors are traced against, and they block everything. */
struct FCollisionResponseContainer
{
	bool SetResponse(ECollisionChannel Channel, ECollisionResponse NewResponse) { return true; }
};

struct FHitResult;
struct FOutParmRec;
struct FFrame;

struct FAttachmentTransformRules
{
	static FAttachmentTransformRules KeepRelativeTransform, KeepWorldTransform;

private:
	bool bStandInKeepsWorld;
};

struct FDetachmentTransformRules
{
	static FDetachmentTransformRules KeepWorldTransform;
};
