#pragma once

#include "Bridge/ZombieBridge.h"

/** Between the engine's values and the core's. */
namespace ZombieBridge
{
template <typename T>
void Write(const FVector& From, T (&To)[3])
{
	To[0] = static_cast<T>(From.X);
	To[1] = static_cast<T>(From.Y);
	To[2] = static_cast<T>(From.Z);
}

template <typename T>
FVector ToVector(const T (&From)[3])
{
	return FVector(From[0], From[1], From[2]);
}

inline ZoptLocation ToLocation(const FVector& Location)
{
	return {{Location.X, Location.Y, Location.Z}};
}

/** The game has four bits among a state's flags. */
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
