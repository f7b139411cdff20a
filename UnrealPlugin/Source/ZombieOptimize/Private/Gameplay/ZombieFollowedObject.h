#pragma once

#include "World/ZombieWorld.h"

/** Keeps a core object in step with its world's settings, and logs once what the game does instead if it fails. */
template <typename T>
void FollowZombieWorld(FZombieWorld& World, TZombieCoreObject<T>& Object, const TCHAR* Fallback)
{
	World.OnSettingsChanged.AddLambda([&World, &Object] { Object.Call(&T::apply_settings, World.GetSettings()); });
	World.OnAbandon.AddLambda([&Object] { Object.Call(&T::abandon); });
	// One that never started has been explained by the module.
	World.OnFrame.AddLambda(
		[&Object, Fallback, bWasWorking = Object.IsWorking()](float, double) mutable
		{
			UE_CLOG(
				bWasWorking && !Object.IsWorking(), LogZombieOptimize, Error, TEXT("%s. Cause: %s"), Fallback, *Object.GetFailureCause());
			bWasWorking = Object.IsWorking();
		});
}
