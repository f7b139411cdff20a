#pragma once

#include "CoreMinimal.h"
#include "Horde/ZombieOverride.h"
#include "Misc/Optional.h"

class AActor;
class ACharacter;

struct FZombiePose
{
	FVector Location;
	FRotator Rotation;
};

/** Keeps a client's copy of a zombie where the server believes it to be. */
class FZombieClientExtrapolator
{
public:
	/** Call it in every frame, between receiving and moving. Returns whether the zombie needs Land. */
	bool BeginFrame(ACharacter& Zombie, float DeltaSeconds);
	/** The same for a zombie that is no character, which the engine leaves where its last update put it. Gives where to move it. */
	TOptional<FVector> BeginPlainFrame(const AActor& Zombie, float DeltaSeconds);
	/** The update that came with this news is not to be smoothed. */
	void NoteTeleport() { bWasTeleported = true; }
	/** Stands a zombie that was held up on the ground that has come under it. This can run game code. */
	static void Land(const ACharacter& Zombie);
	/** Gives back the gravity of a zombie that is held up. */
	void Release(const ACharacter& Zombie) { HoldUp(Zombie, false); }

	/** The server's word counts for a proxy, whose own mode is late while it moves rarely, and wrong over ground that is not loaded. */
	bool IsFalling(const ACharacter& Zombie) const;

	/** Where its last update has taken it by now, which a zombie that moves rarely is not. Unset where the engine does not move it. */
	TOptional<FVector> Extrapolate(const ACharacter& Zombie) const;

	/** Puts a zombie that has been moving rarely where it should be, as it starts to move in every frame. This can run game code. */
	void CatchUp(ACharacter& Zombie);

	/** The stream moves the zombie, and not the engine's updates. Pass where it is due, if it has not been put there. */
	void Follow(const TOptional<FZombiePose>& NewDeferred);
	/** This can run game code. */
	void StopFollowing(AActor& Zombie);

private:
	void ReadUpdate(const AActor& Zombie);
	FVector ExtrapolateUpdate() const;
	bool IsMovedByUpdates(const AActor& Zombie) const;
	void ApplyDeferred(AActor& Zombie);
	void HoldUp(const ACharacter& Zombie, bool bHolds);

	FVector UpdateLocation = FVector::ZeroVector;
	FVector UpdateVelocity = FVector::ZeroVector;
	float SecondsSinceUpdate = 0.0f;
	TZombieOverride<float> GravityScale;
	TOptional<FZombiePose> Deferred;
	bool bIsFollowing = false;
	bool bHasUpdate = false;
	bool bWasTeleported = false;
	bool bServerIsGrounded = false;
	bool bServerIsFalling = false;
};
