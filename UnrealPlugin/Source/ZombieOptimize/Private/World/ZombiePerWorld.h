#pragma once

#include "CoreMinimal.h"
#include "Engine/World.h"

/**
 * Lets an object that the engine made, such as a component, find the one part of the plugin that it needs in its world.
 * The world's subsystem publishes each part. Holding one keeps them all alive, so that what outlasts its world can still let go.
 */
template <typename T>
class TZombiePerWorld
{
public:
	/** Returns null outside a game world, and once that has shut down. */
	static TSharedPtr<T> Find(const UObject* WorldContext) { return GetParts().FindRef(WorldContext ? WorldContext->GetWorld() : nullptr); }

	static void Publish(const UWorld& World, const TSharedPtr<T>& Part) { GetParts().Add(&World, Part); }
	static void Withdraw(const UWorld& World) { GetParts().Remove(&World); }

private:
	static TMap<const UWorld*, TSharedPtr<T>>& GetParts()
	{
		static TMap<const UWorld*, TSharedPtr<T>> Parts;
		return Parts;
	}
};
