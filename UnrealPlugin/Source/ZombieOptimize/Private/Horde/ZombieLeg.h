#pragma once

#include "Bridge/ZombieBridge.h"

class ACharacter;

/** Reads how far a zombie may walk straight on, and how fast. It leaves the leg's actor null. */
ZoptLeg ReadZombieLeg(const ACharacter& Zombie);
