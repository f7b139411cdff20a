#pragma once

#include "GameFramework/WorldSettings.h"
#include "Replication/ZombieNetConnection.h"

/**
 * Keeps actors on the automatic route to what the default driver would do with them. The core settles distance for every pair of
 * actor and connection. This asks IsNetRelevantFor about everything else, and far less often, and records where the answer differs.
 */
class FZombieRelevancy
{
public:
	using FViewers = TConstArrayView<FNetViewer>;
	using FFindActor = TFunction<FZombieNetActor*(const AActor*)>;
	using FOnAnswerChanged = TFunction<void(FZombieNetConnection&, const FZombieNetActor&)>;

	FZombieRelevancy(FFindActor InFindActor, FOnAnswerChanged InOnAnswerChanged);

	/** Has an actor asked about every connection in the coming frame. */
	void Queue(const FZombieNetActor& Entry);
	void Forget(const FZombieNetActor& Entry);
	void Reset();

	void BeginFrame();
	/** Asks all that is due for one connection. Call it before the connection's gather. */
	void Update(FZombieNetConnection& Connection, FViewers Viewers);
	/** Asks one actor now. Returns whether it refuses the connection, even if its channel is to stay open a while longer. */
	bool Ask(const FZombieNetActor& Entry, FZombieNetConnection& Connection, FViewers Viewers);

	/** The usual case of Ask, for a send: one call that records nothing. */
	static bool IsPlainlyRelevant(const AActor& Actor, FViewers Viewers);

private:
	void AskAfterAbsence(FZombieNetConnection& Connection, FViewers Viewers);
	void AskRechecks(FZombieNetConnection& Connection, FViewers Viewers);
	void AskNewlyOwned(const AActor& Owner, FZombieNetConnection& Connection, FViewers Viewers);
	/** Returns how soon to ask again, or nothing if something else will prompt that. */
	TOptional<double> FindRecheckSeconds(const FZombieNetActor& Entry, const FZombiePairing& Pairing, bool bIsInRange);

	FFindActor FindActor;
	FOnAnswerChanged OnAnswerChanged;
	uint64 Frame = 1;
	TSet<const FZombieNetActor*> Queued;
	TSet<const FZombieNetActor*> Due;
	/** Hidden and without collision, as in a pool. One look a frame at each stands for asking it about every connection. */
	TSet<const FZombieNetActor*> Concealed;
	TArray<const FZombieNetActor*> Scratch;
};
