#include "RepGraph/ZombieDestructionBacklog.h"

#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"

void FZombieDestructionBacklog::Collect(UNetConnection& NetConnection, const TSet<FName>& VisibleLevels, const FVector& ViewLocation)
{
	const auto IsNew = [&](FName LevelName) { return !KnownLevels.Contains(LevelName); };
	bool bHasNewLevel = IsNew(NAME_None);
	for (const FName& LevelName : VisibleLevels)
	{
		bHasNewLevel |= IsNew(LevelName);
	}
	if (bHasNewLevel && !NetConnection.IsReplay())
	{
		for (const auto& Pair : NetConnection.Driver->DestroyedStartupOrDormantActors)
		{
			// The others wait for a player to come near, so they never come all at once.
			FActorDestructionInfo& Info = *Pair.Value;
			const bool bIsLoaded = Info.StreamingLevelName.IsNone() || VisibleLevels.Contains(Info.StreamingLevelName);
			if (Info.bIgnoreDistanceCulling && Pair.Key.IsStatic() && bIsLoaded && IsNew(Info.StreamingLevelName))
			{
				NetConnection.RemoveDestructionInfo(&Info);
				Waiting.Add({Pair.Key, FVector::DistSquared(Info.DestroyedPosition, ViewLocation)});
			}
		}
		Waiting.Sort([](const FNews& A, const FNews& B) { return A.DistanceSquared > B.DistanceSquared; });
	}
	if (bHasNewLevel || KnownLevels.Num() != VisibleLevels.Num() + 1)
	{
		KnownLevels = VisibleLevels;
		KnownLevels.Add(NAME_None);
	}
}

void FZombieDestructionBacklog::Release(UNetConnection& NetConnection, int64 FreeBytes)
{
	// Each names its actor in full. One goes even on a full link, so that all of them do in the end.
	constexpr int64 NewsBytes = 64;
	for (int64 Count = FMath::Max<int64>(FreeBytes / NewsBytes, 1); Count > 0 && !Waiting.IsEmpty(); --Count)
	{
		// The driver forgets those of a level that it unloads.
		if (const TUniquePtr<FActorDestructionInfo>* Info =
				NetConnection.Driver->DestroyedStartupOrDormantActors.Find(Waiting.Pop().NetGUID))
		{
			NetConnection.AddDestructionInfo(Info->Get());
		}
	}
}
