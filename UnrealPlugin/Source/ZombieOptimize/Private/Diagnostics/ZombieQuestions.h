#pragma once

#include "Bridge/ZombieBridge.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieScheduler;
class FZombieNetConnections;
class UNetConnection;

/** Asks the core why an actor is or is not sent to a connection, and logs its answers. It takes one question a frame. */
class FZombieQuestions
{
public:
	/** Answers for an actor that the core does not have. It may be null if only records are asked about. */
	using FExplainOthers = FString (*)(AActor&, UNetConnection&);

	FZombieQuestions(FZombieScheduler& InScheduler, FZombieNetConnections& InConnections, FExplainOthers InExplainOthers);

	void Add(AActor& Actor, UNetConnection& Connection);
	void Add(ZoptHandle Record, const FString& Name, UNetConnection& Connection);
	/** Call it before the core's frame begins, once new actors have been placed. */
	void BeginFrame();

private:
	struct FQuestion
	{
		TWeakObjectPtr<AActor> Actor;
		TWeakObjectPtr<UNetConnection> Connection;
		/** Both may be gone by the time of the answer. */
		FString Heading;
		FName LevelName;
		/** In place of an actor. */
		ZoptHandle Record = ZoptHandle_NULL;
	};

	/** Returns whether the core took it. Otherwise it has been answered. */
	bool Ask(FQuestion& Question);
	FString TakeAnswer(const FQuestion& Question);

	FZombieScheduler& Scheduler;
	FZombieNetConnections& Connections;
	FExplainOthers ExplainOthers;
	TArray<FQuestion> Waiting;
	TOptional<FQuestion> Asked;
};
