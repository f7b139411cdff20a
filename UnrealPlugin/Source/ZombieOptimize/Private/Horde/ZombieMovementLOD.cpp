#include "Horde/ZombieMovementLOD.h"

#include "GameFramework/CharacterMovementComponent.h"

void FZombieMovementLOD::Apply(UCharacterMovementComponent& Movement, uint32 MostIterations, float NewIntervalSeconds)
{
	const int32 Limit = MostIterations > 0 ? static_cast<int32>(MostIterations) : MAX_int32;
	Iterations.Apply(
		Movement.MaxSimulationIterations, [=](int32 Own) { return FMath::Min(Own, Limit); },
		[&](int32 Value) { Movement.MaxSimulationIterations = Value; });
	// A new interval starts a new wait, which would add to the time already slept.
	if (IntervalSeconds > 0.0f && NewIntervalSeconds > 0.0f && NewIntervalSeconds != IntervalSeconds)
	{
		DropSleptTime(Movement);
	}
	// Setting the interval alone would let a zombie that starts an attack sleep out its old one.
	TickInterval.Apply(
		Movement.GetComponentTickInterval(), [=](float Own) { return FMath::Max(Own, NewIntervalSeconds); },
		[&](float Value) { Movement.SetComponentTickIntervalAndCooldown(Value); });
	FitTimeStep(Movement, FMath::Max(IntervalSeconds, NewIntervalSeconds));
	IntervalSeconds = NewIntervalSeconds;
}

void FZombieMovementLOD::Restore(UCharacterMovementComponent& Movement)
{
	// A corpse would otherwise walk on by the time that it had slept.
	if (IntervalSeconds > 0.0f)
	{
		DropSleptTime(Movement);
		IntervalSeconds = 0.0f;
	}
	Apply(Movement, 0, 0.0f);
}

void FZombieMovementLOD::DropSleptTime(UCharacterMovementComponent& Movement)
{
	if (Movement.IsComponentTickEnabled())
	{
		Movement.SetComponentTickEnabled(false);
		Movement.SetComponentTickEnabled(true);
		Movement.ConsumeInputVector();
	}
}

void FZombieMovementLOD::FitTimeStep(UCharacterMovementComponent& Movement, float LongestIntervalSeconds)
{
	// The engine warns of each tick that its steps cannot cover. So they cover what the designer's did, and the interval too.
	const float Steps = static_cast<float>(FMath::Max(Movement.MaxSimulationIterations, 1));
	const float Stretch = FMath::Max(static_cast<float>(Iterations.GetDesigners()) / Steps, 1.0f);
	TimeStep.Apply(
		Movement.MaxSimulationTimeStep, [=](float Own) { return Own * Stretch + LongestIntervalSeconds / Steps; },
		[&](float Value) { Movement.MaxSimulationTimeStep = Value; });
}
