#include "Walk/ZombieNavMeshReader.h"

#if WITH_RECAST
#include "AI/Navigation/NavQueryFilter.h"
#include "Bridge/ZombieConversions.h"
#include "Detour/DetourNavMesh.h"
#include "Misc/Crc.h"

uint32 FZombieGroundTile::GetChecksum() const
{
	const auto Add = [](const auto& Items, uint32 Crc)
	{ return FCrc::MemCrc32(Items.GetData(), Items.Num() * static_cast<int32>(sizeof(Items[0])), Crc); };
	return Add(Links, Add(CornerCounts, Add(Corners, bExists ? 1 : 0)));
}

const FZombieGroundTile& FZombieNavMeshReader::Read(const ARecastNavMesh& Mesh, FIntPoint Square)
{
	Tile.Corners.Reset();
	Tile.CornerCounts.Reset();
	Tile.Links.Reset();
	Tile.bStartsLinks = false;
	ReadFilter(Mesh);
	// The mesh's own GetNavMeshTilesAt allocates in each call.
	const dtNavMesh& Pool = *Mesh.GetRecastMesh();
	Layers.SetNumUninitialized(Pool.getTileCountAt(Square.X, Square.Y), EAllowShrinking::No);
	Tile.bExists = Pool.getTilesAt(Square.X, Square.Y, Layers.GetData(), Layers.Num()) > 0;
	for (const dtMeshTile* Layer : Layers)
	{
		ReadGround(Mesh, FNavTileRef(Pool.getTileRef(Layer)));
		ReadLinks(Mesh, *Layer);
	}
	return Tile;
}

void FZombieNavMeshReader::ReadFilter(const ARecastNavMesh& Mesh)
{
	const FSharedConstNavQueryFilter Filter = Mesh.GetDefaultQueryFilter();
	IncludeFlags = Filter->GetIncludeFlags();
	ExcludeFlags = Filter->GetExcludeFlags();
	Filter->GetAllAreaCosts(Costs, EnteringCosts, RECAST_MAX_AREAS);
}

bool FZombieNavMeshReader::IsOpen(const ARecastNavMesh& Mesh, NavNodeRef Poly) const
{
	// The engine marks the ground under a dynamic obstacle only with this cost, and leaves it to collision to stop a pawn there.
	constexpr float ObstacleCost = 1000000.0f;
	uint16 Flags = 0;
	uint16 AreaFlags = 0;
	const uint32 Area = Mesh.GetPolyAreaID(Poly);
	return Mesh.GetPolyFlags(Poly, Flags, AreaFlags) && (Flags & IncludeFlags) != 0 && (Flags & ExcludeFlags) == 0 &&
		FMath::Max(Costs[Area], EnteringCosts[Area]) < ObstacleCost;
}

void FZombieNavMeshReader::ReadGround(const ARecastNavMesh& Mesh, FNavTileRef Layer)
{
	Polys.Reset();
	Mesh.GetPolysInTile(Layer, Polys);
	for (const FNavPoly& Poly : Polys)
	{
		if (IsOpen(Mesh, Poly.Ref) && Mesh.GetPolyVerts(Poly.Ref, Points))
		{
			Tile.CornerCounts.Add(static_cast<uint32>(Points.Num()));
			for (const FVector& Point : Points)
			{
				Tile.Corners.Add(ZombieBridge::ToLocation(Point));
			}
		}
	}
}

void FZombieNavMeshReader::ReadLinks(const ARecastNavMesh& Mesh, const dtMeshTile& Layer)
{
	// A one-way link is a neighbour of the ground at both its ends, so only Detour can say which way it leads.
	const dtNavMesh& Pool = *Mesh.GetRecastMesh();
	for (int32 Index = 0; Index < Layer.header->offMeshConCount; ++Index)
	{
		Tile.bStartsLinks = true;
		const dtOffMeshConnection& Connection = Layer.offMeshCons[Index];
		const NavNodeRef Link = Pool.getPolyRefBase(&Layer) | Connection.poly;
		Ends.Reset();
		Mesh.GetPolyNeighbors(Link, Ends);
		const bool bIsJoined = Ends.Num() >= 2 && !Ends.ContainsByPredicate([&](NavNodeRef End) { return !IsOpen(Mesh, End); });
		// The game takes a pawn across a smart link, as through a door.
		if (!bIsJoined || !IsOpen(Mesh, Link) || Mesh.IsCustomLink(Link) || !Mesh.GetPolyVerts(Link, Points))
		{
			continue;
		}
		// These two are in the order of travel. The connection's own may be the other way round in newer engines.
		for (int32 Start = 0; Start < (Connection.getBiDirectional() ? 2 : 1); ++Start)
		{
			ZoptGroundLink& Way = Tile.Links.AddDefaulted_GetRef();
			ZombieBridge::Write(Points[Start], Way.start_cm);
			ZombieBridge::Write(Points[1 - Start], Way.end_cm);
		}
	}
}
#endif
