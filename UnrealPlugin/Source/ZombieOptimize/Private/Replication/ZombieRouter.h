#pragma once

#include "Replication/ZombieNetActor.h"

/** A route that the game chose for one actor. */
struct FZombieRouteChoice
{
	/** Unset leaves it to the class. */
	TOptional<ZoptRoute> Route;
	uint32 Team = 0;
	TWeakObjectPtr<AActor> Parent;
};

/** Works out where an actor belongs: from the game's choice for it, or else its class's rule, or else its own flags. */
class FZombieRouter
{
public:
	/** What the game has chosen for one actor, which need not be in the graph yet. */
	struct FChoices
	{
		FZombieRouteChoice Route;
		ZoptTuning Tuning{};
	};

	/** Gives the entry of an actor that may be followed, or null. */
	using FFindParent = TFunctionRef<FZombieNetActor*(const AActor*)>;

	static TOptional<ZoptRoute> ToCoreRoute(EZombieNetRoute Route);

	const FZombieNetClass& FindOrAddClass(const UClass* Class, TFunctionRef<void(FZombieClassRule&)> Configure);

	/** Fills in all but the traits that come from being a zombie. */
	FZombiePlacement Place(const FZombieNetActor& Entry, FFindParent FindParent) const;

	TMap<TObjectKey<AActor>, FChoices> Choices;

private:
	TMap<TObjectKey<UClass>, TUniquePtr<FZombieNetClass>> Classes;
};
