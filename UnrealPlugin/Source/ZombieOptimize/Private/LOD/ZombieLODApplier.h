#pragma once

#include "Core/ZombieBridge.h"
#include "LOD/ZombieOverride.h"

class AActor;
class ACharacter;

/** Writes the manager's decisions to one zombie's components. */
class FZombieLODApplier
{
public:
	/** Applies the parts of the status that its `changed` names. */
	void Apply(AActor& Zombie, const ZoptZombieStatus& Status);
	void Restore(AActor& Zombie);

private:
	void ApplyMovement(const ACharacter& Zombie, const ZoptZombieStatus& Status);
	void ApplyMeshSavings(const AActor& Zombie, ZoptSavings Savings);
	void ApplyCharacterSavings(const ACharacter& Zombie, ZoptSavings Savings);
	void ApplyRate(AActor& Zombie, bool bIsGraded, float RateHz);

	TZombieOverride<int32> MovementIterations;
	TZombieOverride<float> MovementIntervalSeconds;
	TZombieOverride<bool> MeshVisible;
	TZombieOverride<bool> SkipsBonePhysics;
	TZombieOverride<bool> CastsShadow;
	TZombieOverride<bool> RaisesHitEvents;
	TZombieOverride<float> RotationSmoothingSeconds;
	TZombieOverride<float> UpdateFrequencyHz;
};
