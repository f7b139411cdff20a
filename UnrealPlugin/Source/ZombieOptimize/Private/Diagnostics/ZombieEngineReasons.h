#pragma once

#include "CoreMinimal.h"

class AActor;
class UNetConnection;

namespace ZombieEngineReasons
{
/** Says how things stand between a connection and an actor that the core does not have. The engine keeps no reasons, only state. */
FString Explain(AActor& Actor, UNetConnection& Connection);
}
