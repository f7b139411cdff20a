#pragma once

#include "Bridge/ZombieBridge.h"

class UZombieStreamTag;

/** Moves a client's zombie as the stream says, in place of its movement component. */
namespace ZombieStreamApplier
{
/** Runs game code, through overlaps and changes of movement mode. */
void Show(UZombieStreamTag& Tag, const ZoptActorState& State);
/** Gives the zombie back to its movement component. */
void Release(UZombieStreamTag& Tag);
}
