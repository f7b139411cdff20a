#include "BehaviorTree/BlackboardComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "Navigation/BTTask_ZombieStartMove.h"
#include "Navigation/PathFollowingComponent.h"
#include "Navigation/ZombieSiteComponent.h"
#include "NavigationInvokerComponent.h"
#include "NavigationSystem.h"

using StandInGameplay::CountPathSearches;
using StandInGameplay::HasNavmeshAt;
using StandInGameplay::IsInvoker;

/** A server with one wave zombie at the origin. Nobody sees it. */
struct FMoveScene
{
	explicit FMoveScene(const FString& Settings = {})
		: Session((Configure(Settings), FStandInSessionSettings()))
		, Zombie(Session.Spawn<ATestWaveZombie>())
		, Navigation(Zombie->GetZombieNavigation())
	{
		Zombie->GetAI()->GetPathFollowingComponent()->OnRequestFinished.AddLambda(
			[this](FAIRequestID, const FPathFollowingResult& Result)
			{
				++Completions;
				if (OnCompleted)
				{
					OnCompleted(Result);
				}
			});
	}

	void BuildNavmesh()
	{
		UNavigationSystemV1::RegisterNavigationInvoker(*Session.Spawn<ACharacter>(), 6000, 6000);
		Session.Tick(45);
	}

	void StartTree(const FVector& Goal)
	{
		auto* Task = NewObject<UBTTask_ZombieStartMove>();
		StandInGameplay::SelectKey(Task, "Spot");
		Zombie->GetAI()->RunBehaviorTree(StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task}));
		Zombie->GetAI()->GetBlackboardComponent()->SetValueAsVector("Spot", Goal);
	}

	bool IsAt(const FVector& Goal) const
	{
		return FVector::Dist(Zombie->GetActorLocation(), Goal) < 50 && Zombie->GetAI()->GetMoveStatus() == EPathFollowingStatus::Idle;
	}

	int32 Completions = 0;
	TFunction<void(const FPathFollowingResult&)> OnCompleted;
	FStandInSession Session;
	ATestWaveZombie* Zombie;
	UZombieNavigationComponent* Navigation;
};

TEST(AnUnseenZombieTurnsAtACornerBesideADropAndStopsAtItsGoalWhileStillMovingRarely)
{
	for (const double CornerCm : {100, 2000, 2350})
	{
		for (const int32 FramesAsleep : {0, 14, 28})
		{
			FMoveScene Scene;
			Scene.BuildNavmesh();
			Scene.Session.Tick(FramesAsleep);
			const FVector Goal(CornerCm, 2800, 0);
			StandInGameplay::ShapeLevel(Scene.Session.GetWorld(), {{CornerCm, 0, 0}}, FBox({CornerCm + 34, -9000, 0}, {9000, 9000, 0}));
			int32 Moves = 0;
			Scene.Zombie->GetRootComponent()->TransformUpdated.AddLambda([&](auto...) { ++Moves; });
			Scene.Navigation->MoveToLocation(Goal);
			const int32 FramesNeeded = int32(CornerCm + 2800) / 20;
			Scene.Session.Tick(FramesNeeded + 5);
			EXPECT(Scene.IsAt(Goal) && Scene.Completions == 1);
			EXPECT_BETWEEN(Moves, 1, FramesNeeded / 3.0);
			Scene.Zombie->GetRootComponent()->TransformUpdated.Clear();
		}
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AnUnseenZombieStopsAtTheEdgeOfItsAcceptanceRadius)
{
	FMoveScene Scene;
	Scene.BuildNavmesh();
	Scene.Navigation->MoveToLocation({4000, 0, 0}, 1500);
	Scene.Session.Tick(180);
	EXPECT_BETWEEN(Scene.Zombie->GetActorLocation().X, 2450, 2500);
}

TEST(AskingAgainFromEveryCompletionNeitherRecursesNorSearchesInEveryFrame)
{
	FMoveScene Scene;
	const FVector Goal(2500, 0, 0);
	Scene.OnCompleted = [&](const FPathFollowingResult& Result)
	{
		if (!Result.IsSuccess() && Scene.Completions < 100)
		{
			Scene.Navigation->MoveToLocation(Goal);
		}
	};
	Scene.Navigation->MoveToLocation(Goal);
	EXPECT_EQ(Scene.Completions, 1);
	Scene.Session.Tick(75);
	// This aborts the move under way, which is a completion too.
	Scene.Navigation->MoveToLocation(Goal);
	Scene.Session.Tick(150);
	EXPECT(IsInvoker(Scene.Zombie) && Scene.IsAt(Goal));
	EXPECT_EQ(CountPathSearches(Scene.Session.GetWorld()), 3);
}

TEST(TheGameHearsOfOneFailureWhileAZombieWaitsForItsTiles)
{
	FMoveScene Scene;
	Scene.Session.Tick(2);
	Scene.Navigation->MoveToLocation({2500, 0, 0});
	Scene.Session.Tick(60);
	EXPECT(Scene.Zombie->MoveEnds == TArray<bool>{true});
	EXPECT_EQ(Scene.Completions, 1);
}

TEST(AZombieWalksAllTheWayToAGoalThatHasNoNavmeshYet)
{
	for (const bool bIsActor : {false, true})
	{
		FMoveScene Scene;
		const FVector Goal(12000, 0, 0);
		bIsActor ? Scene.Navigation->MoveToActor(Scene.Session.Spawn<ACharacter>(Goal)) : Scene.Navigation->MoveToLocation(Goal);
		// The walk itself takes 20 s.
		Scene.Session.Tick(30 * 23);
		EXPECT(Scene.IsAt(Goal) && !Scene.Navigation->IsWaitingToMove());
		EXPECT(Scene.Zombie->MoveEnds == TArray<bool>{true});
	}
}

TEST(AMoveThatGetsNoFartherIsGivenUpAndOneThatTheGameStopsOrReplacesStaysEnded)
{
	const FVector Goal(12000, 0, 0);
	{
		// Its own invoker builds only the tile that it stands on.
		FMoveScene Scene("NavigationGiveUpAfterS=3\nNavigationGenerationRadiusCm=1");
		Scene.Navigation->MoveToLocation(Goal);
		Scene.Session.Tick(300);
		EXPECT((Scene.Zombie->MoveEnds == TArray<bool>{true, false}));
		EXPECT_BETWEEN(CountPathSearches(Scene.Session.GetWorld()), 5, 12);
	}
	Configure("NavigationGiveUpAfterS=30");
	for (const bool bStops : {false, true})
	{
		FMoveScene Scene;
		Scene.Navigation->MoveToLocation(Goal);
		Scene.Session.Tick(bStops ? 60 : 150);
		bStops ? Scene.Zombie->GetAI()->StopMovement() : void(Scene.Zombie->GetAI()->MoveToLocation({100, 0, 0}));
		const FVector Expected = bStops ? Scene.Zombie->GetActorLocation() : FVector(100, 0, 0);
		Scene.Session.Tick(150);
		EXPECT(Scene.IsAt(Expected) && !Scene.Navigation->IsWaitingToMove());
	}
}

TEST(AStockMoveToSwitchesTheInvokerOnWhetherItFailsOrStarts)
{
	for (const bool bHasNavmesh : {false, true})
	{
		FMoveScene Scene;
		bHasNavmesh ? Scene.BuildNavmesh() : Scene.Session.Tick(45);
		EXPECT(!IsInvoker(Scene.Zombie));
		EXPECT_EQ(Scene.Zombie->GetAI()->MoveToLocation({2500, 0, 0}) == EPathFollowingRequestResult::Failed, !bHasNavmesh);
		Scene.Session.Tick();
		EXPECT(IsInvoker(Scene.Zombie) && Scene.Zombie->MoveEnds.IsEmpty());
		Scene.Zombie->GetZombieStatus()->SetDead(true);
		Scene.Session.Tick(2);
		EXPECT(!IsInvoker(Scene.Zombie));
	}
}

TEST(AStockMoveToOfANewControllerInMidAirSwitchesTheInvokerOnAtTheLanding)
{
	FMoveScene Scene;
	Scene.Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	AAIController* Controller = Scene.Session.Spawn<AAIController>();
	Controller->Possess(Scene.Zombie);
	Controller->MoveToLocation({2500, 0, 0});
	Scene.Session.Tick(10);
	EXPECT(!IsInvoker(Scene.Zombie));
	Scene.Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Walking);
	Scene.Session.Tick();
	EXPECT(IsInvoker(Scene.Zombie));
}

TEST(AnActorsOwnInvokerComponentIsTheOneThatIsSwitched)
{
	FStandInSession Session;
	Session.Join();
	ATestWaveZombie* Zombie = Session.GetWorld()->SpawnActorDeferred<ATestWaveZombie>(ATestWaveZombie::StaticClass(), {});
	AActor* Spawner = Session.Spawn<ACharacter>({0, 14000, 0});
	UNavigationInvokerComponent* Invokers[] = {
		AddComponent<UNavigationInvokerComponent>(Zombie), AddComponent<UNavigationInvokerComponent>(Spawner)};
	Invokers[0]->SetGenerationRadii(7000, 8000);
	Invokers[1]->SetGenerationRadii(1000, 1000);
	Zombie->FinishSpawning({});
	UZombieSiteComponent* Site = NewObject<UZombieSiteComponent>(Spawner);
	Site->Kind = EZombieSiteKind::Spawner;
	Site->RegisterComponent();
	EXPECT(!IsInvoker(Zombie) && !IsInvoker(Spawner));

	Zombie->GetZombieNavigation()->MoveToLocation({0, -100, 0});
	Session.Tick(90);
	EXPECT(Invokers[0]->IsActive() && HasNavmeshAt(Session.GetWorld(), {7500, 0, 0}));
	EXPECT(HasNavmeshAt(Session.GetWorld(), {0, 15500, 0}) && !HasNavmeshAt(Session.GetWorld(), {0, 16500, 0}));
	Zombie->GetZombieLOD()->Deactivate();
	Site->DestroyComponent();
	EXPECT(!Invokers[0]->IsActive() && !Invokers[1]->IsActive() && !IsInvoker(Zombie) && !IsInvoker(Spawner));
}

TEST(TheStartMoveTaskSearchesNoPathWhereTheMoveToAfterItCan)
{
	FMoveScene Scene;
	Scene.BuildNavmesh();
	Scene.StartTree({2500, 0, 0});
	Scene.Session.Tick(2);
	EXPECT_EQ(StandInGameplay::GetTreeResult(Scene.Zombie->GetAI()), EBTNodeResult::Succeeded);
	EXPECT(IsInvoker(Scene.Zombie) && CountPathSearches(Scene.Session.GetWorld()) == 0);
}

TEST(TheStartMoveTaskWalksOnUntilAStockMoveToWouldStartAndAnAbortStopsIt)
{
	const FVector Goal(9000, 0, 0);
	for (const bool bAborts : {false, true})
	{
		FMoveScene Scene;
		AAIController* Controller = Scene.Zombie->GetAI();
		Scene.StartTree(Goal);
		Scene.Session.Tick(120);
		EXPECT(StandInGameplay::GetTreeResult(Controller) == EBTNodeResult::InProgress && Scene.Zombie->GetActorLocation().X > 500);
		if (bAborts)
		{
			Controller->GetBrainComponent()->StopLogic("Stunned");
			const FVector Stopped = Scene.Zombie->GetActorLocation();
			Scene.Session.Tick(60);
			EXPECT(Scene.IsAt(Stopped));
			continue;
		}
		for (int32 Frame = 0; Frame < 400 && StandInGameplay::GetTreeResult(Controller) == EBTNodeResult::InProgress; ++Frame)
		{
			Scene.Session.Tick();
		}
		EXPECT_EQ(StandInGameplay::GetTreeResult(Controller), EBTNodeResult::Succeeded);
		EXPECT_EQ(Controller->MoveToLocation(Goal), EPathFollowingRequestResult::RequestSuccessful);
	}
}

TEST(TheStartMoveTaskDoesNotHandOverAGoalOnAnotherIsland)
{
	const FVector Goal(10000, 0, 0);
	FMoveScene Scene;
	AAIController* Controller = Scene.Zombie->GetAI();
	for (const FVector& Island : {FVector::ZeroVector, Goal})
	{
		UNavigationSystemV1::RegisterNavigationInvoker(*Scene.Session.Spawn<ACharacter>(Island), 1000, 1000);
	}
	Scene.Session.Tick(45);
	Scene.StartTree(Goal);
	for (int32 Frame = 0; Frame < 700 && StandInGameplay::GetTreeResult(Controller) == EBTNodeResult::InProgress; ++Frame)
	{
		Scene.Session.Tick();
	}
	EXPECT_EQ(StandInGameplay::GetTreeResult(Controller), EBTNodeResult::Succeeded);
	Controller->MoveToLocation(Goal);
	Scene.Session.Tick(300);
	EXPECT(Scene.IsAt(Goal));
}

TEST(TheStartMoveTaskHandsOverAFarGoalOnceItHasAWholePath)
{
	FMoveScene Scene;
	Scene.BuildNavmesh();
	Scene.StartTree({5500, 0, 0});
	Scene.Session.Tick(3);
	EXPECT_EQ(StandInGameplay::GetTreeResult(Scene.Zombie->GetAI()), EBTNodeResult::Succeeded);
}

TEST(AGoalOutOfReachCostsFewSearchesHoweverOftenTheGameAsks)
{
	enum class EAsks
	{
		Once,
		AtEachCompletion,
		EachFrame
	};
	const FVector Goal(12000, 0, 0);
	for (const EAsks Asks : {EAsks::Once, EAsks::AtEachCompletion, EAsks::EachFrame})
	{
		FMoveScene Scene("NavigationGenerationRadiusCm=1");
		Scene.OnCompleted = [&](const FPathFollowingResult&)
		{
			if (Asks == EAsks::AtEachCompletion)
			{
				Scene.Navigation->MoveToLocation(Goal);
			}
		};
		Scene.Navigation->MoveToLocation(Goal);
		Scene.Session.Tick(150);
		const int32 SearchesOnTheWay = CountPathSearches(Scene.Session.GetWorld());
		for (int32 Frame = 0; Frame < 600; ++Frame)
		{
			if (Asks == EAsks::EachFrame)
			{
				Scene.Navigation->MoveToLocation(Goal);
			}
			Scene.Session.Tick();
		}
		EXPECT_BETWEEN(CountPathSearches(Scene.Session.GetWorld()) - SearchesOnTheWay, 4, 8);
		Scene.OnCompleted = {};
	}
}

TEST(AnUnseenZombieThatAcceleratesAlongPathsTurnsAtCornersAndStopsWhenTold)
{
	const FVector Goal(2000, 2800, 0);
	for (const int32 FramesWalked : {1, 50, 260})
	{
		FMoveScene Scene;
		Scene.Zombie->GetCharacterMovement()->GetNavMovementProperties()->bUseAccelerationForPaths = true;
		Scene.BuildNavmesh();
		StandInGameplay::ShapeLevel(Scene.Session.GetWorld(), {{2000, 0, 0}}, FBox({2060, -9000, 0}, {9000, 9000, 0}));
		Scene.Navigation->MoveToLocation(Goal);
		Scene.Session.Tick(FramesWalked);
		Scene.Zombie->GetAI()->StopMovement();
		const FVector Expected = FramesWalked == 260 ? Goal : Scene.Zombie->GetActorLocation();
		Scene.Session.Tick(60);
		EXPECT(Scene.IsAt(Expected));
	}
}
