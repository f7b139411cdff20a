#pragma once

#include "Gameplay/ZombieCoreAccess.h"

class UZombieUpdateRateComponent;

/** Has a world's update rate components review their meshes when the core says so. */
class FZombieUpdateRates
{
public:
	explicit FZombieUpdateRates(FZombieWorld& World);
	void Update(double RealElapsedSeconds);

	TZombieCoreObject<zopt::UroGovernor> Governor;
	TSet<UZombieUpdateRateComponent*> Components;
};
