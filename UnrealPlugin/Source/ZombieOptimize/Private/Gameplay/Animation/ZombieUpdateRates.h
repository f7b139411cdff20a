#pragma once

#include "Bridge/ZombieCoreObject.h"

class FZombieSupervisor;
class UZombieUpdateRateComponent;

/** Has a world's update rate components review their meshes when the core says so. */
class FZombieUpdateRates
{
public:
	explicit FZombieUpdateRates(FZombieSupervisor& Supervisor);
	void Update(double RealElapsedSeconds);

	TZombieCoreObject<zopt::UroGovernor> Governor;
	TSet<UZombieUpdateRateComponent*> Components;
};
