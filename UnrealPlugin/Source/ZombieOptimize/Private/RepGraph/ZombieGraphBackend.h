#pragma once

#include "RepGraph/ZombieGraphActor.h"
#include "RepGraph/ZombieGraphConnection.h"
#include "Replication/ZombieNetBackend.h"

class FZombieCallFilter;
struct FZombieHordeMember;

/** Runs a node's frames: through the core, or after its failure through the engine's stock nodes. The node swaps one for the other. */
class IZombieGraphBackend
{
public:
	virtual ~IZombieGraphBackend() = default;

	/** The half that the node's table of actors talks to. */
	virtual IZombieNetBackend& GetNetBackend() = 0;
	virtual void Prepare(double DeltaSeconds) = 0;
	virtual void Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params) = 0;

	// The stock nodes need none of these.
	/** Says why it cannot go on. */
	virtual TOptional<FString> FindFailure() const { return {}; }
	virtual void Replicate(FZombieGraphConnection& Connection, TFunctionRef<void()> SendOtherNodes) { SendOtherNodes(); }
	/** An actor has joined the node, or is about to leave it. */
	virtual void Admit(const FZombieGraphActor& Entry) {}
	virtual void Dismiss(const FZombieGraphActor& Entry) {}
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) {}
	/** Moves a zombie into or out of the stream if that is due, and returns whether it is in. */
	virtual bool UpdateStreaming(FZombieHordeMember& Zombie) { return false; }
	virtual void PrepareOwnerCall(const FZombieNetActor& Entry) {}
	virtual void PrepareMulticast(FZombieCallFilter& Filter, const FZombieNetActor& Entry, const UFunction& Function) {}
	virtual void Log(FReplicationGraphDebugInfo& DebugInfo) {}
};
