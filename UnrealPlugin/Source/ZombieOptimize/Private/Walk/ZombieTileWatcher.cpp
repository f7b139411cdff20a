#include "Walk/ZombieTileWatcher.h"

#if WITH_RECAST
#include "Detour/DetourNavMesh.h"
#include "NavMesh/RecastNavMesh.h"

void FZombieTileWatcher::Look(const ARecastNavMesh& Mesh, TFunctionRef<void(FIntPoint Square, const FVector& Centre)> OnFilled,
	TFunctionRef<void(FIntPoint Square)> OnEmptied)
{
	// A pool has about eight slots for each square of the map, and up to a million.
	constexpr int32 RoundFrames = 6;
	constexpr int32 FewestSlots = 1024;
	constexpr int32 MostSlots = 16384;
	const dtNavMesh& Pool = *Mesh.GetRecastMesh();
	Slots.SetNum(Pool.getMaxTiles());
	const int32 First = NextSlot < Slots.Num() ? NextSlot : 0;
	NextSlot = FMath::Min(Slots.Num(), First + FMath::Clamp(FMath::DivideAndRoundUp(Slots.Num(), RoundFrames), FewestSlots, MostSlots));
	for (int32 Index = First; Index < NextSlot; ++Index)
	{
		const dtMeshTile* Tile = Pool.getTile(Index);
		const uint64 TileRef = Tile->header ? Pool.getTileRef(Tile) : 0;
		FSlot& Slot = Slots[Index];
		if (TileRef == Slot.TileRef)
		{
			continue;
		}
		if (Slot.TileRef != 0)
		{
			OnEmptied(Slot.Square);
		}
		Slot.TileRef = TileRef;
		if (Tile->header)
		{
			Slot.Square = FIntPoint(Tile->header->x, Tile->header->y);
			OnFilled(Slot.Square, Mesh.GetNavMeshTileBounds(FNavTileRef(TileRef)).GetCenter());
		}
	}
}
#endif
