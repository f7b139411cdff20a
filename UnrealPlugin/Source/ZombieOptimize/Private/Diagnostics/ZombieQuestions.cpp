#include "Diagnostics/ZombieQuestions.h"

#include "Diagnostics/ZombiePlayerNames.h"
#include "Replication/ZombieScheduler.h"

FZombieQuestions::FZombieQuestions(FZombieScheduler& InScheduler, FZombieNetConnections& InConnections, FExplainOthers InExplainOthers)
	: Scheduler(InScheduler)
	, Connections(InConnections)
	, ExplainOthers(InExplainOthers)
{
}

void FZombieQuestions::Add(AActor& Actor, UNetConnection& Connection)
{
	const FString Heading = FString::Printf(TEXT("%s, for %s"), *Actor.GetName(), *ZombiePlayerNames::Describe(Connection));
	Waiting.Add({&Actor, &Connection, Heading, NAME_None});
}

void FZombieQuestions::Add(ZoptHandle Record, const FString& Name, UNetConnection& Connection)
{
	Waiting.Add(
		{nullptr, &Connection, FString::Printf(TEXT("%s, for %s"), *Name, *ZombiePlayerNames::Describe(Connection)), NAME_None, Record});
}

void FZombieQuestions::BeginFrame()
{
	if (Asked.IsSet())
	{
		const FString Answer = TakeAnswer(Asked.GetValue());
		UE_LOG(LogZombieOptimize, Display, TEXT("%s. %s"), *Asked->Heading, *Answer);
		Asked.Reset();
	}
	while (!Asked.IsSet() && !Waiting.IsEmpty())
	{
		FQuestion Question = MoveTemp(Waiting[0]);
		Waiting.RemoveAt(0);
		if (Ask(Question))
		{
			Asked = MoveTemp(Question);
		}
	}
}

bool FZombieQuestions::Ask(FQuestion& Question)
{
	AActor* Actor = Question.Actor.Get();
	FZombieNetConnection* Connection = Connections.FindOrAdd(Question.Connection.Get());
	const ZoptHandle Handle = Actor ? Scheduler.FindHandle(Actor) : Question.Record;
	const bool bIsGone = !Actor && Scheduler.FindRecordName(Handle).IsEmpty();
	if (Connection && !bIsGone && Handle != ZoptHandle_NULL &&
		Scheduler.Graph.Call(&zopt::Graph::ask_why, Scheduler.GetHandle(*Connection), Handle))
	{
		Question.LevelName = Actor ? Scheduler.Resolve(Handle)->Entry->LevelName : FName();
		// The number that a recording gives the frame about to begin.
		ZoptGraphStats Stats{};
		Scheduler.Graph.Call(&zopt::Graph::stats, Stats);
		Question.Heading += FString::Printf(TEXT(", in frame %llu"), static_cast<uint64>(Stats.frames));
		return true;
	}
	const FString Answer = bIsGone				   ? FString(TEXT("Not sent: it has been destroyed."))
		: !Actor || !Question.Connection.IsValid() ? FString(TEXT("Not sent: the connection has closed."))
												   : ExplainOthers(*Actor, *Question.Connection.Get());
	UE_LOG(LogZombieOptimize, Display, TEXT("%s. %s"), *Question.Heading, *Answer);
	return false;
}

FString FZombieQuestions::TakeAnswer(const FQuestion& Question)
{
	constexpr size_t LongestAnswerBytes = 1024;
	uint8 Text[LongestAnswerBytes + 1] = {};
	ZoptAnswer Answer{};
	if (!Scheduler.Graph.Call(&zopt::Graph::take_answer, rust::Slice<uint8>(Text, LongestAnswerBytes), Answer))
	{
		return TEXT("The core failed before it could answer.");
	}
	if (Answer.reason == ZoptReason_UNANSWERED)
	{
		return TEXT("Not sent: the engine skipped this connection, which is closing, has no view target or is still loading the map.");
	}
	const FString Words = UTF8_TO_TCHAR(reinterpret_cast<const char*>(Text));
	// The core knows a level only by its number.
	return Answer.reason == ZoptReason_LEVEL_NOT_LOADED
		? FString::Printf(TEXT("%s The level is %s."), *Words, *Question.LevelName.ToString())
		: Words;
}
