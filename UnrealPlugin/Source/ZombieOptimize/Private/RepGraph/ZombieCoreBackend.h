#pragma once

#include "Diagnostics/ZombieGraphDiagnostics.h"
#include "RepGraph/ZombieGraphBackend.h"
#include "RepGraph/ZombieSendLoop.h"
#include "Stream/ZombieStreamSender.h"

class FZombieActorTable;

/** The parts of a game world that a node works with. Holding them keeps them alive, since a graph can outlast its world. */
struct FZombieNodeWorld
{
	/** Returns nothing outside a game world. */
	static TOptional<FZombieNodeWorld> Find(const UWorld* World);

	TSharedPtr<FZombieSupervisor> Supervisor;
	TSharedPtr<FZombieHandles> Handles;
	TSharedPtr<FZombieReplicators> Replicators;
	TSharedPtr<FZombieHorde> Horde;
	TSharedPtr<FZombieStream> Stream;
};

/** Runs a node's frames through the core. For each connection it gathers, sends the actors, and then sends the stream. */
class FZombieCoreBackend final : public IZombieGraphBackend
{
public:
	FZombieCoreBackend(
		UReplicationGraph& InGraph, const FZombieNodeWorld& World, FZombieActorTable& Actors, FZombieNetConnections& InConnections);
	virtual ~FZombieCoreBackend() override;

	virtual IZombieNetBackend& GetNetBackend() override { return Scheduler; }
	virtual void Prepare(double DeltaSeconds) override;
	virtual void Gather(FZombieGraphConnection& Connection, const FConnectionGatherActorListParameters& Params) override;
	virtual TOptional<FString> FindFailure() const override;
	virtual void Replicate(FZombieGraphConnection& Connection, TFunctionRef<void()> SendOtherNodes) override;
	virtual void Admit(const FZombieGraphActor& Entry) override;
	virtual void Dismiss(const FZombieGraphActor& Entry) override;
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) override;
	virtual bool UpdateStreaming(FZombieHordeMember& Zombie) override { return Stream.Update(Zombie); }
	virtual void PrepareOwnerCall(const FZombieNetActor& Entry) override;
	virtual void PrepareMulticast(FZombieCallFilter& Filter, const FZombieNetActor& Entry, const UFunction& Function) override;
	virtual void Log(FReplicationGraphDebugInfo& DebugInfo) override;

private:
	/** Visits each connection whose client may have a copy of the actor. */
	void VisitHolders(AActor& Actor, void (*Visit)(FZombieGraphConnection&, const AActor&));

	UReplicationGraph& Graph;
	const FZombieSupervisor& Supervisor;
	FZombieNetConnections& Connections;
	FZombieScheduler Scheduler;
	FZombieGraphDiagnostics Diagnostics;
	FZombieSendLoop SendLoop;
	FZombieStreamSender Stream;
};
