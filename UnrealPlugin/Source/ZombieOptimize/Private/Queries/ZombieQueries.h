#pragma once

#include "Queries/ZombieQueryCache.h"
#include "Queries/ZombieQueryNames.h"

/** Puts a server world's questions to the core's cache, and runs in the engine those that it is told to. */
class FZombieQueries
{
public:
	explicit FZombieQueries(FZombieWorld& InWorld);

	/** Returns 0 and writes the result if there is one at once. Otherwise it calls back later, never from inside this call. */
	int64 Start(AActor* Querier, const FZombieQueryRequest& Request, const FZombieQueryFinished& OnFinished, FZombieQueryResult& OutResult);
	void Cancel(int64 Id);
	/** For a zombie that is leaving the manager. Its callbacks run in the next update. */
	void FailQuestionsOf(ZoptHandle Zombie);
	/** Takes an actor out of every answer. */
	void Forget(const AActor& Actor);
	void Update(float DeltaSeconds);
	void PrintStats(FOutputDevice& Output);

	TZombieCoreObject<zopt::QueryCache> Cache;

private:
	struct FQuestion
	{
		TWeakObjectPtr<AActor> Querier;
		TWeakObjectPtr<UEnvQuery> Query;
		EEnvQueryRunMode::Type RunMode = EEnvQueryRunMode::SingleResult;
		TArray<FEnvNamedValue> Parameters;
		FZombieQueryFinished OnFinished;
		/** Its asker is null if it goes without the cache. */
		ZoptQuestion Core{};
		/** Set while the cache holds it as running or waiting. */
		ZoptTicket Ticket = 0;
		int32 EngineId = INDEX_NONE;
	};

	ZoptQuestion Describe(ZoptHandle Asker, const FZombieQueryRequest& Request);
	ZoptReply Ask(const FQuestion& Question);
	/** Returns the result, unless it is still to come. */
	TOptional<FZombieQueryResult> Follow(int64 Id, ZoptReply Reply);
	bool Run(int64 Id, FQuestion& Question);
	void OnEngineFinished(int64 Id, const FEnvQueryResult& Result);
	/** Lets go of the ticket and of the engine's query. */
	void Withdraw(FQuestion& Question);
	void Finish(int64 Id, const FZombieQueryResult& Result);
	void ReleaseWaiters();

	FZombieWorld& World;
	FZombieQueryNames Names;
	TMap<int64, FQuestion> Questions;
	TMap<ZoptTicket, int64> IdsByTicket;
	TArray<int64> Failed;
	int64 LastId = 0;
};
