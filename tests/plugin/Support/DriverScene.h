#pragma once

#include "Support/GraphScene.h"

/** Runs a test under the engine's default driver, which shows that the test is right, and then under our graph. */
inline void UnderBothDrivers(TFunctionRef<void(FGraphScene&)> Test, const FStandInSessionSettings& Settings = {})
{
	for (const char* Line : {"bEnableReplicationGraph=False", "bEnableReplicationGraph=True"})
	{
		FGraphScene Scene(Line, Settings);
		Test(Scene);
	}
}

/** Long enough for either driver to give up an actor that is no longer relevant. */
inline constexpr int32 RelevantTimeoutFrames = 220;
