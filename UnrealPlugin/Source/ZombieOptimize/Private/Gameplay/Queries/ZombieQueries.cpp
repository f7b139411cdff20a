#include "Gameplay/Queries/ZombieQueries.h"

#include "AISystem.h"
#include "Bridge/ZombieConversions.h"
#include "Engine/World.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "GameFramework/Pawn.h"
#include "Gameplay/Targeting/ZombieAttackables.h"
#include "Horde/ZombieHorde.h"
#include "World/ZombieHandles.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieSupervisor.h"

static_assert(ZoptSelection_BEST == EEnvQueryRunMode::SingleResult && ZoptSelection_ALL_MATCHING == EEnvQueryRunMode::AllMatching &&
	ZoptSelection_RANDOM_BEST_5_PERCENT == EEnvQueryRunMode::RandomBest5Pct &&
	ZoptSelection_RANDOM_BEST_25_PERCENT == EEnvQueryRunMode::RandomBest25Pct);

FZombieQueries::FZombieQueries(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& InHandles, FZombieHorde& InHorde,
	const FZombieAttackables& InAttackables)
	: World(InWorld)
	, Handles(InHandles)
	, Horde(InHorde)
	, Attackables(InAttackables)
	, Names(InHandles)
{
	if (Horde.Manager.IsWorking())
	{
		Cache.Create([&](ZoptStatus& Status) { return zopt::new_query_cache(Horde.Manager.Get(), Supervisor.GetSettings(), Status); });
	}
	Supervisor.Add(Cache, TEXT("The query cache failed, so every zombie runs its own queries"));
}

template <typename RangeType>
void FZombieQueries::ReportActors(const RangeType& Actors)
{
	Reports.Reset();
	for (const ZoptHandle Handle : Actors)
	{
		if (const AActor* Actor = Handles.Resolve(Handle))
		{
			// Mobility would not tell: what players build is often Movable.
			const FVector Location = Actor->GetActorLocation();
			Reports.Add({Handle, {Location.X, Location.Y, Location.Z}, Actor->IsA<APawn>() ? 1u : 0u});
		}
	}
	if (!Reports.IsEmpty())
	{
		Cache.Call(&zopt::QueryCache::report_actors, ZombieBridge::In(Reports));
	}
}

int64 FZombieQueries::Start(
	AActor* Querier, const FZombieQueryRequest& Request, const FZombieQueryFinished& OnFinished, FZombieQueryResult& OutResult)
{
	if (!IsValid(Querier) || !Request.Query || Querier->IsNetMode(NM_Client))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("A cached query needs a server, a querier (%s) and a template (%s)."),
			*GetNameSafe(Querier), *GetNameSafe(Request.Query));
		return 0;
	}
	const int64 Id = ++LastId;
	FQuestion& Question = Questions.Add(Id);
	Question.Querier = Querier;
	Question.Query = Request.Query.Get();
	Question.RunMode = Request.RunMode;
	Question.Parameters = Request.Parameters;
	Question.OnFinished = OnFinished;
	Question.Core = Describe(Horde.FindManaged(Querier), Request);
	if (Question.Core.asker != ZoptHandle_NULL)
	{
		IdsByAsker.FindOrAdd(Question.Core.asker).Add(Id);
		const ZoptHandle Targets[] = {Question.Core.main_target, Question.Core.alternate_target};
		ReportActors(Targets);
	}
	const TOptional<FZombieQueryResult> Result = Follow(Id, Ask(Question));
	if (!Result.IsSet())
	{
		return Id;
	}
	OutResult = Result.GetValue();
	Cancel(Id);
	return 0;
}

ZoptQuestion FZombieQueries::Describe(ZoptHandle Asker, const FZombieQueryRequest& Request)
{
	const FZombieQuerySharing& Sharing = Request.Sharing;
	ZoptQuestion Question{};
	Question.asker = Asker;
	Question.template_id = Names.NumberTemplate(*Request.Query);
	Question.run_mode = static_cast<uint32>(Request.RunMode.GetValue());
	Question.sharing = (Sharing.bWideRange ? ZoptSharing_WIDE : 0) | (Sharing.bSameMainTarget ? ZoptSharing_SAME_MAIN_TARGET : 0) |
		(Sharing.bSameAlternateTarget ? ZoptSharing_SAME_ALTERNATE_TARGET : 0) |
		(Sharing.bSimilarApproach ? ZoptSharing_SIMILAR_APPROACH : 0);
	Question.main_target = Names.HoldActor(Request.MainTarget);
	Question.alternate_target = Names.HoldActor(Request.AlternateTarget);
	if (IsValid(Request.MainTarget))
	{
		ZombieBridge::Write(Request.MainTarget->GetActorLocation(), Question.target_position_cm);
	}
	return Question;
}

ZoptReply FZombieQueries::Ask(const FQuestion& Question)
{
	TArray<ZoptQueryParameter, TInlineAllocator<8>> Parameters;
	for (const FEnvNamedValue& Parameter : Question.Parameters)
	{
		Parameters.Add({Names.NumberParameter(Parameter.ParamName), Parameter.Value});
	}
	// Without the cache, this says to run and has no ticket.
	ZoptReply Reply{};
	Reply.verdict = ZoptVerdict_RUN;
	if (Question.Core.asker != ZoptHandle_NULL)
	{
		Cache.Call(&zopt::QueryCache::ask, Question.Core, ZombieBridge::In(Parameters), Reply);
	}
	return Reply;
}

TOptional<FZombieQueryResult> FZombieQueries::Follow(int64 Id, ZoptReply Reply)
{
	FQuestion& Question = Questions.FindChecked(Id);
	IdsByTicket.Remove(Question.Ticket);
	Question.Ticket = 0;
	while (Reply.verdict == ZoptVerdict_REUSE)
	{
		FZombieQueryResult Result;
		Result.bSucceeded = true;
		Result.bWasReused = true;
		Result.Actor = Handles.Resolve(Reply.item.actor);
		if (Reply.item.actor == ZoptHandle_NULL || Result.Actor)
		{
			Result.Location = Result.Actor ? Result.Actor->GetActorLocation() : ZombieBridge::ToVector(Reply.item.position_cm);
			return Result;
		}
		// The actor went in this frame, after the last sweep.
		Cache.Call(&zopt::QueryCache::forget_actor, Reply.item.actor);
		Reply = Ask(Question);
	}
	if (Reply.ticket != 0)
	{
		Question.Ticket = Reply.ticket;
		IdsByTicket.Add(Reply.ticket, Id);
	}
	if (Reply.verdict == ZoptVerdict_WAIT || Run(Id, Question))
	{
		return {};
	}
	return FZombieQueryResult();
}

bool FZombieQueries::Run(int64 Id, FQuestion& Question)
{
	AActor* Querier = Question.Querier.Get();
	if (!Querier || !Question.Query.IsValid())
	{
		return false;
	}
	FEnvQueryRequest Request(Question.Query.Get(), Querier);
	for (const FEnvNamedValue& Parameter : Question.Parameters)
	{
		switch (Parameter.ParamType)
		{
		case EAIParamType::Int:
			Request.SetIntParam(Parameter.ParamName, static_cast<int32>(Parameter.Value));
			break;
		case EAIParamType::Bool:
			Request.SetBoolParam(Parameter.ParamName, Parameter.Value > 0.0f);
			break;
		default:
			Request.SetFloatParam(Parameter.ParamName, Parameter.Value);
		}
	}
	// A Random Best mode would return one item, and send every neighbour there. It tests the same items as All Matching does.
	Question.bCoreSelectsItems = Question.Ticket != 0 && Question.RunMode != EEnvQueryRunMode::SingleResult;
	// The world is found anew, because the engine may call back after it has shut the plugin's part down.
	Question.EngineId = Request.Execute(Question.bCoreSelectsItems ? EEnvQueryRunMode::AllMatching : Question.RunMode,
		FQueryFinishedSignature::CreateWeakLambda(&World,
			[Context = &World, Id](TSharedPtr<FEnvQueryResult> Result)
			{
				if (const TSharedPtr<FZombieQueries> Queries = TZombiePerWorld<FZombieQueries>::Find(Context); Queries && Result.IsValid())
				{
					// The engine's manager always passes the instance that it ran.
					Queries->OnEngineFinished(Id, static_cast<const FEnvQueryInstance&>(*Result));
				}
			}));
	return Question.EngineId != INDEX_NONE;
}

void FZombieQueries::OnEngineFinished(int64 Id, const FEnvQueryInstance& Result)
{
	FQuestion* Question = Questions.Find(Id);
	if (!Question || Question->EngineId == INDEX_NONE)
	{
		return;
	}
	Question->EngineId = INDEX_NONE;

	FZombieQueryResult Own;
	TArray<ZoptAnswerItem> Items;
	for (const int32 Index : SelectItems(*Question, Result))
	{
		AActor* Actor = Result.GetItemAsActor(Index);
		const FVector Location = Result.GetItemAsLocation(Index);
		if (!Own.bSucceeded)
		{
			Own.bSucceeded = true;
			Own.Actor = Actor;
			Own.Location = Location;
		}
		if (Question->Ticket != 0 && (!Actor || Attackables.Contains(Actor)))
		{
			Items.Add({Names.HoldActor(Actor), {Location.X, Location.Y, Location.Z}});
		}
	}
	if (Question->Ticket != 0 && !Result.IsAborted() && Cache.Call(&zopt::QueryCache::finish, Question->Ticket, ZombieBridge::In(Items)))
	{
		IdsByTicket.Remove(Question->Ticket);
		Question->Ticket = 0;
		FExecutionTime& Time = ExecutionTimesByTemplate.FindOrAdd(Question->Core.template_id);
		Time.TotalSeconds += Result.TotalExecutionTime;
		++Time.Queries;
	}
	Finish(Id, Own);
}

TArray<int32> FZombieQueries::SelectItems(const FQuestion& Question, const FEnvQueryResult& Result)
{
	// Only All Matching trims its result in every build. In other modes, the engine's debugger keeps rejected items behind the first.
	const int32 AcceptedCount = Result.IsSuccessful() ? (Question.bCoreSelectsItems ? Result.Items.Num() : 1) : 0;
	TArray<int32> Candidates;
	TArray<float> Scores;
	for (int32 Index = 0; Index < FMath::Min(AcceptedCount, Result.Items.Num()); ++Index)
	{
		// An actor that was destroyed meanwhile has the engine's invalid location.
		if (Result.Items[Index].IsValid() && Result.GetItemAsLocation(Index).GetAbsMax() < UE_BIG_NUMBER)
		{
			Candidates.Add(Index);
			Scores.Add(Result.GetItemScore(Index));
		}
	}
	if (Candidates.Num() <= 1)
	{
		return Candidates;
	}
	TArray<uint32> Positions;
	Positions.SetNumZeroed(Candidates.Num());
	size_t Count = 0;
	if (!Cache.Call(&zopt::QueryCache::select_items, static_cast<ZoptSelection>(Question.RunMode), ZombieBridge::In(Scores),
			static_cast<uint64_t>(UAISystem::GetRandomStream().GetUnsignedInt()), ZombieBridge::Out(Positions), Count))
	{
		return {Candidates[0]};
	}
	TArray<int32> Selected;
	for (const uint32 Position : MakeArrayView(Positions.GetData(), static_cast<int32>(Count)))
	{
		Selected.Add(Candidates[static_cast<int32>(Position)]);
	}
	return Selected;
}

void FZombieQueries::Withdraw(FQuestion& Question)
{
	if (Question.Ticket != 0)
	{
		Cache.Call(&zopt::QueryCache::cancel, Question.Ticket);
		IdsByTicket.Remove(Question.Ticket);
		Question.Ticket = 0;
	}
	// Cleared first, because the engine calls back from inside the abort.
	const int32 EngineId = Question.EngineId;
	Question.EngineId = INDEX_NONE;
	const AActor* Querier = EngineId != INDEX_NONE ? Question.Querier.Get(true) : nullptr;
	if (UEnvQueryManager* Engine = Querier && Querier->GetWorld() ? UEnvQueryManager::GetCurrent(Querier->GetWorld()) : nullptr)
	{
		Engine->AbortQuery(EngineId);
	}
}

bool FZombieQueries::Close(int64 Id, FQuestion& OutQuestion)
{
	if (!Questions.RemoveAndCopyValue(Id, OutQuestion))
	{
		return false;
	}
	if (auto* Ids = IdsByAsker.Find(OutQuestion.Core.asker))
	{
		Ids->Remove(Id);
	}
	Withdraw(OutQuestion);
	return true;
}

void FZombieQueries::Cancel(int64 Id)
{
	FQuestion Question;
	Close(Id, Question);
}

void FZombieQueries::Finish(int64 Id, const FZombieQueryResult& Result)
{
	FQuestion Question;
	if (Close(Id, Question))
	{
		Question.OnFinished.ExecuteIfBound(Result);
	}
}

void FZombieQueries::FailQuestionsOf(ZoptHandle Zombie)
{
	TArray<int64, TInlineAllocator<2>> Ids;
	// A failed manager drops the living too. They go on without the cache.
	if (IdsByAsker.RemoveAndCopyValue(Zombie, Ids) && Horde.Manager.IsWorking())
	{
		for (const int64 Id : Ids)
		{
			Withdraw(Questions.FindChecked(Id));
			Failed.Add(Id);
		}
	}
}

void FZombieQueries::Forget(const AActor& Actor)
{
	if (const ZoptHandle Handle = Names.DropActor(Actor); Handle != ZoptHandle_NULL)
	{
		Cache.Call(&zopt::QueryCache::forget_actor, Handle);
	}
}

void FZombieQueries::Update(float DeltaSeconds)
{
	if (LastId == 0)
	{
		return;
	}
	Names.DropDestroyedActors([this](ZoptHandle Actor) { Cache.Call(&zopt::QueryCache::forget_actor, Actor); });
	ReportActors(Names.GetHeldActors());
	Cache.Call(&zopt::QueryCache::update, static_cast<double>(DeltaSeconds));
	const TArray<int64> Ended = MoveTemp(Failed);
	for (const int64 Id : Ended)
	{
		Finish(Id, FZombieQueryResult());
	}
	ReleaseWaiters();
}

void FZombieQueries::ReleaseWaiters()
{
	const auto Release = [this](int64 Id, const ZoptReply& Reply)
	{
		const TOptional<FZombieQueryResult> Result = Questions.Contains(Id) ? Follow(Id, Reply) : TOptional<FZombieQueryResult>();
		if (Result.IsSet())
		{
			Finish(Id, Result.GetValue());
		}
	};
	ZombieBridge::TakeAll(
		Cache, &zopt::QueryCache::take_replies, [&](const ZoptReply& Reply) { Release(IdsByTicket.FindRef(Reply.ticket), Reply); });
	if (Cache.IsWorking())
	{
		return;
	}
	// No reply will come, so each runs its own query.
	TArray<int64> Ids;
	IdsByTicket.GenerateValueArray(Ids);
	for (const int64 Id : Ids)
	{
		if (const FQuestion* Question = Questions.Find(Id); Question && Question->Ticket != 0 && Question->EngineId == INDEX_NONE)
		{
			Release(Id, Ask(*Question));
		}
	}
}

void FZombieQueries::PrintStats(FOutputDevice& Output)
{
	TArray<ZoptQueryStats> Templates;
	Templates.SetNumZeroed(Names.GetTemplateNames().Num());
	size_t Count = 0;
	Cache.Call(&zopt::QueryCache::query_stats, ZombieBridge::Out(Templates), Count);
	if (Count == 0)
	{
		Output.Log(Cache.IsWorking() ? TEXT("No zombie has asked the query cache yet.") : TEXT("The query cache has failed."));
	}
	for (const ZoptQueryStats& Stats : MakeArrayView(Templates.GetData(), static_cast<int32>(Count)))
	{
		const FExecutionTime Time = ExecutionTimesByTemplate.FindRef(Stats.template_id);
		const double MeanSeconds = Time.Queries > 0 ? Time.TotalSeconds / static_cast<double>(Time.Queries) : 0.0;
		Output.Logf(TEXT("%s: %llu hits, %llu misses, %llu waited, mean query %.3f ms, answered after %.1f ms"),
			*Names.GetTemplateNames()[static_cast<int32>(Stats.template_id)], static_cast<uint64>(Stats.hits),
			static_cast<uint64>(Stats.misses), static_cast<uint64>(Stats.waits), MeanSeconds * 1000.0, Stats.mean_query_s * 1000.0);
	}
}

void FZombieQueries::ResetStats()
{
	Cache.Call(&zopt::QueryCache::reset_query_stats);
	ExecutionTimesByTemplate.Reset();
}
