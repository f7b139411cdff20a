#pragma once

#include "Bridge/ZombieBridge.h"

/** The core's fixed values for running the stream. They are all 0 without a usable library. */
inline const ZoptStreamRules& GetZombieStreamRules()
{
	static const ZoptStreamRules Rules = []
	{
		ZoptStreamRules Read{};
		if (ZombieBridge::IsLibraryUsable())
		{
			zopt::stream_rules(Read);
		}
		return Read;
	}();
	return Rules;
}
