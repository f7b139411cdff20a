#pragma once

#include "CoreTypes.h"

class FNetworkGUID
{
public:
	bool IsStatic() const { return bStandInIsStatic; }
	bool operator==(const FNetworkGUID&) const = default;
	friend uint32 GetTypeHash(const FNetworkGUID& Guid) { return uint32(Guid.StandInNetId); }

private:
	uint64 StandInNetId = 0;
	bool bStandInIsStatic = false;
};
