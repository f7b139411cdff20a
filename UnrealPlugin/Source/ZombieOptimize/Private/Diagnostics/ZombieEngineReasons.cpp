#include "Diagnostics/ZombieEngineReasons.h"

#include "Engine/ActorChannel.h"
#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "GameFramework/Actor.h"
#include "ZombieLODComponent.h"

namespace ZombieEngineReasons
{
/** What stops an actor under any driver, or null. */
static const TCHAR* FindBar(const AActor& Actor, const UNetConnection& Connection)
{
	if (Actor.GetTearOff())
	{
		return TEXT("it was torn off");
	}
	if (const UZombieLODComponent* LOD = Actor.FindComponentByClass<UZombieLODComponent>(); LOD && LOD->IsParked())
	{
		return TEXT("it is parked");
	}
	if (!Actor.GetIsReplicated())
	{
		return TEXT("it does not replicate");
	}
	if (Actor.IsNetStartupActor() && Actor.NetDormancy == DORM_Initial)
	{
		return TEXT("it has been dormant since its level began, and was never flushed");
	}
	return Connection.ClientHasInitializedLevel(Actor.GetLevel()) ? nullptr : TEXT("the client has not loaded its level");
}

FString DescribeAbsence(const AActor& Actor, const UNetConnection& Connection)
{
	constexpr double CmPerMetre = 100.0;
	FString Text = TEXT("Not sent: it has no channel to this client.");
	if (Actor.NetDormancy > DORM_Awake)
	{
		Text += TEXT(" It is dormant, so the client may still have it.");
	}
	if (Actor.bOnlyRelevantToOwner)
	{
		Text += TEXT(" It is only relevant to its owner.");
	}
	else if (!Actor.bAlwaysRelevant && Connection.ViewTarget)
	{
		Text += FString::Printf(TEXT(" It is %.1f m from the player's view target, and its net cull distance is %.1f m."),
			FVector::Dist(Actor.GetActorLocation(), Connection.ViewTarget->GetActorLocation()) / CmPerMetre,
			FMath::Sqrt(static_cast<double>(Actor.GetNetCullDistanceSquared())) / CmPerMetre);
	}
	return Text;
}

static FString ExplainDefaultDriver(const UNetDriver& Driver, AActor& Actor, UNetConnection& Connection)
{
	const UActorChannel* Channel = Connection.FindActorChannelRef(&Actor);
	return Channel
		? FString::Printf(TEXT("The client has it, and it was last sent %.2f s ago."), Driver.GetElapsedTime() - Channel->LastUpdateTime)
		: DescribeAbsence(Actor, Connection);
}

FString Explain(AActor& Actor, UNetConnection& Connection, TFunctionRef<FString()> ExplainReplicationDriver)
{
	const UNetDriver* Driver = Connection.Driver;
	if (!Driver)
	{
		return TEXT("Not sent: the connection has closed.");
	}
	if (const TCHAR* Bar = FindBar(Actor, Connection))
	{
		return FString::Printf(TEXT("Not sent: %s."), Bar);
	}
	if (Driver->IsUsingIrisReplication())
	{
		return TEXT("Iris decides for this actor, and the plugin cannot see why.");
	}
	if (Driver->GetReplicationDriver())
	{
		return ExplainReplicationDriver();
	}
	return ExplainDefaultDriver(*Driver, Actor, Connection) + TEXT(" No replication graph is in use, so it is up to the net driver.");
}
}
