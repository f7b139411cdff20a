#pragma once

#include "Bridge/ZombieBridge.h"

class FZombieHorde;
class UWorld;

/** Labels the zombies in front of the local camera with their LOD, rank and rate. Shipping builds leave it out. */
namespace ZombieOverlay
{
bool IsOn();
/** Call it once a frame for every world, with or without a screen. */
void Draw(UWorld& World, FZombieHorde& Horde, const TArray<ZoptObserver>& Observers);
/** Labels a crowd's records with their names. One that gets an empty name is passed over. */
void DrawRecords(const UWorld& World, const TArray<ZoptActorState>& Poses, const TArray<ZoptObserver>& Observers,
	TFunctionRef<FString(ZoptHandle)> FindName);
}
