#pragma once

#include "Replication/ZombieNetConnection.h"

/**
 * Whatever decides when the actors of a table are sent: the core's scheduler or, after its failure, the engine's own means.
 * A new transport does not start here, but at IZombieReplicator in World/ZombieReplicators.h.
 */
class IZombieNetBackend
{
public:
	virtual ~IZombieNetBackend() = default;

	/** Adds the actor, or takes up its new placement or level. */
	virtual void Place(FZombieNetActor& Entry) = 0;
	/** The actor may never have been placed. */
	virtual void Remove(FZombieNetActor& Entry) = 0;
	/** Takes up a change in the actor's own or chosen tuning. */
	virtual void Retune(FZombieNetActor& Entry) = 0;
	/** The same for its own rate alone, which changes far more often. */
	virtual void Rerate(const FZombieNetActor& Entry) = 0;

	// The engine's own means need none of these, as they read the actors and connections for themselves.
	virtual bool HasLostTrackOf(const FZombieNetActor& Entry) const { return false; }
	virtual void Signal(const FZombieNetActor& Entry, ZoptSignal What) {}
	virtual void SetDormancy(const FZombieNetActor& Entry) {}
	virtual void SetPairing(FZombieNetConnection& Connection, const FZombieNetActor& Entry) {}
	/** Takes up a pairing's visibility and dormancy alone. */
	virtual void SetRelation(FZombieNetConnection& Connection, const FZombieNetActor& Entry) {}
	virtual void RemoveConnection(FZombieNetConnection& Connection) {}
};
