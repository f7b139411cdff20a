#pragma once

#include "Bridge/ZombieBridge.h"

class ACharacter;

/** Whether a launch, an impulse or a force is waiting for the zombie's next movement tick. */
bool IsZombiePushPending(const ACharacter& Zombie);

/** Reads how far a zombie may walk straight on, and how fast. It leaves the leg's actor null. */
ZoptLeg ReadZombieLeg(const ACharacter& Zombie, bool bIsPushed);
