#pragma once

#include "CoreMinimal.h"

class FZombieHorde;
class FZombieReplicators;
class FZombieSupervisor;
class UWorld;

namespace ZombieGraphStartup
{
/** Gives the world's net driver our graph if Project Settings ask for it, and logs what is active and what is not, with the fix. */
void Run(UWorld& World, const FZombieSupervisor& Supervisor, const FZombieReplicators& Replicators, const FZombieHorde& Horde);
}
