#include "Walk/ZombieGroundCopy.h"

#if WITH_RECAST
#include "Bridge/ZombieConversions.h"

FZombieGroundCopy::FZombieGroundCopy(ARecastNavMesh& InMesh, TZombieCoreObject<zopt::Walk>& InCore)
	: Mesh(&InMesh)
	, Core(InCore)
{
	InMesh.OnNavMeshUpdate.AddRaw(this, &FZombieGroundCopy::OnReplaced);
}

FZombieGroundCopy::~FZombieGroundCopy()
{
	constexpr bool bEvenIfDestroyed = true;
	if (ARecastNavMesh* Followed = Mesh.Get(bEvenIfDestroyed))
	{
		Followed->OnNavMeshUpdate.RemoveAll(this);
	}
	Core.Call(&zopt::Walk::clear_ground);
}

void FZombieGroundCopy::Update()
{
	const auto OnFilled = [this](FIntPoint Square, const FVector& Centre)
	{
		Squares.FindOrAdd(Square).Centre = ZombieBridge::ToLocation(Centre);
		MarkOutOfDate(Square);
	};
	Watcher.Look(*Mesh, OnFilled, [this](FIntPoint Square) { MarkOutOfDate(Square); });
	Changed.IsEmpty() && Unread.IsEmpty() ? CheckNext() : CopyChosen();
}

void FZombieGroundCopy::MarkOutOfDate(FIntPoint Square)
{
	if (FSquare* Known = Squares.Find(Square); Known && !Known->bIsOutOfDate)
	{
		Known->bIsOutOfDate = true;
		(Known->Checksum.IsSet() ? Changed : Unread).Add(Square);
	}
}

void FZombieGroundCopy::CopyChosen()
{
	// On a large map the core chooses from an even sample of the unread, and a different one in each frame.
	constexpr int32 SampleSize = 1024;
	const int32 Stride = Unread.Num() / SampleSize + 1;
	const int32 FirstUnread = static_cast<int32>(++Frame % static_cast<uint32>(Stride));
	const int32 ChangedCount = Changed.Num();
	Offered.Reset();
	for (const FIntPoint& Square : Changed)
	{
		Offered.Add(Squares[Square].Centre);
	}
	for (int32 Index = FirstUnread; Index < Unread.Num(); Index += Stride)
	{
		Offered.Add(Squares[Unread[Index]].Centre);
	}

	size_t Count = 0;
	Chosen.SetNumUninitialized(Offered.Num(), EAllowShrinking::No);
	Core.Call(&zopt::Walk::choose_tiles, ZombieBridge::In(Offered), ZombieBridge::Out(Chosen), Count);
	Chosen.SetNum(static_cast<int32>(Count), EAllowShrinking::No);
	// From the back, so that taking one out moves none that is still to come.
	Chosen.Sort([](uint32 A, uint32 B) { return A > B; });
	for (const uint32 Choice : Chosen)
	{
		const int32 InSample = static_cast<int32>(Choice) - ChangedCount;
		TArray<FIntPoint>& List = InSample < 0 ? Changed : Unread;
		const int32 Index = InSample < 0 ? static_cast<int32>(Choice) : FirstUnread + InSample * Stride;
		const FIntPoint Square = List[Index];
		List.RemoveAtSwap(Index, EAllowShrinking::No);
		Copy(Square);
	}
}

void FZombieGroundCopy::CheckNext()
{
	// SetPolyArea and its like change a tile in place, and leave no sign.
	if (Round.IsEmpty())
	{
		Squares.GenerateKeyArray(Round);
	}
	if (!Round.IsEmpty())
	{
		Copy(Round.Pop(EAllowShrinking::No));
	}
}

void FZombieGroundCopy::Copy(FIntPoint Square)
{
	const FZombieGroundTile& Tile = Reader.Read(*Mesh, Square);
	const uint32 Checksum = Tile.GetChecksum();
	FSquare& Known = Squares[Square];
	Known.bIsOutOfDate = false;
	Known.bStartsLinks = Tile.bStartsLinks;
	if (Known.Checksum.IsSet() && Known.Checksum.GetValue() == Checksum)
	{
		return;
	}
	Known.Checksum = Checksum;
	const uint64 TileId = (static_cast<uint64>(static_cast<uint32>(Square.X)) << 32) | static_cast<uint32>(Square.Y);
	using ZombieBridge::In;
	const bool bIsSet = Tile.bExists && Core.Call(&zopt::Walk::set_tile, TileId, In(Tile.Corners), In(Tile.CornerCounts), In(Tile.Links));
	if (!bIsSet)
	{
		Core.Call(&zopt::Walk::remove_tile, TileId);
	}
	if (!bIsSet && Tile.bExists)
	{
		// The core is full. The square is a hole, and not its old ground, until its next check finds room.
		Known.Checksum.Reset();
		return;
	}

	// A link may end in the next square. The engine joins and parts it with no change to the tile that it starts in.
	for (int32 Index = 0; Index < 9; ++Index)
	{
		const FIntPoint Next(Square.X + Index % 3 - 1, Square.Y + Index / 3 - 1);
		if (const FSquare* Neighbour = Squares.Find(Next); Neighbour && Neighbour->bStartsLinks && Next != Square)
		{
			MarkOutOfDate(Next);
		}
	}
}
#endif
