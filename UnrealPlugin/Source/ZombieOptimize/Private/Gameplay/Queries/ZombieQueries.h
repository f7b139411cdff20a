#pragma once

#include "Gameplay/Queries/ZombieQueryNames.h"
#include "Queries/ZombieQueryCache.h"

class FZombieAttackables;
class FZombieHandles;
class FZombieHorde;
class FZombieSupervisor;
class UWorld;

/** Puts a server world's questions to the core's cache, and runs in the engine those that it is told to. */
class FZombieQueries
{
public:
	FZombieQueries(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& InHandles, FZombieHorde& InHorde,
		const FZombieAttackables& InAttackables);

	/** Returns 0 and writes the result if there is one at once. Otherwise it calls back later, never from inside this call. */
	int64 Start(AActor* Querier, const FZombieQueryRequest& Request, const FZombieQueryFinished& OnFinished, FZombieQueryResult& OutResult);
	void Cancel(int64 Id);
	/** For a zombie that is leaving the manager. Its callbacks run in the next update. */
	void FailQuestionsOf(ZoptHandle Zombie);
	/** Takes an actor out of every answer. */
	void Forget(const AActor& Actor);
	void Update(float DeltaSeconds);
	void PrintStats(FOutputDevice& Output);
	void ResetStats();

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
		/** Whether the engine was asked for all matching items, for the core to select from. */
		bool bCoreSelectsItems = false;
	};

	/** The processor time that the engine spent on one template's queries. */
	struct FExecutionTime
	{
		double TotalSeconds = 0.0;
		int64 Queries = 0;
	};

	ZoptQuestion Describe(ZoptHandle Asker, const FZombieQueryRequest& Request);
	ZoptReply Ask(const FQuestion& Question);
	/** Returns the result, unless it is still to come. */
	TOptional<FZombieQueryResult> Follow(int64 Id, ZoptReply Reply);
	bool Run(int64 Id, FQuestion& Question);
	void OnEngineFinished(int64 Id, const FEnvQueryInstance& Result);
	/** Returns the indices of the items to hand out, the querier's own first. */
	TArray<int32> SelectItems(const FQuestion& Question, const FEnvQueryResult& Result);
	/** Tells the core where each of a range of actors' handles is. */
	template <typename RangeType>
	void ReportActors(const RangeType& Actors);
	/** Moves a question out of the open ones, and withdraws it. Returns whether it was open. */
	bool Close(int64 Id, FQuestion& OutQuestion);
	/** Lets go of the ticket and of the engine's query. */
	void Withdraw(FQuestion& Question);
	void Finish(int64 Id, const FZombieQueryResult& Result);
	void ReleaseWaiters();

	UWorld& World;
	FZombieHandles& Handles;
	FZombieHorde& Horde;
	const FZombieAttackables& Attackables;
	FZombieQueryNames Names;
	TMap<int64, FQuestion> Questions;
	TMap<ZoptTicket, int64> IdsByTicket;
	TMap<ZoptHandle, TArray<int64, TInlineAllocator<2>>> IdsByAsker;
	TArray<int64> Failed;
	TMap<uint64, FExecutionTime> ExecutionTimesByTemplate;
	/** Kept for its memory. */
	TArray<ZoptActorReport> Reports;
	int64 LastId = 0;
};
