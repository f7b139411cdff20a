#pragma once

#include "UObject/Object.h"

namespace UE::Net::Private
{
class FNetPropertyConditionManager
{
public:
	static FNetPropertyConditionManager& Get();
	/** Only for an actor's own properties. */
	void SetPropertyActiveOverride(const UObject* Object, const uint16 RepIndex, const bool bIsActive);
};
}
