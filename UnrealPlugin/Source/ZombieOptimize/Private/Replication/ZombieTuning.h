#pragma once

#include "Bridge/ZombieBridge.h"
#include "ZombieNetTypes.h"

class AActor;

/** Turns an actor's replication fields, and the game's settings, into the core's tiers of tuning. */
namespace ZombieNet
{
/** Games write huge cull distances for "everywhere", which the core would refuse. */
inline constexpr float FarthestCm = 1e12f;
/** How often the default driver asks IsNetRelevantFor of an actor that a client has. */
inline constexpr double RelevancyPeriodSeconds = 1.0;

/** An actor's own cull distance, as the default driver takes it: 0 reaches nobody. */
float GetCullDistanceCm(const AActor& Actor);
/** An actor's update frequency, within what both the engine and the core accept. */
float GetRateHz(const AActor& Actor);
ZoptTuning ToTuning(const FZombieNetSettings& Settings);
/** The tier that holds whichever of an actor's rate, cull distance and priority differ from another's. */
ZoptTuning FindDifferences(const AActor& Actor, const AActor& Defaults);
/** Upper where it is set, and Lower elsewhere. */
ZoptTuning Layer(const ZoptTuning& Upper, const ZoptTuning& Lower);
}
