#include "ZombieSystems.h"

#include "Bridge/ZombieProfiling.h"
#include "Diagnostics/ZombieOverlay.h"
#include "Diagnostics/ZombieStats.h"
#include "RepGraph/ZombieGraphStartup.h"
#include "World/ZombiePerWorld.h"

FZombieSystems::FZombieSystems(UWorld& InWorld)
	: World(InWorld)
	, Horde(World, Supervisor, Handles, Replicators)
	, Stream(World, Supervisor)
	, Gameplay(World, Supervisor, Handles, Observers, Replicators, Horde)
{
}

template <typename Visitor>
void FZombieSystems::VisitParts(Visitor Visit)
{
	Visit(Supervisor);
	Visit(Handles);
	Visit(Observers);
	Visit(Replicators);
	Visit(Horde);
	Visit(Stream);
	Gameplay.VisitParts(Visit);
}

void FZombieSystems::Publish(const TSharedPtr<FZombieSystems>& Systems)
{
	Systems->VisitParts([&]<typename T>(T& Part) { TZombiePerWorld<T>::Publish(Systems->World, TSharedPtr<T>(Systems, &Part)); });
}

void FZombieSystems::Withdraw()
{
	VisitParts([this]<typename T>(T&) { TZombiePerWorld<T>::Withdraw(World); });
}

void FZombieSystems::StartReplication()
{
	ZombieGraphStartup::Run(World, Supervisor, Replicators, Horde);
}

void FZombieSystems::BeginFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		Stream.Receiver.Update();
		Horde.BeginProxyFrame(World.GetDeltaSeconds());
	}
}

void FZombieSystems::EndFrame(float DeltaSeconds)
{
	ZOMBIE_PROFILE_SCOPE(Frame);
	const double RealElapsedSeconds = FMath::Max(World.GetRealTimeSeconds() - LastFrameRealSeconds, 0.0);
	LastFrameRealSeconds = World.GetRealTimeSeconds();

	Replicators.TakeZombieMoves(Horde.ReadMoves());
	Observers.Collect(World);
	Horde.Update(RealElapsedSeconds, Observers.Get());
	Gameplay.Update(DeltaSeconds, RealElapsedSeconds);
	Supervisor.ReportFailures();
	ZombieStats::CountZombies(World, Horde);
	ZombieOverlay::Draw(World, Horde, Observers.Get());
}

void FZombieSystems::RunPausedFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		Stream.Receiver.Update();
	}
	else
	{
		Replicators.TakeZombieMoves(Horde.ReadMoves());
	}
}
