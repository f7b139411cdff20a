#pragma once

#include "CoreMinimal.h"

class UNetConnection;

/** What people call a connection. */
namespace ZombiePlayerNames
{
/** Its player's name, or its controller's, or both if two players share a name. */
FString Describe(const UNetConnection& Connection);
/** Whether a name is that, or the name of any of its split-screen players or their controllers. */
bool Matches(const UNetConnection& Connection, const FString& Name);
}
