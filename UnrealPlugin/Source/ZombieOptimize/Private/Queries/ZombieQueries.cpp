#include "Queries/ZombieQueries.h"

#include "Engine/World.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "Gameplay/ZombieFollowedObject.h"
#include "ZombieOptimizeSettings.h"

FZombieQueries::FZombieQueries(FZombieWorld& InWorld)
	: World(InWorld)
	, Names(InWorld.Handles)
{
	if (World.Horde.Manager.IsWorking())
	{
		Cache.Create([this](ZoptStatus& Status) { return zopt::new_query_cache(World.Horde.Manager.Get(), World.GetSettings(), Status); });
	}
	FollowZombieWorld(World, Cache, TEXT("The query cache failed, so every zombie runs its own queries"));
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
	Question.Core = Describe(World.Gameplay.FindActiveZombie(Querier), Request);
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
		Result.Actor = World.Handles.Resolve(Reply.item.actor);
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
	// The world is found anew, because the engine may call back after it has shut the plugin's part down.
	Question.EngineId = Request.Execute(Question.RunMode,
		FQueryFinishedSignature::CreateWeakLambda(&World.GetWorld(),
			[Context = &World.GetWorld(), Id](TSharedPtr<FEnvQueryResult> Result)
			{
				if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(Context); ZombieWorld && Result.IsValid())
				{
					ZombieWorld->Gameplay.Queries.OnEngineFinished(Id, *Result);
				}
			}));
	return Question.EngineId != INDEX_NONE;
}

void FZombieQueries::OnEngineFinished(int64 Id, const FEnvQueryResult& Result)
{
	FQuestion* Question = Questions.Find(Id);
	if (!Question || Question->EngineId == INDEX_NONE)
	{
		return;
	}
	Question->EngineId = INDEX_NONE;

	const int32 MostItems = FMath::Max(GetDefault<UZombieOptimizeSettings>()->CacheMaxItems, 1);
	FZombieQueryResult Own;
	TArray<ZoptAnswerItem> Items;
	for (int32 Index = 0; Result.IsSuccessful() && Index < Result.Items.Num() && Items.Num() < MostItems; ++Index)
	{
		AActor* Actor = Result.GetItemAsActor(Index);
		const FVector Location = Result.GetItemAsLocation(Index);
		// An actor that was destroyed meanwhile has the engine's invalid location.
		if (Location.GetAbsMax() >= UE_BIG_NUMBER)
		{
			continue;
		}
		if (!Own.bSucceeded)
		{
			Own.bSucceeded = true;
			Own.Actor = Actor;
			Own.Location = Location;
		}
		if (Question->Ticket != 0 && (!Actor || World.Gameplay.IsAttackable(Actor)))
		{
			Items.Add({Names.HoldActor(Actor), {Location.X, Location.Y, Location.Z}});
		}
	}
	if (Question->Ticket != 0 && !Result.IsAborted() && Cache.Call(&zopt::QueryCache::finish, Question->Ticket, ZombieBridge::In(Items)))
	{
		IdsByTicket.Remove(Question->Ticket);
		Question->Ticket = 0;
	}
	Finish(Id, Own);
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

void FZombieQueries::Cancel(int64 Id)
{
	FQuestion Question;
	if (Questions.RemoveAndCopyValue(Id, Question))
	{
		Withdraw(Question);
	}
}

void FZombieQueries::Finish(int64 Id, const FZombieQueryResult& Result)
{
	FQuestion Question;
	if (Questions.RemoveAndCopyValue(Id, Question))
	{
		Withdraw(Question);
		Question.OnFinished.ExecuteIfBound(Result);
	}
}

void FZombieQueries::FailQuestionsOf(ZoptHandle Zombie)
{
	// A failed manager drops the living too. They go on without the cache.
	const bool bHasManagerFailed = !World.Horde.Manager.IsWorking();
	for (TPair<int64, FQuestion>& Entry : Questions)
	{
		if (Entry.Value.Core.asker == Zombie && !bHasManagerFailed)
		{
			Withdraw(Entry.Value);
			Failed.Add(Entry.Key);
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
		Output.Logf(TEXT("%s: %llu hits, %llu misses, %llu waited, mean query %.1f ms"),
			*Names.GetTemplateNames()[static_cast<int32>(Stats.template_id)], static_cast<uint64>(Stats.hits),
			static_cast<uint64>(Stats.misses), static_cast<uint64>(Stats.waits), Stats.mean_query_s * 1000.0);
	}
}
