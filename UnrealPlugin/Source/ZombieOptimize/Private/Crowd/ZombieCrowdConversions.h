#pragma once

#include "Bridge/ZombieConversions.h"
#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdTypes.h"

/** Between the crowd's public types and the core's. */
namespace ZombieBridge
{
inline ZoptHandle ToCore(FZombieCrowdHandle Zombie)
{
	return static_cast<ZoptHandle>(Zombie.Id);
}

inline FZombieCrowdHandle ToZombie(ZoptHandle Handle)
{
	FZombieCrowdHandle Zombie;
	Zombie.Id = static_cast<int64>(Handle);
	return Zombie;
}

/** Spreads handles evenly from 0 to 1, by multiples of the golden ratio. A float holds the top 24 bits. */
inline float ToVariation(ZoptHandle Handle)
{
	return static_cast<float>((Handle * 0x9E3779B97F4A7C15ull) >> 40) / static_cast<float>(1 << 24);
}

inline ZoptActorState ToCore(const FZombieCrowdPose& Pose)
{
	ZoptActorState State{};
	State.actor = ToCore(Pose.Zombie);
	Write(Pose.Location, State.position_cm);
	Write(Pose.Velocity, State.velocity_cm_s);
	State.yaw_degrees = Pose.YawDegrees;
	State.flags = (ToFlags(Pose.StreamBits) & ZoptActorFlags_GAME) | (Pose.bIsAttacking ? ZoptActorFlags_ATTACKING : 0) |
		(Pose.bHasTeleported ? ZoptActorFlags_TELEPORTED : 0);
	return State;
}

inline FZombieCrowdPose ToPose(const ZoptActorState& State, bool bHasActor)
{
	FZombieCrowdPose Pose;
	Pose.Zombie = ToZombie(State.actor);
	Pose.Location = ToVector(State.position_cm);
	Pose.Velocity = ToVector(State.velocity_cm_s);
	Pose.YawDegrees = State.yaw_degrees;
	Pose.StreamBits = ToGameBits(State.flags);
	Pose.bIsAttacking = (State.flags & ZoptActorFlags_ATTACKING) != 0;
	Pose.bHasTeleported = (State.flags & ZoptActorFlags_TELEPORTED) != 0;
	Pose.bHasActor = bHasActor;
	return Pose;
}
}
