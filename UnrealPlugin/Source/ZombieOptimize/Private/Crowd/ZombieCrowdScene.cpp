#include "Crowd/ZombieCrowdScene.h"

#include "Algo/BinarySearch.h"
#include "Bridge/ZombieConversions.h"
#include "Bridge/ZombieProfiling.h"
#include "Crowd/ZombieCrowdKinds.h"
#include "World/ZombieSupervisor.h"

FZombieCrowdScene::FZombieCrowdScene(UWorld& InWorld, FZombieSupervisor& InSupervisor, const FZombieCrowdKinds& InKinds)
	: World(InWorld)
	, Supervisor(InSupervisor)
	, Kinds(InKinds)
{
	InSupervisor.Add(View);
}

void FZombieCrowdScene::Clear()
{
	bHasStarted = false;
	KnownKinds.Reset();
	Notices.Reset();
	DrawnByActors.Reset();
	Instances.Reset();
	Renderer.Clear();
}

bool FZombieCrowdScene::PrepareView()
{
	if (!bHasStarted)
	{
		bHasStarted = true;
		View.Create([this](ZoptStatus& Status) { return zopt::new_crowd_view(Supervisor.GetSettings(), Status); });
	}
	KnownKinds.SetNumZeroed(Kinds.Num());
	for (int32 Number = 0; Number < KnownKinds.Num(); ++Number)
	{
		if (const UZombieCrowdKind* Kind = KnownKinds[Number] ? nullptr : Kinds.Find(static_cast<uint32>(Number)))
		{
			KnownKinds[Number] = true;
			View.Call(&zopt::CrowdView::set_kind, static_cast<uint32>(Number), FZombieCrowdKinds::ToCore(*Kind));
		}
	}
	return View.IsWorking();
}

void FZombieCrowdScene::TakeNews(const TArray<ZoptHandle>& WithActors)
{
	// A death comes between the two, so that an actor which came or went with it leaves no corpse of ours.
	for (const ZoptHandle Record : WithActors)
	{
		if (!IsDrawnByActor(Record))
		{
			View.Call(&zopt::CrowdView::set_has_actor, Record, 1u);
		}
	}
	if (!Notices.IsEmpty())
	{
		View.Call(&zopt::CrowdView::take_in, ZombieBridge::In(Notices));
	}
	for (const ZoptHandle Record : DrawnByActors)
	{
		if (Algo::BinarySearch(WithActors, Record) == INDEX_NONE)
		{
			View.Call(&zopt::CrowdView::set_has_actor, Record, 0u);
		}
	}
	Notices.Reset();
	DrawnByActors.Reset();
	DrawnByActors.Append(WithActors);
}

void FZombieCrowdScene::Draw(
	double ElapsedSeconds, const TArray<ZoptObserver>& Observers, const TArray<ZoptActorState>& Poses, const TArray<ZoptHandle>& WithActors)
{
	ZOMBIE_PROFILE_SCOPE(DrawCrowd);
	if (!PrepareView())
	{
		UE_CLOG(!bHasReportedFailure, LogZombieOptimize, Error,
			TEXT("The crowd's view failed, so this machine shows only the zombies that have actors. Cause: %s"), *View.GetFailureCause());
		bHasReportedFailure = true;
		Renderer.Clear();
	}
	TakeNews(WithActors);
	Eyes.Reset();
	for (const ZoptObserver& Observer : Observers)
	{
		if (const FVector Eye = ZombieBridge::ToVector(Observer.view.position_cm);
			Observer.kind == ZoptObserverKind_LOCAL_CAMERA && !Eye.ContainsNaN())
		{
			Eyes.Add(ZombieBridge::ToLocation(Eye));
		}
	}

	ZoptDrawing Drawing{};
	View.Call(&zopt::CrowdView::update, ElapsedSeconds, ZombieBridge::In(Eyes), ZombieBridge::In(Poses), Drawing);
	Instances.SetNumUninitialized(static_cast<int32>(Drawing.instances), EAllowShrinking::No);
	Batches.SetNumUninitialized(static_cast<int32>(Drawing.batches), EAllowShrinking::No);
	if (Batches.IsEmpty() ||
		!View.Call(&zopt::CrowdView::write_instances, ZombieBridge::Out(Instances), ZombieBridge::Out(Batches), Drawing))
	{
		return;
	}
	for (const ZoptInstanceBatch& Batch : Batches)
	{
		if (const UZombieCrowdKind* Kind = Kinds.Find(Batch.kind))
		{
			Renderer.Draw(World, *Kind, Batch, MakeArrayView(Instances.GetData() + Batch.first, static_cast<int32>(Batch.count)));
		}
	}
}

int32 FZombieCrowdScene::Cast(const ZoptShot& Shot, TArray<ZoptCrowdHit>& Hits)
{
	size_t Count = 0;
	return bHasStarted && View.Call(&zopt::CrowdView::cast, Shot, ZombieBridge::Out(Hits), Count) ? static_cast<int32>(Count) : 0;
}

bool FZombieCrowdScene::IsDrawnByActor(ZoptHandle Record) const
{
	return Algo::BinarySearch(DrawnByActors, Record) != INDEX_NONE;
}
