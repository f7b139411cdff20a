#pragma once

#include "CoreMinimal.h"

class ACharacter;

/** Keeps a client's copy of a zombie where the server believes it to be. */
class FZombieProxy
{
public:
	/** Call it in every frame, between receiving and moving. */
	void BeginFrame(ACharacter& Zombie, float DeltaSeconds);

	/** Whether the server has it on the ground, so that it does not fall even where the client has not loaded that ground. */
	bool IsHeldUp() const { return bIsHeldUp; }

	/** Where its last update has taken it by now, which a zombie that moves rarely is not. Unset where the engine does not move it. */
	TOptional<FVector> Extrapolate(const ACharacter& Zombie) const;

	/** Puts a zombie that has been moving rarely where it should be, as it starts to move in every frame. This can run game code. */
	void CatchUp(ACharacter& Zombie) const;

private:
	FVector UpdateLocation = FVector::ZeroVector;
	FVector UpdateVelocity = FVector::ZeroVector;
	float SecondsSinceUpdate = 0.0f;
	bool bHasUpdate = false;
	bool bIsHeldUp = false;
};
