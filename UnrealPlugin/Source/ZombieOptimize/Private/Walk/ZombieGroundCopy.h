#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/WeakObjectPtr.h"
#include "Walk/ZombieNavMeshReader.h"
#include "Walk/ZombieTileWatcher.h"

#if WITH_RECAST
/** Keeps the core's ground the same as one navmesh, a few tiles in each frame. It takes that ground away when it ends. */
class FZombieGroundCopy
{
public:
	FZombieGroundCopy(ARecastNavMesh& InMesh, TZombieCoreObject<zopt::Walk>& InCore);
	~FZombieGroundCopy();
	UE_NONCOPYABLE(FZombieGroundCopy)

	/** Null once the mesh has gone or been rebuilt whole, since the new tiles' references may repeat the old ones'. */
	const ARecastNavMesh* GetMesh() const { return !bWasReplaced && Mesh.IsValid() && Mesh->GetRecastMesh() ? Mesh.Get() : nullptr; }
	void Update();

private:
	struct FSquare
	{
		ZoptLocation Centre{};
		/** Of what the core has, if it has been read. */
		TOptional<uint32> Checksum;
		bool bIsOutOfDate = false;
		bool bStartsLinks = false;
	};

	void OnReplaced() { bWasReplaced = true; }
	void MarkOutOfDate(FIntPoint Square);
	void CopyChosen();
	void CheckNext();
	void Copy(FIntPoint Square);

	TWeakObjectPtr<ARecastNavMesh> Mesh;
	TZombieCoreObject<zopt::Walk>& Core;
	bool bWasReplaced = false;
	FZombieTileWatcher Watcher;
	FZombieNavMeshReader Reader;

	TMap<FIntPoint, FSquare> Squares;
	/** Squares that are out of date: those that have been read before, and the rest. */
	TArray<FIntPoint> Changed;
	TArray<FIntPoint> Unread;
	uint32 Frame = 0;
	/** Squares that are still to be checked in this round. */
	TArray<FIntPoint> Round;
	TArray<ZoptLocation> Offered;
	TArray<uint32> Chosen;
};
#endif
