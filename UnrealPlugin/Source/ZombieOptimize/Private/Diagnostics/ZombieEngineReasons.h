#pragma once

#include "CoreMinimal.h"

class AActor;
class UNetConnection;

/** Says why an actor that the core does not have is or is not sent, as far as the engine's public state shows. */
namespace ZombieEngineReasons
{
/** The function is asked only if nothing bars the actor, and the net driver has a replication driver. */
FString Explain(AActor& Actor, UNetConnection& Connection, TFunctionRef<FString()> ExplainReplicationDriver);
/** For an actor that has no open channel. */
FString DescribeAbsence(const AActor& Actor, const UNetConnection& Connection);
}
