#pragma once

#include "Detour/DetourNavMesh.h"
#include "StandInNavMesh.h"

/** Cuts a level into tiles of rectangles. Those of one layer share whole edges, and meet their neighbours' at T-junctions. */
class FStandInNavBuilder
{
public:
	static constexpr uint16 LinkFlag = 0x8000;

	FStandInNavBuilder(const FStandInNavLevel& InLevel, dtNavMesh& InPool);

	static FIntPoint SquareOf(const FVector& Point);
	static TArray<FIntPoint> SquaresOf(const FBox& Box);
	static FBox BoundsOf(FIntPoint Square);
	static uint8 AreaIdOf(int32 AreaIndex) { return uint8(AreaIndex + 1); }
	static bool Holds(const FBox& Box, const FVector& Point);
	static int32 FindGround(const FStandInNavLayer& Layer, const FVector& Point);

	void SetPresent(FIntPoint Square, bool bIsPresent);
	void RebuildAround(const FBox& Wall, double NowSeconds);
	void Tick(double NowSeconds, TFunctionRef<bool(const FVector&)> IsInvoked);

private:
	void Build(FIntPoint Square);
	void AddGround(FStandInNavLayer& Layer, const TArray<FStandInFloor>& Floors, const FBox& Bounds) const;
	void AddLinks(FStandInNavLayer& Layer) const;

	FStandInNavLevel Level;
	dtNavMesh& Pool;
	/** Every square that has a floor, and whether its tiles are in the pool. */
	TMap<FIntPoint, bool> Squares;
	/** Each with the time at which it is ready. */
	TArray<TPair<FIntPoint, double>> Rebuilds;
};
