#pragma once

#include "CoreMinimal.h"
#include "Horde/ZombieOverride.h"

class UCharacterMovementComponent;

/** Holds one zombie's movement to fewer iterations and a longer tick. */
class FZombieMovementLOD
{
public:
	/** A 0 leaves the designer's value. A tick that follows a longer interval makes up all the time since the last. */
	void Apply(UCharacterMovementComponent& Movement, uint32 MostIterations, float NewIntervalSeconds);
	/** Call it once that tick has run. */
	void Settle(UCharacterMovementComponent& Movement) { FitTimeStep(Movement, IntervalSeconds); }
	void Restore(UCharacterMovementComponent& Movement);

	/** Makes the next tick last one frame, however long ago the last one was. */
	static void DropSleptTime(UCharacterMovementComponent& Movement);

	float GetIntervalSeconds() const { return IntervalSeconds; }

private:
	void FitTimeStep(UCharacterMovementComponent& Movement, float LongestIntervalSeconds);

	float IntervalSeconds = 0.0f;
	TZombieOverride<int32> Iterations;
	TZombieOverride<float> TickInterval;
	TZombieOverride<float> TimeStep;
};
