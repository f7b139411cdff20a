#pragma once

#include "CoreMinimal.h"

#if WITH_RECAST
class ARecastNavMesh;

/** Finds the tiles that have come, gone or been rebuilt. The engine announces none of that, but gives each a new reference. */
class FZombieTileWatcher
{
public:
	/** Looks at the next part of the mesh's pool. A square may be reported more than once. */
	void Look(const ARecastNavMesh& Mesh, TFunctionRef<void(FIntPoint Square, const FVector& Centre)> OnFilled,
		TFunctionRef<void(FIntPoint Square)> OnEmptied);

private:
	struct FSlot
	{
		/** 0 while it is empty. */
		uint64 TileRef = 0;
		FIntPoint Square{0, 0};
	};

	TArray<FSlot> Slots;
	int32 NextSlot = 0;
};
#endif
