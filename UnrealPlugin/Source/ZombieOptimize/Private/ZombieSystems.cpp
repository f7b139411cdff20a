#include "ZombieSystems.h"

#include "Bridge/ZombieProfiling.h"
#include "Diagnostics/ZombieOverlay.h"
#include "Diagnostics/ZombieStats.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "RepGraph/ZombieGraphStartup.h"
#include "World/ZombiePerWorld.h"

FZombieSystems::FZombieSystems(UWorld& InWorld)
	: World(InWorld)
	, Horde(World, Supervisor, Handles, Replicators)
	, Stream(World, Supervisor)
	, Gameplay(World, Supervisor, Handles, Observers, Replicators, Horde)
	, Crowd(World, Supervisor, Handles, Horde, Stream)
	, Walk(World, Supervisor, Handles, Horde, Gameplay, Crowd.GetServer())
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
	Crowd.VisitParts(Visit);
	Visit(Walk);
}

void FZombieSystems::Publish(const TSharedPtr<FZombieSystems>& Systems)
{
	Systems->VisitParts([&]<typename T>(T& Part) { TZombiePerWorld<T>::Publish(Systems->World, TSharedPtr<T>(Systems, &Part)); });
}

void FZombieSystems::Withdraw()
{
	StreamHost.Reset();
	VisitParts([this]<typename T>(T&) { TZombiePerWorld<T>::Withdraw(World); });
}

void FZombieSystems::ReadZombies()
{
	const TOptional<FString> Failure = StreamHost ? StreamHost->FindFailure() : TOptional<FString>();
	UE_CLOG(Failure.IsSet(), LogZombieOptimize, Error,
		TEXT("The stream's core failed, so the engine replicates zombies' movement until the next map. Cause: %s"), *Failure.GetValue());
	bHasStreamHostFailed |= Failure.IsSet();
	if (Failure.IsSet())
	{
		Horde.Records.TransportFailure = Failure;
	}
	Crowd.GetServer().Publish();
	UNetDriver* Driver = World.GetNetDriver();
	const bool bHasOtherTransport = Replicators.Num() > (StreamHost ? 1 : 0);
	const bool bNeedsHost = (Stream.IsEnabled() || Horde.Records.IsInUse()) && Driver && Driver->IsServer() &&
		Driver->GetWorld() == &World && !bHasOtherTransport && !bHasStreamHostFailed;
	if (StreamHost && !(bNeedsHost && StreamHost->Serves(Driver)))
	{
		StreamHost.Reset();
	}
	if (bNeedsHost && !StreamHost)
	{
		StreamHost = MakeUnique<FZombieStreamHost>(*Driver, Supervisor, Handles, Horde, Replicators, Stream);
	}
	Replicators.TakeZombieMoves(Horde.ReadMoves());
}

void FZombieSystems::StartReplication()
{
	// It would be taken for a graph that is already there.
	StreamHost.Reset();
	ZombieGraphStartup::Run(World, Supervisor, Replicators, Horde);
}

void FZombieSystems::MoveStreamedZombies()
{
	Crowd.BeginClientFrame();
	Stream.Receiver.Update(Observers.Get());
}

void FZombieSystems::BeginFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		MoveStreamedZombies();
		Horde.BeginProxyFrame(World.GetDeltaSeconds());
	}
}

void FZombieSystems::EndFrame(float DeltaSeconds)
{
	ZOMBIE_PROFILE_SCOPE(Frame);
	const double RealElapsedSeconds = FMath::Max(World.GetRealTimeSeconds() - LastFrameRealSeconds, 0.0);
	LastFrameRealSeconds = World.GetRealTimeSeconds();

	Observers.Collect(World);
	Walk.Update(DeltaSeconds);
	Crowd.GetServer().Update(RealElapsedSeconds, Observers.Get());
	ReadZombies();
	Horde.Update(RealElapsedSeconds, Observers.Get());
	Gameplay.Update(DeltaSeconds, RealElapsedSeconds);
	Crowd.EndFrame(RealElapsedSeconds, Observers.Get());
	Supervisor.ReportFailures();
	ZombieStats::CountZombies(World, Horde);
	ZombieOverlay::Draw(World, Horde, Observers.Get());
}

void FZombieSystems::RunPausedFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		MoveStreamedZombies();
	}
	else
	{
		ReadZombies();
	}
	Crowd.EndFrame(0.0, Observers.Get());
}
