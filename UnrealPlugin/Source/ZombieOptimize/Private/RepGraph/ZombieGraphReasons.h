#pragma once

#include "CoreMinimal.h"

class AActor;
class UNetConnection;

namespace ZombieGraphReasons
{
/** Says why an actor that the core does not have is or is not sent, under any Replication Graph or none. */
FString Explain(AActor& Actor, UNetConnection& Connection);
}
