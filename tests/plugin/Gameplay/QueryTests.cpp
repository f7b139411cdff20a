#include "AISystem.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BrainComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "Gameplay/TestWaveZombie.h"
#include "Queries/BTTask_ZombieCachedQuery.h"
#include "ZombieWaveSubsystem.h"

#include <random>
#include <set>

/** A world, and a query that takes 0.25 ms. Its items are 1, 2 and 3 cm above its querier, best first, unless the test gives others. */
struct FQueryScene
{
	explicit FQueryScene(const FString& Settings = "bCacheOnlyInHordes=False")
		: Session((Configure(Settings), FStandInSessionSettings()))
		, Cache(Session.GetWorld()->GetSubsystem<UZombieQueryCache>())
	{
		Request.Query = StandInGameplay::MakeQuery(
			"FindSpot",
			[this](const AActor& Querier, const TMap<FName, float>& Values)
			{
				Parameters = Values;
				const FVector At = Querier.GetActorLocation();
				const TArray<FStandInQueryItem> Spots{
					{At + FVector(0, 0, 1), nullptr, 1}, {At + FVector(0, 0, 2), nullptr, 0.9f}, {At + FVector(0, 0, 3), nullptr, 0.8f}};
				return Failures-- > 0 ? TArray<FStandInQueryItem>() : Items.IsEmpty() ? Spots : Items;
			},
			0.00025);
	}

	ATestWaveZombie* Spawn(double X, double Y = 0) { return Session.Spawn<ATestWaveZombie>({X, Y, 0}); }

	/** Asks as a Blueprint does. */
	int64 Ask(ATestWaveZombie* Zombie)
	{
		FZombieQueryFinishedSignature OnFinished;
		OnFinished.BindDynamic(Zombie, &ATestWaveZombie::NoteAnswer);
		return Cache->K2_RunQuery(Zombie, Request, OnFinished);
	}

	ATestWaveZombie* SpawnHolder(double X, double Y = 0)
	{
		ATestWaveZombie* Holder = Spawn(X, Y);
		Ask(Holder);
		Session.Tick(4);
		return Holder;
	}

	/** Leaves no answer behind. */
	bool Reuses(ATestWaveZombie* Zombie)
	{
		const int64 QueryId = Ask(Zombie);
		Cache->CancelQuery(QueryId);
		return QueryId == 0 && Zombie->Answers.Last().bWasReused;
	}

	int32 CountRuns() const { return StandInGameplay::CountRuns(Request.Query); }

	FStandInSession Session;
	UZombieQueryCache* Cache;
	FZombieQueryRequest Request;
	TArray<FStandInQueryItem> Items;
	TMap<FName, float> Parameters;
	int32 Failures = 0;
};

TEST(AHolderAt300CmIsANarrowMissAndAWideHitAndTheNearestWins)
{
	FQueryScene Scene;
	ATestWaveZombie* Holder = Scene.SpawnHolder(0);
	ATestWaveZombie* Asker = Scene.Spawn(300);
	EXPECT(Holder->Answers.Num() == 1 && Holder->Answers[0].bSucceeded && !Holder->Answers[0].bWasReused);
	EXPECT(!Scene.Reuses(Asker) && !Scene.Reuses(Holder));
	// One that reused an answer holds none.
	EXPECT(Scene.Reuses(Scene.Spawn(299)) && !Scene.Reuses(Asker));

	Scene.Request.Sharing.bWideRange = true;
	Scene.SpawnHolder(0);
	Scene.SpawnHolder(1100);
	EXPECT(Scene.Reuses(Asker) && Asker->Answers.Last().Location.X == 0);
	ATestWaveZombie* Between = Scene.Spawn(600);
	EXPECT(Scene.Reuses(Between) && Between->Answers.Last().Location.X == 1100);
}

TEST(HitsAndMissesEqualThoseOfALinearScanWhileHoldersMoveAndDie)
{
	FQueryScene Scene;
	std::minstd_rand Random(5);
	const auto AnyCm = [&Random] { return static_cast<double>(Random() % 2000) - 1000; };
	TArray<ATestWaveZombie*> Zombies;
	for (int32 Index = 0; Index < 40; ++Index)
	{
		Zombies.Add_GetRef(Scene.Spawn(0))->GetZombieLOD()->SetGiant(Index % 4 == 0);
		Zombies[Index]->SetActorLocation({AnyCm(), AnyCm(), 0});
	}
	// Each holder's index, and where it asked.
	TMap<int32, FVector> Holders;
	int32 Hits = 0;
	constexpr int32 Questions = 80;
	for (int32 Step = 0; Step < Questions; ++Step)
	{
		Zombies[Random() % 40]->SetActorLocation({AnyCm(), AnyCm(), 0});
		if (const int32 Pooled = static_cast<int32>(Random() % 200); Pooled < 40)
		{
			Zombies[Pooled]->GetZombieStatus()->SetDead(true);
			Zombies[Pooled]->GetZombieStatus()->SetDead(false);
			Holders.Remove(Pooled);
		}
		Scene.Session.Tick();

		const int32 Asker = static_cast<int32>(Random() % 40);
		const FVector At = Zombies[Asker]->GetActorLocation();
		double NearestCm = 300;
		TOptional<FVector> Expected;
		for (const auto& [Holder, AskedAt] : Holders)
		{
			const double DistanceCm = FVector::Dist(Zombies[Holder]->GetActorLocation(), At);
			if (Holder != Asker && (Holder % 4 == 0) == (Asker % 4 == 0) && DistanceCm < NearestCm && FVector::Dist(AskedAt, At) < 300)
			{
				NearestCm = DistanceCm;
				Expected = AskedAt;
			}
		}
		REQUIRE((Scene.Ask(Zombies[Asker]) == 0) == Expected.IsSet());
		if (Expected.IsSet())
		{
			EXPECT_EQ(FVector::Dist2D(Zombies[Asker]->Answers.Last().Location, Expected.GetValue()), 0);
			++Hits;
			continue;
		}
		Holders.Add(Asker, At);
		Scene.Session.Tick(3);
	}
	EXPECT_BETWEEN(Hits, 15, Questions - 15);
}

TEST(OnlyTheSameQueryOfALikeZombieIsShared)
{
	FQueryScene Scene;
	Scene.Request.Parameters.Add({"Radius", EAIParamType::Float, 5});
	Scene.SpawnHolder(0);
	ATestWaveZombie* Asker = Scene.Spawn(100);
	const FZombieQueryRequest Same = Scene.Request;
	const auto ReusesThenReset = [&]
	{
		const bool bReuses = Scene.Reuses(Asker);
		Scene.Request = Same;
		Asker->GetZombieLOD()->SetGiant(false);
		Asker->GetZombieLOD()->SetMelee(true);
		return bReuses;
	};
	Scene.Request.Parameters[0].Value = 6;
	EXPECT(!ReusesThenReset());
	Scene.Request.Parameters[0].ParamName = "Height";
	EXPECT(!ReusesThenReset());
	Scene.Request.RunMode = EEnvQueryRunMode::RandomBest5Pct;
	EXPECT(!ReusesThenReset());
	Scene.Request.Query = StandInGameplay::MakeQuery("Other", [](const AActor&, const auto&) { return TArray<FStandInQueryItem>(); });
	EXPECT(!ReusesThenReset());
	Asker->GetZombieLOD()->SetGiant(true);
	EXPECT(!ReusesThenReset());
	Asker->GetZombieLOD()->SetMelee(false);
	EXPECT(!ReusesThenReset());
	EXPECT(ReusesThenReset());
}

TEST(SharingByTargetNeedsTheSameOneAndTwoNullsAreNotTheSame)
{
	for (const bool bIsMain : {true, false})
	{
		FQueryScene Scene;
		(bIsMain ? Scene.Request.Sharing.bSameMainTarget : Scene.Request.Sharing.bSameAlternateTarget) = true;
		TObjectPtr<AActor>& Target = bIsMain ? Scene.Request.MainTarget : Scene.Request.AlternateTarget;
		ATestWaveZombie* Asker = Scene.Spawn(100);
		Scene.SpawnHolder(0);
		EXPECT(!Scene.Reuses(Asker));
		Target = Scene.Session.Spawn<ACharacter>();
		Scene.SpawnHolder(0);
		EXPECT(Scene.Reuses(Asker));
		Target = Scene.Session.Spawn<ACharacter>();
		EXPECT(!Scene.Reuses(Asker));
	}
}

TEST(ASimilarApproachIsFromALikeDirectionAndFartherOut)
{
	FQueryScene Scene;
	Scene.Request.Sharing.bSimilarApproach = true;
	Scene.Request.MainTarget = Scene.Session.Spawn<ACharacter>({5000, 0, 0});
	Scene.SpawnHolder(4800);
	EXPECT(Scene.Reuses(Scene.Spawn(4700, 150)));
	EXPECT(!Scene.Reuses(Scene.Spawn(4700, 200)));
	EXPECT(!Scene.Reuses(Scene.Spawn(4900)));
}

TEST(AnAnswersItemsAreHandedOutInTurn)
{
	FQueryScene Scene;
	Scene.Request.RunMode = EEnvQueryRunMode::AllMatching;
	EXPECT_EQ(Scene.SpawnHolder(0)->Answers[0].Location.Z, 1);
	for (const double Expected : {2, 3, 1})
	{
		ATestWaveZombie* Asker = Scene.Spawn(100);
		REQUIRE(Scene.Reuses(Asker));
		EXPECT_EQ(Asker->Answers[0].Location.Z, Expected);
	}
}

/** Each item's height names it. The two that score best fail a filter. */
static TArray<FStandInQueryItem> MakeGradedItems()
{
	return {{{0, 0, 1}, nullptr, 4}, {{0, 0, 2}, nullptr, 3.9f}, {{0, 0, 3}, nullptr, 3.5f}, {{0, 0, 4}, nullptr, 3.1f},
		{{0, 0, 5}, nullptr, 2.9f}, {{0, 0, 6}, nullptr, 0}, {{0, 0, 7}, nullptr, 9, true}, {{0, 0, 8}, nullptr, 5, true}};
}

TEST(EachRunModeSharesOnlyTheGoodItemsThatTheQueryAcceptedWithOrWithoutDebugData)
{
	const TPair<EEnvQueryRunMode::Type, std::set<double>> Modes[] = {{EEnvQueryRunMode::SingleResult, {1}},
		{EEnvQueryRunMode::RandomBest5Pct, {1, 2}}, {EEnvQueryRunMode::RandomBest25Pct, {1, 2, 3, 4}},
		{EEnvQueryRunMode::AllMatching, {1, 2, 3, 4}}};
	for (const bool bKeepsDebugData : {false, true})
	{
		StandInGameplay::KeepQueryDebugData(bKeepsDebugData);
		for (const auto& [Mode, Expected] : Modes)
		{
			FQueryScene Scene;
			Scene.Items = MakeGradedItems();
			Scene.Request.RunMode = Mode;
			std::multiset<double> Given{Scene.SpawnHolder(0)->Answers[0].Location.Z};
			ATestWaveZombie* Asker = Scene.Spawn(100);
			while (Given.size() < 12)
			{
				REQUIRE(Scene.Reuses(Asker));
				Given.insert(Asker->Answers.Last().Location.Z);
			}
			for (const double Height : Expected)
			{
				EXPECT_EQ(Given.count(Height) * Expected.size(), Given.size());
			}
		}
	}
}

TEST(RandomBestStaysRandomForAQuerierThatSharesWithNobody)
{
	for (const bool bIsZombie : {true, false})
	{
		FQueryScene Scene("bCacheOnlyInHordes=True");
		Scene.Items = MakeGradedItems();
		Scene.Request.RunMode = EEnvQueryRunMode::RandomBest25Pct;
		ATestWaveZombie* Querier = bIsZombie ? Scene.Spawn(0) : Scene.Session.Spawn<ATestSurvivor>();
		std::set<double> Given;
		for (int32 Index = 0; Index < 40; ++Index)
		{
			Scene.Ask(Querier);
			Scene.Session.Tick(4);
			Given.insert(Querier->Answers.Last().Location.Z);
		}
		EXPECT((Given == std::set<double>{1, 2, 3, 4}));
	}
}

TEST(AWinnerThatDiedMeanwhileIsNotReplacedByTheDebuggersLeftovers)
{
	for (const bool bIsDestroyed : {false, true})
	{
		FQueryScene Scene;
		ATestSurvivor* Winner = Scene.Session.Spawn<ATestSurvivor>({900, 0, 0});
		Scene.Items = {{.Actor = Winner}, {.Actor = Scene.Session.Spawn<ACharacter>(), .bIsRejected = true}};
		ATestWaveZombie* Holder = Scene.Spawn(0);
		Scene.Ask(Holder);
		Winner->GetZombieStatus()->SetDead(true);
		if (bIsDestroyed)
		{
			Winner->Destroy();
		}
		Scene.Session.Tick(4);
		EXPECT(Holder->Answers[0].bSucceeded == !bIsDestroyed && !Scene.Reuses(Scene.Spawn(100)));
	}
}

TEST(AnAnswerDoesNotTravelWithItsHolder)
{
	FQueryScene Scene;
	Scene.SpawnHolder(0)->SetActorLocation({7500, 0, 0});
	Scene.Session.Tick();
	EXPECT(!Scene.Reuses(Scene.Spawn(7600)) && !Scene.Reuses(Scene.Spawn(100)));
}

TEST(AnAnswerIsNotReusedOnceEitherTargetHasMovedByTheRange)
{
	for (const bool bIsMain : {true, false})
	{
		for (const bool bAskerHasTheTarget : {true, false})
		{
			FQueryScene Scene;
			AActor* Prey = Scene.Session.Spawn<ACharacter>({900, 0, 0});
			TObjectPtr<AActor>& Target = bIsMain ? Scene.Request.MainTarget : Scene.Request.AlternateTarget;
			Target = Prey;
			Scene.SpawnHolder(0);
			Target = bAskerHasTheTarget ? Prey : nullptr;
			ATestWaveZombie* Asker = Scene.Spawn(100);
			for (const double MovedCm : {299, 301})
			{
				Prey->SetActorLocation({900 + MovedCm, 0, 0});
				Scene.Session.Tick();
				EXPECT_EQ(Scene.Reuses(Asker), MovedCm < 300);
			}
		}
	}
}

TEST(AnAnswerThatNamesAPawnLastsTwoSecondsAndABuildingUntilItMoves)
{
	FQueryScene Scene;
	ATestWaveZombie* Asker = Scene.Spawn(100);
	Scene.Items = {{.Actor = Scene.Session.Spawn<ACharacter>({900, 0, 0})}};
	Scene.SpawnHolder(0);
	Scene.Session.Tick(18, 0.1f);
	EXPECT(Scene.Reuses(Asker));
	Scene.Session.Tick(3, 0.1f);
	EXPECT(!Scene.Reuses(Asker));

	// What players build is often Movable, though it never moves.
	AActor* Building = Scene.Session.Spawn<AActor>();
	Building->SetRootComponent(AddComponent<USceneComponent>(Building));
	Scene.Items = {{.Actor = Building}};
	Scene.SpawnHolder(0);
	Scene.Session.Tick(1500, 0.4f);
	EXPECT(Scene.Reuses(Asker) && Asker->Answers.Last().Actor == Building);
	Building->SetActorLocation({50, 0, 0});
	Scene.Session.Tick();
	EXPECT(!Scene.Reuses(Asker));
}

TEST(ALocationLasts30SecondsAndAnActorNoLongerThanItIsAttackable)
{
	FQueryScene Scene;
	ATestWaveZombie* Asker = Scene.Spawn(100);
	Scene.SpawnHolder(0);
	Scene.Session.Tick(298, 0.1f);
	EXPECT(Scene.Reuses(Asker));
	Scene.Session.Tick(3, 0.1f);
	EXPECT(!Scene.Reuses(Asker));

	UZombieWaveSubsystem* Waves = Scene.Session.GetWorld()->GetSubsystem<UZombieWaveSubsystem>();
	const TFunction<void(ATestSurvivor*)> Ends[] = {[](ATestSurvivor* Prey) { Prey->Destroy(); }, [](ATestSurvivor* Prey)
		{ Prey->GetZombieStatus()->SetDead(true); }, [=](ATestSurvivor* Prey) { Waves->SetAttackable(Prey, false); }};
	for (const auto& End : Ends)
	{
		ATestSurvivor* Prey = Scene.Session.Spawn<ATestSurvivor>({900, 0, 0});
		Scene.Items = {{.Actor = Prey}};
		Scene.SpawnHolder(0);
		Prey->SetActorLocation({950, 0, 0});
		EXPECT(Scene.Reuses(Asker) && Asker->Answers.Last().Actor == Prey && Asker->Answers.Last().Location.X == 950);
		End(Prey);
		EXPECT(!Scene.Reuses(Asker));
	}
}

TEST(AnAnswerGoesWithItsHolderOrItsArea)
{
	FQueryScene Scene;
	ATestWaveZombie* Asker = Scene.Spawn(100);
	Scene.SpawnHolder(0)->GetZombieStatus()->SetDead(true);
	EXPECT(!Scene.Reuses(Asker));
	Scene.SpawnHolder(0);
	Scene.Cache->ClearArea({1000, 0, 0}, 500);
	EXPECT(Scene.Reuses(Asker));
	Scene.Cache->ClearArea({400, 0, 0}, 500);
	EXPECT(!Scene.Reuses(Asker));
	Scene.Session.Tick();
	EXPECT_EQ(Scene.Cache->CountEntries(), 0);
}

TEST(NinetyNineZombiesNeverReuseAndAHundredDoUnlessTheCacheIsOff)
{
	for (const bool bIsOn : {true, false})
	{
		FQueryScene Scene(bIsOn ? "bCacheEnabled=True" : "bCacheEnabled=False");
		for (int32 Index = 0; Index < 97; ++Index)
		{
			Scene.Spawn(9000);
		}
		Scene.SpawnHolder(0);
		ATestWaveZombie* Asker = Scene.Spawn(100);
		EXPECT(!Scene.Reuses(Asker));
		Scene.Spawn(9000);
		Scene.SpawnHolder(0);
		EXPECT_EQ(Scene.Reuses(Asker), bIsOn);
	}
}

TEST(AWaveThatAsksAtOnceRunsOneQueryAndAWaiterTakesOverFromALostLeader)
{
	enum class EFate
	{
		Finishes,
		Fails,
		IsCancelled,
		Dies,
		IsDestroyed
	};
	for (const EFate Fate : {EFate::Finishes, EFate::Fails, EFate::IsCancelled, EFate::Dies, EFate::IsDestroyed})
	{
		FQueryScene Scene;
		Scene.Failures = Fate == EFate::Fails;
		ATestWaveZombie* Leader = Scene.Spawn(0);
		const int64 LeadersQuery = Scene.Ask(Leader);
		TArray<ATestWaveZombie*> Waiters;
		for (int32 Index = 0; Index < 5; ++Index)
		{
			EXPECT(Scene.Ask(Waiters.Add_GetRef(Scene.Spawn(10 + Index))) != 0);
		}
		Scene.Session.Tick();
		if (Fate == EFate::IsCancelled)
		{
			Scene.Cache->CancelQuery(LeadersQuery);
		}
		Leader->GetZombieStatus()->SetDead(Fate == EFate::Dies);
		if (Fate == EFate::IsDestroyed)
		{
			Leader->Destroy();
		}
		EXPECT_EQ(StandInGameplay::CountRunningQueries(Scene.Session.GetWorld()), Fate <= EFate::Fails);
		Scene.Session.Tick(6);
		EXPECT_EQ(Scene.CountRuns(), Fate == EFate::Finishes ? 1 : 2);
		EXPECT_EQ(Leader->Answers.Num(), Fate != EFate::IsCancelled && Fate != EFate::IsDestroyed);
		EXPECT(Leader->Answers.IsEmpty() || Leader->Answers[0].bSucceeded == (Fate == EFate::Finishes));
		for (const ATestWaveZombie* Waiter : Waiters)
		{
			EXPECT(Waiter->Answers.Num() == 1 && Waiter->Answers[0].bSucceeded);
		}
	}
}

TEST(AQuerierThatIsNoZombieRunsItsOwnQueryAndABadRequestFailsAtOnce)
{
	FQueryScene Scene;
	ATestWaveZombie* Holder = Scene.SpawnHolder(0);
	ATestWaveZombie* Survivor = Scene.Session.Spawn<ATestSurvivor>({100, 0, 0});
	Scene.Ask(Survivor);
	Scene.Session.Tick(4);
	EXPECT(Survivor->Answers.Num() == 1 && Survivor->Answers[0].Location.X == 100);
	Scene.Request.Query = nullptr;
	EXPECT(Scene.Ask(Holder) == 0 && !Holder->Answers.Last().bSucceeded);
	EXPECT_LOGGED("a template (None)", 1);
}

TEST(AShippingBuildHasNoQueryStatsCommand)
{
	FQueryScene Scene;
	EXPECT_EQ(Scene.Session.Exec(TEXT("ZombieOptimize.QueryStats")), !UE_BUILD_SHIPPING);
}

#if !UE_BUILD_SHIPPING
TEST(TheConsolePrintsEachQuerysHitsMissesAndMeanTime)
{
	FQueryScene Scene;
	Scene.SpawnHolder(0);
	Scene.Reuses(Scene.Spawn(100));
	Scene.Reuses(Scene.Spawn(200));
	Scene.Session.Exec(TEXT("ZombieOptimize.QueryStats reset"));
	Scene.Session.Exec(TEXT("ZombieOptimize.QueryStats"));
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("FindSpot: 2 hits, 1 misses, 0 waited, mean query 0.250 ms, answered after 66.7 ms")), 1);
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("No zombie has asked")), 1);
}
#endif

TEST(OneTaskObjectServesManyTreesByTheirOwnBlackboards)
{
	FQueryScene Scene;
	auto* Task = NewObject<UBTTask_ZombieCachedQuery>();
	StandInGameplay::SelectKey(Task, "Spot");
	Task->EQSRequest.bUseBBKeyForQueryTemplate = true;
	Task->EQSRequest.EQSQueryBlackboardKey.SelectedKeyName = "Template";
	for (const auto& [Key, Type] :
		{TPair<FName, EAIParamType>{"Radius", EAIParamType::Float}, {"Count", EAIParamType::Int}, {"bFlank", EAIParamType::Bool}})
	{
		FAIDynamicParam& Parameter = Task->EQSRequest.QueryConfig.AddDefaulted_GetRef();
		Parameter.ParamName = Parameter.BBKey.SelectedKeyName = Key;
		Parameter.ParamType = Type;
	}
	Task->Sharing.bSameMainTarget = true;
	Task->MainTargetKey.SelectedKeyName = "Other";
	UBehaviorTree* Tree = StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task});
	AActor* Prey = Scene.Session.Spawn<ACharacter>();
	const auto Start = [&](double X, float Radius)
	{
		AAIController* Controller = Scene.Spawn(X)->GetAI();
		Controller->RunBehaviorTree(Tree);
		UBlackboardComponent* Blackboard = Controller->GetBlackboardComponent();
		Blackboard->SetValueAsObject("Template", Scene.Request.Query);
		Blackboard->SetValueAsObject("Other", Prey);
		Blackboard->SetValueAsFloat("Radius", Radius);
		Blackboard->SetValueAsInt("Count", 3);
		Blackboard->SetValueAsBool("bFlank", true);
		return Controller;
	};
	const auto EndedAt = [](const AAIController* Controller, double X)
	{
		return StandInGameplay::GetTreeResult(Controller) == EBTNodeResult::Succeeded &&
			Controller->GetBlackboardComponent()->GetValueAsVector("Spot").X == X;
	};
	const AAIController* Aborted = Start(10, 5);
	const AAIController* Heir = Start(20, 5);
	const AAIController* Waiter = Start(30, 5);
	const AAIController* Unlike = Start(40, 6);
	Scene.Session.Tick();
	Aborted->GetBrainComponent()->StopLogic("Stunned");
	Scene.Session.Tick(6);
	EXPECT(EndedAt(Heir, 20) && EndedAt(Waiter, 20) && EndedAt(Unlike, 40));
	EXPECT(!Aborted->GetBlackboardComponent()->IsVectorValueSet("Spot"));
	EXPECT(Scene.Parameters["Radius"] == 5 && __builtin_bit_cast(int32, Scene.Parameters["Count"]) == 3 && Scene.Parameters["bFlank"] > 0);

	const AAIController* Latecomer = Start(50, 5);
	Scene.Session.Tick();
	EXPECT(EndedAt(Latecomer, 20));
	EXPECT_EQ(Scene.CountRuns(), 3);
}

TEST(TheTaskClearsItsKeyOnFailureAsTheProjectsAISettingsSay)
{
	for (const bool bClears : {false, true})
	{
		GetMutableDefault<UAISystem>()->bClearBBEntryOnBTEQSFail = bClears;
		EXPECT_EQ(NewObject<UBTTask_ZombieCachedQuery>()->bUpdateBBOnFail, bClears);
	}
}

TEST(TheTaskKeepsItsKeyWhenItHasNoTemplateOrTheItemDoesNotFit)
{
	for (const bool bHasTemplate : {false, true})
	{
		FQueryScene Scene;
		auto* Task = NewObject<UBTTask_ZombieCachedQuery>();
		StandInGameplay::SelectKey(Task, "Other");
		Task->EQSRequest.QueryTemplate = bHasTemplate ? Scene.Request.Query.Get() : nullptr;
		Task->bUpdateBBOnFail = true;
		AAIController* Controller = Scene.Spawn(0)->GetAI();
		Controller->RunBehaviorTree(StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task}));
		Controller->GetBlackboardComponent()->SetValueAsObject("Other", Controller);
		Scene.Session.Tick(5);
		EXPECT_EQ(StandInGameplay::GetTreeResult(Controller), EBTNodeResult::Failed);
		EXPECT(Controller->GetBlackboardComponent()->GetValueAsObject("Other") == Controller);
	}
}

TEST(AParameterThatAllowsNoBlackboardKeyKeepsItsOwnValue)
{
	FQueryScene Scene;
	auto* Task = NewObject<UBTTask_ZombieCachedQuery>();
	StandInGameplay::SelectKey(Task, "Spot");
	Task->EQSRequest.QueryTemplate = Scene.Request.Query;
	FAIDynamicParam& Parameter = Task->EQSRequest.QueryConfig.AddDefaulted_GetRef();
	Parameter.ParamName = Parameter.BBKey.SelectedKeyName = "Radius";
	Parameter.bAllowBBKey = false;
	Parameter.Value = 7;
	Scene.Spawn(0)->GetAI()->RunBehaviorTree(StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task}));
	Scene.Session.Tick(5);
	EXPECT_EQ(Scene.Parameters["Radius"], 7);
}

TEST(TheTaskWritesAnActorAndByDefaultClearsItsKeyOnFailure)
{
	FQueryScene Scene;
	auto* Task = NewObject<UBTTask_ZombieCachedQuery>();
	StandInGameplay::SelectKey(Task, "Other");
	Task->EQSRequest.QueryTemplate = Scene.Request.Query;
	UBehaviorTree* Tree = StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task});
	Scene.Items = {{.Actor = Scene.Session.Spawn<ACharacter>()}};
	AAIController* Controller = Scene.Spawn(0)->GetAI();
	for (const bool bFails : {false, true})
	{
		Scene.Failures = bFails;
		Controller->RunBehaviorTree(Tree);
		Scene.Session.Tick(5);
		EXPECT_EQ(StandInGameplay::GetTreeResult(Controller), bFails ? EBTNodeResult::Failed : EBTNodeResult::Succeeded);
		EXPECT(Controller->GetBlackboardComponent()->GetValueAsObject("Other") == (bFails ? nullptr : Scene.Items[0].Actor));
	}
}

#if !UE_BUILD_SHIPPING
TEST(AfterTheCoreFailsZombiesStillQueryMoveAttackAndKeepTheirTargets)
{
	FQueryScene Scene;
	const FStandInClient& Client = Scene.Session.Join({.Location = {3000, 0, 0}});
	ATestWaveZombie* Leader = Scene.Spawn(0);
	ATestWaveZombie* Waiter = Scene.Spawn(10);
	Scene.Session.Tick(15);
	Scene.Ask(Leader);
	Scene.Ask(Waiter);
	Waiter->GetZombieNavigation()->MoveToLocation({3000, 0, 0});
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	Scene.Session.Tick(45);
	EXPECT(Leader->Answers.Num() == 1 && Waiter->Answers.Num() == 1 && Waiter->Answers[0].bSucceeded);
	EXPECT(StandInGameplay::IsInvoker(Waiter) && !Waiter->GetZombieNavigation()->IsWaitingToMove());

	Scene.Ask(Waiter);
	Waiter->GetZombieNavigation()->MoveToLocation({3000, 0, 0});
	Waiter->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Scene.Session.Tick(5);
	EXPECT(Waiter->Answers.Num() == 2 && Waiter->Answers[1].bSucceeded && !Waiter->GetVelocity().IsZero());
	EXPECT(Waiter->GetZombieTargeting()->GetTarget() == Client.GetPawn());
	EXPECT_EQ(Client.Find(Waiter)->Events.Num(), 1);
	EXPECT(Waiter->GetMesh()->VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPose);
	EXPECT_LOGGED("The query cache failed", 1);
}
#endif
