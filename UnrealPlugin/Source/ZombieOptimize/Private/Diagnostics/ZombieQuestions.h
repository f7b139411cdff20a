#pragma once

#include "Core/ZombieBridge.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class FZombieCoreGraph;
class FZombieNetConnections;
class UNetConnection;

/** Asks the core why an actor is or is not sent to a connection, and logs its answers. It takes one question a frame. */
class FZombieQuestions
{
public:
	FZombieQuestions(FZombieCoreGraph& InCore, FZombieNetConnections& InConnections);

	void Add(AActor& Actor, UNetConnection& Connection);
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
	};

	/** Returns whether the core took it. Otherwise it has been answered. */
	bool Ask(FQuestion& Question);
	FString TakeAnswer(const FQuestion& Question);

	FZombieCoreGraph& Core;
	FZombieNetConnections& Connections;
	TArray<FQuestion> Waiting;
	TOptional<FQuestion> Asked;
};
