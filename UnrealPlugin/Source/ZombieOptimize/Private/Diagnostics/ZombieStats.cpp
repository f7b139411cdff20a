#include "Diagnostics/ZombieStats.h"

#include "Bridge/ZombieProfiling.h"
#include "Engine/World.h"
#include "Horde/ZombieHorde.h"

DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies"), STAT_ZombieOptimize_Zombies, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies in LOD0"), STAT_ZombieOptimize_LOD0, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies in LOD1"), STAT_ZombieOptimize_LOD1, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies in LOD2"), STAT_ZombieOptimize_LOD2, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies in LOD3"), STAT_ZombieOptimize_LOD3, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Zombies invisible"), STAT_ZombieOptimize_Invisible, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Crowd records"), STAT_ZombieOptimize_Records, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Crowd actors"), STAT_ZombieOptimize_RecordActors, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Crowd instances"), STAT_ZombieOptimize_Instances, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Walkers"), STAT_ZombieOptimize_Walkers, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Walkers waiting for ground"), STAT_ZombieOptimize_WithoutGround, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Walkers waiting for a way"), STAT_ZombieOptimize_WithoutWay, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Ground polygons"), STAT_ZombieOptimize_Polygons, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Actors in the core"), STAT_ZombieOptimize_Actors, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Copies on clients"), STAT_ZombieOptimize_Copies, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Sends"), STAT_ZombieOptimize_Sends, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Bytes sent"), STAT_ZombieOptimize_SentBytes, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Sends dropped"), STAT_ZombieOptimize_Dropped, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Sends waiting for budget"), STAT_ZombieOptimize_Waiting, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Leaves"), STAT_ZombieOptimize_Leaves, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Stream bytes"), STAT_ZombieOptimize_StreamBytes, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Stream updates"), STAT_ZombieOptimize_StreamUpdates, STATGROUP_ZombieOptimize);
DECLARE_DWORD_COUNTER_STAT(TEXT("Stream updates waiting"), STAT_ZombieOptimize_StreamWaiting, STATGROUP_ZombieOptimize);

#define ZOMBIE_COUNT(Name, Value) \
	INC_DWORD_STAT_BY(STAT_ZombieOptimize_##Name, static_cast<uint32>(Value)); \
	CSV_CUSTOM_STAT(ZombieOptimize, Name, static_cast<int32>(Value), ECsvCustomStatOp::Accumulate)

bool ZombieStats::IsWatched()
{
	bool bIsWatched = false;
#if STATS
	bIsWatched = FThreadStats::IsCollectingData(GET_STATID(STAT_ZombieOptimize_Zombies));
#endif
#if CSV_PROFILER
	bIsWatched = bIsWatched || FCsvProfiler::Get()->IsCapturing();
#endif
	return bIsWatched;
}

static bool AreZombiesCountedIn(UWorld& World)
{
	// In the editor, a server and its clients share the counters. They show the server's zombies, or else the first client's.
	static TWeakObjectPtr<UWorld> Counted;
	if (!ZombieStats::IsWatched())
	{
		return false;
	}
	if (!Counted.IsValid() || Counted->bIsTearingDown || (Counted->IsNetMode(NM_Client) && !World.IsNetMode(NM_Client)))
	{
		Counted = &World;
	}
	return Counted.Get() == &World;
}

void ZombieStats::CountCrowd(UWorld& World, int32 Records, int32 Actors, int32 Instances)
{
	if (AreZombiesCountedIn(World))
	{
		ZOMBIE_COUNT(Records, Records);
		ZOMBIE_COUNT(RecordActors, Actors);
		ZOMBIE_COUNT(Instances, Instances);
	}
}

void ZombieStats::CountZombies(UWorld& World, FZombieHorde& Horde)
{
	ZoptManagerStats Stats{};
	if (AreZombiesCountedIn(World) && Horde.Manager.Call(&zopt::Manager::stats, Stats))
	{
		ZOMBIE_COUNT(Zombies, Stats.zombies);
		ZOMBIE_COUNT(LOD0, Stats.zombies_by_lod[ZoptLod_LOD0]);
		ZOMBIE_COUNT(LOD1, Stats.zombies_by_lod[ZoptLod_LOD1]);
		ZOMBIE_COUNT(LOD2, Stats.zombies_by_lod[ZoptLod_LOD2]);
		ZOMBIE_COUNT(LOD3, Stats.zombies_by_lod[ZoptLod_LOD3]);
		ZOMBIE_COUNT(Invisible, Stats.zombies_by_lod[ZoptLod_INVISIBLE]);
	}
}

void ZombieStats::CountWalk(const ZoptWalkStats& Stats)
{
	ZOMBIE_COUNT(Walkers, Stats.walkers);
	ZOMBIE_COUNT(WithoutGround, Stats.without_ground);
	ZOMBIE_COUNT(WithoutWay, Stats.without_way);
	ZOMBIE_COUNT(Polygons, Stats.polygons);
}

void ZombieStats::CountGraph(const ZoptGraphStats& Stats)
{
	ZOMBIE_COUNT(Actors, Stats.actors);
	ZOMBIE_COUNT(Copies, Stats.held);
}

void ZombieStats::CountSends(const ZoptGathered& Gathered, const TArray<ZoptOutcome>& Outcomes)
{
	[[maybe_unused]] uint32 SendCount = 0;
	[[maybe_unused]] uint32 ByteCount = 0;
	[[maybe_unused]] uint32 DropCount = Gathered.sends;
	for (const ZoptOutcome& Outcome : Outcomes)
	{
		SendCount += WasSent(Outcome) ? 1 : 0;
		ByteCount += Outcome.bytes;
		DropCount -= Outcome.delivery != ZoptDelivery_DROPPED ? 1 : 0;
	}
	ZOMBIE_COUNT(Sends, SendCount);
	ZOMBIE_COUNT(SentBytes, ByteCount);
	ZOMBIE_COUNT(Dropped, DropCount);
	ZOMBIE_COUNT(Waiting, Gathered.waiting_sends);
	ZOMBIE_COUNT(Leaves, Gathered.leaves);
}

void ZombieStats::CountStream(const ZoptStreamed& Streamed)
{
	ZOMBIE_COUNT(StreamBytes, Streamed.bytes);
	ZOMBIE_COUNT(StreamUpdates, Streamed.updates);
	ZOMBIE_COUNT(StreamWaiting, Streamed.waiting);
}

#undef ZOMBIE_COUNT
