#pragma once

#include "Bridge/ZombieBridge.h"
#include "Horde/ZombieMovementLOD.h"
#include "Horde/ZombieOverride.h"
#include "Misc/Optional.h"

class AActor;
class ACharacter;

/** Writes the manager's decisions to one zombie's components. */
class FZombieLODApplier
{
public:
	/** Applies the parts of the status that its `changed` names. */
	void Apply(AActor& Zombie, const ZoptZombieStatus& Status);
	void Apply(AActor& Corpse, const ZoptCorpseStatus& Status);
	void Restore(AActor& Zombie);
	/** Keeps the update frequency of a graded zombie at or under a limit. 0 lifts it. */
	void LimitRate(AActor& Zombie, float NewLimitHz);
	/** Call it in every frame. The engine leaves behind the physics bodies of a mesh that does not pose them. */
	void CarryHitboxes(const AActor& Zombie);

	FZombieMovementLOD MovementLOD;

private:
	void ApplyMeshSavings(const AActor& Zombie, ZoptSavings Savings);
	void ApplyCharacterSavings(const ACharacter& Zombie, ZoptSavings Savings);
	void ApplyRate(AActor& Zombie, bool bIsGraded, float RateHz);

	/** Where the mesh was when its bodies last followed it. It is set only while the LOD keeps them from doing so. */
	TOptional<FVector> HitboxLocation;
	TZombieOverride<bool> MeshVisible;
	TZombieOverride<bool> SkipsBonePhysics;
	TZombieOverride<bool> CastsShadow;
	TZombieOverride<bool> RaisesHitEvents;
	TZombieOverride<float> RotationSmoothingSeconds;
	TZombieOverride<float> UpdateFrequencyHz;
	TOptional<float> GradeRateHz;
	float LimitHz = 0.0f;
};
