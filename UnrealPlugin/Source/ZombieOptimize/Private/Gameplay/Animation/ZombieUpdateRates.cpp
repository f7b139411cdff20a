#include "Gameplay/Animation/ZombieUpdateRates.h"

#include "Animation/ZombieUpdateRateComponent.h"
#include "World/ZombieSupervisor.h"

FZombieUpdateRates::FZombieUpdateRates(FZombieSupervisor& Supervisor)
{
	Governor.Create([&](ZoptStatus& Status) { return zopt::new_uro_governor(Supervisor.GetSettings(), Status); });
	Supervisor.Add(Governor, TEXT("The update rate governor failed, so meshes keep the setting that they have"));
}

void FZombieUpdateRates::Update(double RealElapsedSeconds)
{
	bool bIsReviewDue = false;
	if (Governor.Call(&zopt::UroGovernor::update, RealElapsedSeconds, bIsReviewDue) && bIsReviewDue)
	{
		for (UZombieUpdateRateComponent* Component : Components)
		{
			Component->Review();
		}
	}
}
