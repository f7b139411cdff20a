#pragma once

#include "CoreMinimal.h"

class AActor;
class ACharacter;

/** What the engine keeps of a zombie, apart from its place, that changes what clients show or which of them have it. */
struct FZombieEngineState
{
	/** Character is the same actor, or null. */
	static FZombieEngineState Read(const AActor& Actor, const ACharacter* Character);

	/** From how far away the default driver sends it. It may be infinite. */
	float GetCullDistanceCm() const;
	bool operator==(const FZombieEngineState&) const = default;

private:
	/** These two are only compared. */
	const void* AttachParent = nullptr;
	const void* Owner = nullptr;
	float CullDistanceSquared = 0.0f;
	uint8 MovementMode = 0;
	uint8 CustomMovementMode = 0;
	uint8 Switches = 0;
};
