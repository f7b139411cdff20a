#pragma once

#include "Diagnostics/ZombieQuestions.h"
#include "Replication/ZombieScheduler.h"
#include "Stream/ZombieStreamSender.h"
#include "World/ZombieReplicators.h"

/**
 * Runs the stream where the engine schedules actors: under the default driver, a graph without our node, or Iris. Its core holds only
 * the streamed zombies. Iris cannot say whether a client has an actor, so each is streamed to all in range, and its sends count as made.
 */
class FZombieStreamHost final : public IZombieReplicator
{
public:
	FZombieStreamHost(UNetDriver& InDriver, FZombieSupervisor& Supervisor, FZombieHandles& Handles, FZombieHorde& InHorde,
		FZombieReplicators& InReplicators, FZombieStream& Stream);
	/** Gives every zombie back to the engine. */
	virtual ~FZombieStreamHost() override;
	UE_NONCOPYABLE(FZombieStreamHost)

	bool Serves(const UNetDriver* Other) const { return Other && Driver.Get() == Other; }
	TOptional<FString> FindFailure() const;
	/** They can be about records alone, since the engine decides for actors. */
	FZombieQuestions& GetQuestions() { return Questions; }

	virtual bool Schedules(const AActor& Actor) const override { return false; }
	virtual void MarkChanged(const AActor& Actor) override {}
	virtual void NotifyZombieChanged(const AActor& Actor) override;
	virtual void SetZombieRate(const AActor& Actor, float RateHz) override {}
	/** Runs the whole frame, which is just before the net driver's flush. */
	virtual void TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves) override;

private:
	void Refresh(FZombieHordeMember& Zombie);
	void Retune(FZombieNetActor& Entry);
	void Remove(const AActor& Actor);
	void SendTo(UNetConnection& NetConnection);
	void AddViewers(const UNetConnection& NetConnection, bool bKnowsDirection);

	TWeakObjectPtr<UNetDriver> Driver;
	FZombieHorde& Horde;
	FZombieReplicators& Replicators;
	FZombieNetClass Class;
	FZombieNetConnections Connections;
	TMap<const AActor*, TUniquePtr<FZombieNetActor>> Zombies;
	FZombieScheduler Scheduler;
	FZombieStreamSender Sender;
	FZombieQuestions Questions;
	TSet<ZoptHandle> Stale;
	double LastFrameSeconds;

	TArray<ZoptViewer> Viewers;
	TArray<ZoptDueActor> Sends;
	TArray<ZoptLeave> Leaves;
	TArray<ZoptOutcome> Outcomes;
};
