#include "Gameplay/Navigation/ZombieNavigator.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "Gameplay/Navigation/ZombieWaypointInvoker.h"
#include "Horde/ZombieHorde.h"
#include "Navigation/ZombieNavigationComponent.h"
#include "Navigation/ZombieSiteComponent.h"
#include "NavigationInvokerComponent.h"
#include "NavigationSystem.h"
#include "World/ZombieSupervisor.h"
#include "ZombieOptimizeSettings.h"

FZombieNavigator::FZombieNavigator(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHorde& InHorde)
	: World(InWorld)
	, Horde(InHorde)
{
	if (Horde.Manager.IsWorking())
	{
		Core.Create([&](ZoptStatus& Status) { return zopt::new_navigation(Horde.Manager.Get(), Supervisor.GetSettings(), Status); });
	}
	Supervisor.Add(Core, TEXT("Navigation failed, so a zombie that moves stays an invoker, and no move is retried"));
}

void FZombieNavigator::TakeOverInvoker(const AActor& Actor)
{
	if (UNavigationInvokerComponent* Invoker = Actor.FindComponentByClass<UNavigationInvokerComponent>())
	{
		Invoker->Deactivate();
	}
}

void FZombieNavigator::SwitchInvokerOn(AActor& Actor, float GenerationRadiusCm, float RemovalRadiusCm)
{
	UNavigationInvokerComponent* Invoker = Actor.FindComponentByClass<UNavigationInvokerComponent>();
	Invoker ? Invoker->Activate() : UNavigationSystemV1::RegisterNavigationInvoker(Actor, GenerationRadiusCm, RemovalRadiusCm);
}

void FZombieNavigator::SwitchInvokerOff(AActor& Actor)
{
	UNavigationInvokerComponent* Invoker = Actor.FindComponentByClass<UNavigationInvokerComponent>();
	Invoker ? Invoker->Deactivate() : UNavigationSystemV1::UnregisterNavigationInvoker(Actor);
}

float FZombieNavigator::GetGenerationRadiusCm(const AActor& Actor)
{
	const UNavigationInvokerComponent* Invoker = Actor.FindComponentByClass<UNavigationInvokerComponent>();
	return Invoker ? Invoker->GetGenerationRadius() : GetDefault<UZombieOptimizeSettings>()->NavigationGenerationRadiusCm;
}

bool FZombieNavigator::IsWorking() const
{
	return Core.IsWorking() && Horde.Manager.IsWorking();
}

int32 FZombieNavigator::BeginWave(const TArray<FVector>& Route, int32 ZombieCount)
{
	TArray<ZoptLocation> Locations;
	for (const FVector& Waypoint : Route)
	{
		Locations.Add(ZombieBridge::ToLocation(Waypoint));
	}
	const uint32 Count = static_cast<uint32>(FMath::Max(ZombieCount, 0));
	return Core.Call(&zopt::Navigation::begin_wave, static_cast<uint64>(++LastWave), Count, ZombieBridge::In(Locations)) ? LastWave : 0;
}

void FZombieNavigator::EndWave(int32 Wave)
{
	if (!Core.Call(&zopt::Navigation::end_wave, static_cast<uint64>(Wave)))
	{
		RemoveWaypoints([Wave](const FWaypoint& Waypoint) { return Waypoint.Wave == static_cast<uint64>(Wave); });
	}
}

void FZombieNavigator::AddZombie(ZoptHandle Zombie, UZombieNavigationComponent& Component, int32 Wave)
{
	Zombies.Add(Zombie, &Component);
	// A wave that is not running is logged, and the zombie can still move.
	if (!Core.Call(&zopt::Navigation::add_zombie, Zombie, static_cast<uint64>(Wave)) && Wave != 0)
	{
		Core.Call(&zopt::Navigation::add_zombie, Zombie, 0u);
	}
}

void FZombieNavigator::RemoveZombie(ZoptHandle Zombie)
{
	if (Zombies.Remove(Zombie) > 0)
	{
		Core.Call(&zopt::Navigation::remove_zombie, Zombie);
	}
}

bool FZombieNavigator::ReportMove(ZoptHandle Zombie, ZoptMoveOutcome Outcome)
{
	return Zombies.Contains(Zombie) && Core.Call(&zopt::Navigation::report_move, Zombie, Outcome) && IsWorking();
}

void FZombieNavigator::TryMoveSoon(UZombieNavigationComponent& Component)
{
	FirstTries.Add(&Component);
}

void FZombieNavigator::SetSite(UZombieSiteComponent& Component)
{
	if (Component.SiteId == 0)
	{
		Component.SiteId = ++LastSiteId;
		Sites.Add(Component.SiteId).Component = &Component;
	}
	ZoptSite Site{};
	Site.site_id = Component.SiteId;
	ZombieBridge::Write(Component.GetOwner()->GetActorLocation(), Site.position_cm);
	Site.kind = Component.Kind == EZombieSiteKind::Spawner ? ZoptSiteKind_SPAWNER : ZoptSiteKind_BUILDING;
	Site.range_cm = Component.RangeCm;
	Site.can_spawn = Component.bCanSpawn ? 1u : 0u;
	Core.Call(&zopt::Navigation::set_site, Site);
}

void FZombieNavigator::RemoveSite(UZombieSiteComponent& Component)
{
	FSite Site;
	if (Sites.RemoveAndCopyValue(Component.SiteId, Site))
	{
		Core.Call(&zopt::Navigation::remove_site, Component.SiteId);
	}
	if (Site.bHasInvoker)
	{
		SwitchInvokerOff(*Component.GetOwner());
	}
	Component.SiteId = 0;
}

void FZombieNavigator::Update(float DeltaSeconds, const TArray<ZoptLocation>& Players)
{
	Core.Call(&zopt::Navigation::update, static_cast<double>(DeltaSeconds), ZombieBridge::In(Players));
	TArray<TWeakObjectPtr<UZombieNavigationComponent>> Due = MoveTemp(FirstTries);
	// No order will come for the requests that wait on a core that has failed.
	const bool bFallsBack = !IsWorking() && !bHasFallenBack;
	bHasFallenBack |= bFallsBack;
	for (const TPair<ZoptHandle, UZombieNavigationComponent*>& Entry : Zombies)
	{
		if (Entry.Value->TakeStockMove())
		{
			ReportMove(Entry.Key, ZoptMoveOutcome_STARTED);
		}
		if (bFallsBack)
		{
			Due.Add(Entry.Value);
		}
	}
	for (const TWeakObjectPtr<UZombieNavigationComponent>& Component : Due)
	{
		// A request that has become a resumed one since waits for the core's order.
		if (Component.IsValid() && (bFallsBack || !Component->IsResuming()))
		{
			Component->TryMove();
		}
	}
	ZombieBridge::TakeAll(Core, &zopt::Navigation::take_orders, [this](const ZoptNavigationOrder& Order) { Obey(Order); });
}

void FZombieNavigator::Obey(const ZoptNavigationOrder& Order)
{
	switch (Order.action)
	{
	case ZoptNavigationAction_SITE_ON:
	case ZoptNavigationAction_SITE_OFF:
		SwitchSite(Order);
		break;
	case ZoptNavigationAction_PLACE_WAYPOINT:
		PlaceWaypoint(Order);
		break;
	case ZoptNavigationAction_REMOVE_WAYPOINT:
		RemoveWaypoints([&Order](const FWaypoint& Waypoint) { return Waypoint.Wave == Order.id && Waypoint.Index == Order.waypoint; });
		break;
	default:
		ObeyForZombie(Order);
	}
}

void FZombieNavigator::ObeyForZombie(const ZoptNavigationOrder& Order)
{
	UZombieNavigationComponent* Component = Zombies.FindRef(Order.id);
	if (!Component)
	{
		return;
	}
	switch (Order.action)
	{
	case ZoptNavigationAction_ZOMBIE_ON:
		Component->SwitchInvokerOn(Order.generation_radius_cm, Order.removal_radius_cm);
		break;
	case ZoptNavigationAction_ZOMBIE_OFF:
		Component->SwitchInvokerOff();
		break;
	case ZoptNavigationAction_RETRY_MOVE:
		Component->TryMove();
		break;
	case ZoptNavigationAction_GIVE_UP_MOVE:
		Component->EndRequest(false);
		break;
	default:
		break;
	}
}

void FZombieNavigator::SwitchSite(const ZoptNavigationOrder& Order)
{
	if (FSite* Site = Sites.Find(Order.id))
	{
		AActor& Actor = *Site->Component->GetOwner();
		Site->bHasInvoker = Order.action == ZoptNavigationAction_SITE_ON;
		Site->bHasInvoker ? SwitchInvokerOn(Actor, Order.generation_radius_cm, Order.removal_radius_cm) : SwitchInvokerOff(Actor);
	}
}

void FZombieNavigator::PlaceWaypoint(const ZoptNavigationOrder& Order)
{
	const FTransform Place(ZombieBridge::ToVector(Order.position_cm));
	if (AActor* Invoker = World.SpawnActor<AActor>(AZombieWaypointInvoker::StaticClass(), Place))
	{
		UNavigationSystemV1::RegisterNavigationInvoker(*Invoker, Order.generation_radius_cm, Order.removal_radius_cm);
		Waypoints.Add({Order.id, Order.waypoint, Invoker});
	}
}

void FZombieNavigator::RemoveWaypoints(TFunctionRef<bool(const FWaypoint&)> Matches)
{
	for (int32 Index = Waypoints.IndexOfByPredicate(Matches); Index != INDEX_NONE; Index = Waypoints.IndexOfByPredicate(Matches))
	{
		AActor* Invoker = Waypoints[Index].Invoker.Get();
		Waypoints.RemoveAt(Index);
		if (Invoker)
		{
			UNavigationSystemV1::UnregisterNavigationInvoker(*Invoker);
			Invoker->Destroy();
		}
	}
}
