#pragma once

#include "Bridge/ZombieBridge.h"

class UZombieStreamTag;

/** Moves a client's zombie as the stream says, in place of its movement component. */
namespace ZombieStreamApplier
{
/** Keeps a zombie that there is no news of from walking off by itself. Returns false if it must be called again. */
bool Hold(UZombieStreamTag& Tag);
/** Runs game code, through overlaps and changes of movement mode. A move that is not visible may be left for a later frame. */
void Show(UZombieStreamTag& Tag, const ZoptActorState& State, bool bIsMoveVisible);
/** Gives the zombie back to its movement component. */
void Release(UZombieStreamTag& Tag);
}
