#include "Gameplay/StandInNavBuilder.h"

#include "NavMesh/RecastNavMesh.h"

static constexpr double NavTileCm = 1000;
static constexpr double NavAgentRadiusCm = 35;
static constexpr double NavStepCm = 35;
static constexpr double NavCellHeightCm = 10;

static FBox WidenByAgent(const FBox& Wall)
{
	const FVector Radius(NavAgentRadiusCm, NavAgentRadiusCm, 0);
	return FBox(Wall.Min - Radius, Wall.Max + Radius);
}

template <class A, class B>
static bool OverlapsInPlan(const A& First, const B& Second)
{
	return First.Min.X < Second.Max.X && Second.Min.X < First.Max.X && First.Min.Y < Second.Max.Y && Second.Min.Y < First.Max.Y;
}

static FVector PointOnFloor(const FStandInFloor& Floor, double X, double Y)
{
	const double Z = FMath::Lerp(Floor.Min.Z, Floor.Max.Z, (X - Floor.Min.X) / (Floor.Max.X - Floor.Min.X));
	return FVector(X, Y, FMath::CeilToInt32(Z / NavCellHeightCm) * NavCellHeightCm);
}

FStandInNavBuilder::FStandInNavBuilder(const FStandInNavLevel& InLevel, dtNavMesh& InPool)
	: Level(InLevel)
	, Pool(InPool)
{
	for (const FStandInFloor& Floor : Level.Floors)
	{
		for (const FIntPoint& Square : SquaresOf(FBox(Floor.Min, Floor.Max)))
		{
			Squares.FindOrAdd(Square);
			SetPresent(Square, !Level.bUsesInvokers);
		}
	}
}

FIntPoint FStandInNavBuilder::SquareOf(const FVector& Point)
{
	return {FMath::FloorToInt32(-Point.X / NavTileCm), FMath::FloorToInt32(-Point.Y / NavTileCm)};
}

TArray<FIntPoint> FStandInNavBuilder::SquaresOf(const FBox& Box)
{
	const FIntPoint First = SquareOf(Box.Max);
	const FIntPoint Last = SquareOf(Box.Min + FVector(UE_KINDA_SMALL_NUMBER));
	TArray<FIntPoint> Touched;
	for (int32 X = First.X; X <= Last.X; ++X)
	{
		for (int32 Y = First.Y; Y <= Last.Y; ++Y)
		{
			Touched.Add({X, Y});
		}
	}
	return Touched;
}

FBox FStandInNavBuilder::BoundsOf(FIntPoint Square)
{
	return FBox(FVector(Square.X + 1, Square.Y + 1, 0) * -NavTileCm, FVector(Square.X, Square.Y, 0) * -NavTileCm);
}

bool FStandInNavBuilder::Holds(const FBox& Box, const FVector& Point)
{
	return Point.X >= Box.Min.X && Point.X <= Box.Max.X && Point.Y >= Box.Min.Y && Point.Y <= Box.Max.Y && Point.Z >= Box.Min.Z &&
		Point.Z <= Box.Max.Z;
}

int32 FStandInNavBuilder::FindGround(const FStandInNavLayer& Layer, const FVector& Point)
{
	return Layer.Polys.IndexOfByPredicate(
		[&Point](const FStandInNavPoly& Poly)
		{
			if (Poly.Corners.Num() == 2)
			{
				return false;
			}
			const FStandInFloor Face{Poly.Corners[0], Poly.Corners[2]};
			const double Z = PointOnFloor(Face, FMath::Clamp(Point.X, Face.Min.X, Face.Max.X), Point.Y).Z;
			const FVector Slack(0.1, 0.1, NavStepCm);
			return Holds(FBox(FVector(Face.Min.X, Face.Min.Y, Z) - Slack, FVector(Face.Max.X, Face.Max.Y, Z) + Slack), Point);
		});
}

void FStandInNavBuilder::SetPresent(FIntPoint Square, bool bIsPresent)
{
	bool* bWasPresent = Squares.Find(Square);
	if (bWasPresent && std::exchange(*bWasPresent, bIsPresent) != bIsPresent)
	{
		bIsPresent ? Build(Square) : Pool.StandInRemove(Square.X, Square.Y);
	}
}

void FStandInNavBuilder::RebuildAround(const FBox& Wall, double NowSeconds)
{
	constexpr double BuildSeconds = 0.3;
	for (const FIntPoint& Square : SquaresOf(WidenByAgent(Wall)))
	{
		Rebuilds.Add({Square, NowSeconds + BuildSeconds});
	}
}

void FStandInNavBuilder::Tick(double NowSeconds, TFunctionRef<bool(const FVector&)> IsInvoked)
{
	if (Level.bUsesInvokers)
	{
		for (const TPair<FIntPoint, bool>& Square : Squares)
		{
			const FBox Bounds = BoundsOf(Square.Key);
			SetPresent(Square.Key, IsInvoked((Bounds.Min + Bounds.Max) / 2));
		}
	}
	if (!Rebuilds.IsEmpty() && Rebuilds[0].Value <= NowSeconds)
	{
		if (Squares.FindRef(Rebuilds[0].Key))
		{
			Build(Rebuilds[0].Key);
		}
		Rebuilds.RemoveAt(0);
	}
}

void FStandInNavBuilder::Build(FIntPoint Square)
{
	Pool.StandInRemove(Square.X, Square.Y);
	const FBox Bounds = BoundsOf(Square);
	TArray<TArray<FStandInFloor>> Layers;
	for (const FStandInFloor& Floor : Level.Floors)
	{
		const auto IsAboveOrBelow = [&Floor](const FStandInFloor& Other) { return OverlapsInPlan(Floor, Other); };
		const auto HasRoom = [&](const TArray<FStandInFloor>& Floors) { return !Floors.ContainsByPredicate(IsAboveOrBelow); };
		if (OverlapsInPlan(Floor, Bounds))
		{
			TArray<FStandInFloor>* Floors = Layers.FindByPredicate(HasRoom);
			(Floors ? *Floors : Layers.AddDefaulted_GetRef()).Add(Floor);
		}
	}
	for (int32 Index = 0; Index < Layers.Num(); ++Index)
	{
		FStandInNavLayer Layer;
		AddGround(Layer, Layers[Index], Bounds);
		AddLinks(Layer);
		Layer.Header = {uint16(Index), Square.X, Square.Y, uint16(Layer.Links.Num())};
		if (!Layer.Polys.IsEmpty())
		{
			Pool.StandInAdd(MoveTemp(Layer));
		}
	}
}

void FStandInNavBuilder::AddGround(FStandInNavLayer& Layer, const TArray<FStandInFloor>& Floors, const FBox& Bounds) const
{
	TArray<double> Xs, Ys;
	const auto CutAround = [&](const auto& Shape)
	{
		if (OverlapsInPlan(Shape, Bounds))
		{
			for (const FVector& Corner : {Shape.Min, Shape.Max})
			{
				Xs.AddUnique(FMath::Clamp(Corner.X, Bounds.Min.X, Bounds.Max.X));
				Ys.AddUnique(FMath::Clamp(Corner.Y, Bounds.Min.Y, Bounds.Max.Y));
			}
		}
	};
	for (const FStandInFloor& Floor : Floors)
	{
		CutAround(Floor);
	}
	for (const FBox& Wall : Level.Walls)
	{
		CutAround(WidenByAgent(Wall));
	}
	for (const FStandInNavArea& Area : Level.Areas)
	{
		CutAround(Area.Box);
	}
	Xs.Sort();
	Ys.Sort();

	for (int32 X = 1; X < Xs.Num(); ++X)
	{
		for (int32 Y = 1; Y < Ys.Num(); ++Y)
		{
			const FBox Cell({Xs[X - 1], Ys[Y - 1], 0}, {Xs[X], Ys[Y], 0});
			const FStandInFloor* Floor = Floors.FindByPredicate([&Cell](const FStandInFloor& It) { return OverlapsInPlan(It, Cell); });
			if (!Floor)
			{
				continue;
			}
			FStandInNavPoly Poly{{PointOnFloor(*Floor, Cell.Min.X, Cell.Min.Y), PointOnFloor(*Floor, Cell.Min.X, Cell.Max.Y),
									 PointOnFloor(*Floor, Cell.Max.X, Cell.Max.Y), PointOnFloor(*Floor, Cell.Max.X, Cell.Min.Y)},
				RECAST_DEFAULT_AREA, 1};
			const FVector Centre = (Poly.Corners[0] + Poly.Corners[2]) / 2;
			const int32 Area = Level.Areas.IndexOfByPredicate([&Centre](const FStandInNavArea& It) { return Holds(It.Box, Centre); });
			if (Area != INDEX_NONE)
			{
				Poly.Area = AreaIdOf(Area);
				Poly.Flags = Level.Areas[Area].Flags;
			}
			if (!Level.Walls.ContainsByPredicate([&Centre](const FBox& Wall) { return Holds(WidenByAgent(Wall), Centre); }))
			{
				Layer.Polys.Add(MoveTemp(Poly));
			}
		}
	}
}

void FStandInNavBuilder::AddLinks(FStandInNavLayer& Layer) const
{
	for (const FStandInNavLink& Link : Level.Links)
	{
		if (FindGround(Layer, Link.Start) != INDEX_NONE)
		{
			Layer.Links.Add({uint16(Layer.Polys.Num()), Link.bIsTwoWay, Link.bIsSmart});
			Layer.Polys.Add({{Link.Start, Link.End}, RECAST_DEFAULT_AREA, uint16(Link.AreaFlags | LinkFlag)});
		}
	}
}
