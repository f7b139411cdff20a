#include "RepGraph/ZombieGraphStartup.h"

#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Horde/ZombieHorde.h"
#include "UObject/Package.h"
#include "World/ZombieReplicators.h"
#include "World/ZombieSupervisor.h"
#include "ZombieOptimizeSettings.h"
#include "ZombieReplicationGraph.h"

namespace ZombieGraphStartup
{
/** Returns why the driver cannot take our graph and what to do about it, or nothing if it can. */
static FString FindObstacle(const UNetDriver& Driver)
{
	if (Driver.IsUsingIrisReplication())
	{
		return TEXT("the net driver uses Iris, which takes no graph. Set net.Iris.UseIrisReplication=0, or switch the graph off.");
	}
	if (const UReplicationDriver* Other = Driver.GetReplicationDriver())
	{
		return FString::Printf(TEXT("the game already has the graph %s. Remove its ReplicationDriverClassName or its binding of ")
								   TEXT("CreateReplicationDriverDelegate, or give it a UZombieReplicationGraphNode."),
			*Other->GetClass()->GetName());
	}
	const IConsoleVariable* Enable = IConsoleManager::Get().FindConsoleVariable(TEXT("Net.RepDriver.Enable"));
	if (Enable && Enable->GetInt() == 0)
	{
		return TEXT("Net.RepDriver.Enable is 0. Set it to 1, and leave -RepDriverDisable off the command line.");
	}
	if (!GetDefault<UZombieOptimizeSettings>()->bEnableReplicationGraph)
	{
		return TEXT("the game has bound CreateReplicationDriverDelegate, so ReplicationDriverClassName is ignored. ")
			TEXT("Tick Enable Replication Graph in Project Settings instead.");
	}
	if (!Driver.ClientConnections.IsEmpty())
	{
		return TEXT("players were already connected without it. Restart the server.");
	}
	return {};
}

static UClass* LoadGraphClass()
{
	const TSoftClassPtr<UZombieReplicationGraph>& Chosen = GetDefault<UZombieOptimizeSettings>()->ReplicationGraphClass;
	UClass* Class = Chosen.LoadSynchronous();
	const bool bIsUsable = Class && !Class->HasAnyClassFlags(CLASS_Abstract);
	UE_CLOG(!bIsUsable && !Chosen.IsNull(), LogZombieOptimize, Warning,
		TEXT("Replication Graph Class is %s, which is missing, abstract or not a ZombieReplicationGraph. The plugin's own is used."),
		*Chosen.ToString());
	return bIsUsable ? Class : UZombieReplicationGraph::StaticClass();
}

static void Install(const FZombieReplicators& Replicators, UNetDriver& Driver)
{
	const bool bIsNamedInIni = TSoftClassPtr<UZombieReplicationGraph>(FSoftObjectPath(Driver.ReplicationDriverClassName)).Get() != nullptr;
	const bool bIsWanted = bIsNamedInIni || GetDefault<UZombieOptimizeSettings>()->bEnableReplicationGraph;
	if (!bIsWanted || Replicators.Num() > 0 || Driver.GetReplicationDriver<UZombieReplicationGraph>())
	{
		return;
	}
	const FString Obstacle = FindObstacle(Driver);
	UE_CLOG(!Obstacle.IsEmpty(), LogZombieOptimize, Warning, TEXT("The zombie replication graph is not in use, because %s"), *Obstacle);
	if (Obstacle.IsEmpty())
	{
		// Binding the engine's creation delegate instead would take the choice from every other net driver and plugin.
		Driver.SetReplicationDriver(NewObject<UZombieReplicationGraph>(GetTransientPackage(), LoadGraphClass()));
	}
}

static FString DescribeReplication(const FZombieSupervisor& Supervisor, const FZombieReplicators& Replicators, const UNetDriver* Driver)
{
	if (!Driver || !Driver->IsServer())
	{
		return TEXT("this world is not a server");
	}
	if (!ZombieBridge::IsLibraryUsable())
	{
		return Replicators.Num() == 0 ? TEXT("the engine replicates") : TEXT("replicating through the engine's stock nodes");
	}
	if (Replicators.Num() == 0 || !Driver->GetReplicationDriver())
	{
		return FString::Printf(TEXT("no zombie graph, so grades set each zombie's update frequency%s"),
			Supervisor.IsStreamEnabled() ? TEXT(", beside the movement stream") : TEXT(""));
	}
	const bool bIsAdaptive = GetDefault<UZombieOptimizeSettings>()->GraphPolicy == EZombieGraphPolicy::Adaptive;
	return FString::Printf(TEXT("replicating through %s with the %s policy%s"), *Driver->GetReplicationDriver()->GetClass()->GetName(),
		bIsAdaptive ? TEXT("adaptive") : TEXT("graded"), Supervisor.IsStreamEnabled() ? TEXT(" and the movement stream") : TEXT(""));
}

void Run(UWorld& World, const FZombieSupervisor& Supervisor, const FZombieReplicators& Replicators, const FZombieHorde& Horde)
{
	UNetDriver* Driver = World.GetNetDriver();
	if (Driver && Driver->IsServer())
	{
		Install(Replicators, *Driver);
	}
	const FString Replication = DescribeReplication(Supervisor, Replicators, Driver);
	// The engine's macro casts its argument without brackets, so it takes no expression.
	const char* const Version = ZombieBridge::IsLibraryUsable() ? zopt_version()
		: ZombieBridge::HasArchive()							? "with the wrong archive"
																: "with no archive";
	UE_LOG(LogZombieOptimize, Log, TEXT("Zombie Optimize %s in %s: LODs are %s; %s."), UTF8_TO_TCHAR(Version), *World.GetName(),
		Horde.Manager.IsWorking() ? TEXT("on") : TEXT("off"), *Replication);
}
}
