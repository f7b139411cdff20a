#pragma once

#include "Core/ZombieBridge.h"

/** The game's four bits, and their place among a state's flags. */
namespace ZombieStream
{
inline constexpr uint32 GameBitsShift = 4;
inline constexpr int32 AllGameBits = 15;
static_assert((AllGameBits << GameBitsShift) == ZoptActorFlags_GAME);

inline uint8 ToGameBits(ZoptActorFlags Flags)
{
	return static_cast<uint8>((Flags & ZoptActorFlags_GAME) >> GameBitsShift);
}

inline ZoptActorFlags ToFlags(uint8 GameBits)
{
	return static_cast<ZoptActorFlags>(GameBits) << GameBitsShift;
}
}
