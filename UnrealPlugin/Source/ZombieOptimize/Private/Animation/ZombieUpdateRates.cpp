#include "Animation/ZombieUpdateRates.h"

#include "Animation/ZombieUpdateRateComponent.h"
#include "Gameplay/ZombieFollowedObject.h"

FZombieUpdateRates::FZombieUpdateRates(FZombieWorld& World)
{
	Governor.Create([&World](ZoptStatus& Status) { return zopt::new_uro_governor(World.GetSettings(), Status); });
	FollowZombieWorld(World, Governor, TEXT("The update rate governor failed, so meshes keep the setting that they have"));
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
