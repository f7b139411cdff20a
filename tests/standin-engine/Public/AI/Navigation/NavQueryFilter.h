#pragma once

#include "CoreMinimal.h"

/** Lets a polygon through if it has an included flag and no excluded one, and its area's costs are below the largest float. */
struct FNavigationQueryFilter
{
	void SetAreaCost(uint8 AreaType, float Cost) { StandInCosts.Add(AreaType, Cost); }
	void GetAllAreaCosts(float* CostArray, float* FixedCostArray, const int32 Count) const;
	/** All but the flag that marks a link, so that a link in a closed area is closed. */
	uint16 GetIncludeFlags() const { return 0x7fff; }
	void SetExcludeFlags(uint16 Flags) { StandInExcludeFlags = Flags; }
	uint16 GetExcludeFlags() const { return StandInExcludeFlags; }

private:
	TMap<int32, float> StandInCosts;
	uint16 StandInExcludeFlags = 0;
};

using FSharedNavQueryFilter = TSharedPtr<FNavigationQueryFilter>;
using FSharedConstNavQueryFilter = TSharedPtr<const FNavigationQueryFilter>;
