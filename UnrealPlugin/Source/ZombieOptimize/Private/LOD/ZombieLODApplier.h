#pragma once

#include "Core/ZombieBridge.h"

class AActor;
class ACharacter;

/** One of the designer's values, while a LOD holds it at another. Whatever the game sets meanwhile is the designer's from then on. */
template <typename T>
class TZombieOverride
{
public:
	/** Limit maps the designer's value to the one wanted now. Set is called only for a change. */
	template <typename LimitFunction, typename SetFunction>
	void Apply(T Current, LimitFunction Limit, SetFunction Set)
	{
		if (Current != Applied)
		{
			Designers = Current;
		}
		Applied = Limit(Designers);
		if (Applied != Current)
		{
			Set(Applied);
		}
	}

	template <typename SetFunction>
	void Force(bool bIsForced, T Forced, T Current, SetFunction Set)
	{
		Apply(Current, [=](T Own) { return bIsForced ? Forced : Own; }, Set);
	}

private:
	T Designers{};
	T Applied{};
};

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
