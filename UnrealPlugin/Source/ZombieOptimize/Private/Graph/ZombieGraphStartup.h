#pragma once

#include "CoreMinimal.h"

class FZombieWorld;

namespace ZombieGraphStartup
{
/** Gives the world's net driver our graph if Project Settings ask for it, and logs what is active and what is not, with the fix. */
void Run(FZombieWorld& ZombieWorld);
}
