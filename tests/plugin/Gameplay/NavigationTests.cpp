#include "BehaviorTree/BlackboardComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "Navigation/BTTask_ZombieStartMove.h"
#include "Navigation/PathFollowingComponent.h"
#include "Navigation/ZombieSiteComponent.h"
#include "NavigationInvokerComponent.h"
#include "ZombieWaveSubsystem.h"

using StandInGameplay::CountInvokers;
using StandInGameplay::IsInvoker;

TEST(AZombieIsAnInvokerFromItsFirstMoveRequestUntilItDiesOrIsPooled)
{
	FStandInSession Session;
	Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({3000, 0, 0});
	UZombieNavigationComponent* Navigation = Zombie->GetZombieNavigation();
	Session.Tick(40);
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 0);

	Navigation->MoveToLocation({2000, 0, 0});
	Session.Tick();
	EXPECT(IsInvoker(Zombie) && Navigation->IsWaitingToMove() && Zombie->GetVelocity().IsZero());
	Session.Tick(170);
	EXPECT(Zombie->MoveEnds == TArray<bool>{true});
	EXPECT_BETWEEN(Zombie->GetActorLocation().X, 2000, 2060);

	Zombie->GetZombieLOD()->Deactivate();
	EXPECT(!IsInvoker(Zombie));
	Zombie->GetZombieLOD()->Activate();
	Session.Tick(5);
	EXPECT(!IsInvoker(Zombie));
	Navigation->MoveToActor(Session.Spawn<ACharacter>());
	Session.Tick();
	EXPECT(IsInvoker(Zombie));
	Zombie->GetZombieStatus()->SetDead(true);
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 0);
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("zopt_")), 0);
}

TEST(AMoveRequestWaitsForPlayTheGroundAndAController)
{
	FStandInSession Session;
	Session.Join();
	ATestWaveZombie* Zombie = Session.GetWorld()->SpawnActorDeferred<ATestWaveZombie>(ATestWaveZombie::StaticClass(), {});
	Zombie->AutoPossessAI = EAutoPossessAI::Disabled;
	AddComponent<UNavigationInvokerComponent>(Zombie);
	Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Zombie->GetZombieNavigation()->MoveToLocation({1000, 0, 0});
	Zombie->FinishSpawning({});
	Session.Tick(30);
	EXPECT(!IsInvoker(Zombie));
	Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Walking);
	Zombie->GetCharacterMovement()->Velocity = FVector::ZeroVector;
	Session.Tick(90);
	EXPECT(IsInvoker(Zombie) && Zombie->MoveEnds.IsEmpty());
	Zombie->SpawnDefaultController();
	Session.Tick(20);
	EXPECT(Zombie->MoveEnds == TArray<bool>{true});
}

TEST(AMoveRequestEndsWhenItsGoalGoesOrPatienceRunsOutAndNotWhenCancelled)
{
	Configure("NavigationGiveUpAfterS=3");
	FStandInSession Session;
	TArray<ATestWaveZombie*> Zombies;
	AActor* Goals[] = {Session.Spawn<ACharacter>({900, 0, 0}), Session.Spawn<ACharacter>({900, 0, 0})};
	for (int32 Index = 0; Index < 3; ++Index)
	{
		Zombies.Add(Session.Spawn<ATestWaveZombie>());
		Zombies[Index]->GetZombieNavigation()->MoveToActor(Goals[Index > 0]);
	}
	Goals[0]->Destroy();
	Zombies[1]->GetAI()->UnPossess();
	Zombies[2]->GetZombieNavigation()->CancelMoveRequest();
	Session.Tick(60);
	EXPECT(Zombies[0]->MoveEnds == TArray<bool>{false} && Zombies[1]->MoveEnds.IsEmpty());
	Session.Tick(60);
	EXPECT(Zombies[1]->MoveEnds == TArray<bool>{false});
	EXPECT(Zombies[2]->MoveEnds.IsEmpty() && Zombies[2]->GetActorLocation().IsZero());
}

TEST(ARequestMadeAsAMoveCompletesAtOnceIsStillRetried)
{
	FStandInSession Session;
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	UZombieNavigationComponent* Navigation = Zombie->GetZombieNavigation();
	Zombie->GetAI()->GetPathFollowingComponent()->OnRequestFinished.AddLambda(
		[=](FAIRequestID, const FPathFollowingResult& Result)
		{
			if (Result.IsSuccess())
			{
				Navigation->MoveToLocation({2500, 0, 0});
			}
		});
	Navigation->MoveToLocation(Zombie->GetActorLocation());
	EXPECT(Navigation->IsWaitingToMove() && Zombie->MoveEnds.IsEmpty());
	Session.Tick(90);
	EXPECT(Zombie->MoveEnds == TArray<bool>{true} && !Zombie->GetVelocity().IsZero());
}

TEST(TheStartMoveTaskWaitsForTilesAndAnAbortDropsItsRequest)
{
	FStandInSession Session;
	auto* Task = NewObject<UBTTask_ZombieStartMove>();
	StandInGameplay::SelectKey(Task, "Spot");
	UBehaviorTree* Tree = StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task});
	TArray<ATestWaveZombie*> Zombies;
	for (int32 Index = 0; Index < 3; ++Index)
	{
		Zombies.Add_GetRef(Session.Spawn<ATestWaveZombie>())->GetAI()->RunBehaviorTree(Tree);
		Zombies[Index]->GetAI()->GetBlackboardComponent()->SetValueAsVector("Spot", {2500, 0, 0});
	}
	Zombies[2]->GetAI()->GetBlackboardComponent()->ClearValue("Spot");
	Session.Tick(5);
	EXPECT_EQ(StandInGameplay::GetTreeResult(Zombies[0]->GetAI()), EBTNodeResult::InProgress);
	EXPECT_EQ(StandInGameplay::GetTreeResult(Zombies[2]->GetAI()), EBTNodeResult::Failed);
	Zombies[1]->GetAI()->GetBrainComponent()->StopLogic("Stunned");
	Session.Tick(60);
	EXPECT_EQ(StandInGameplay::GetTreeResult(Zombies[0]->GetAI()), EBTNodeResult::Succeeded);
	EXPECT_EQ(Zombies[0]->GetAI()->MoveToLocation({2500, 0, 0}), EPathFollowingRequestResult::RequestSuccessful);
	EXPECT(!Zombies[1]->GetZombieNavigation()->IsWaitingToMove() && Zombies[1]->GetActorLocation().IsZero());
}

TEST(AWaypointsInvokerGoesOnceTheWholeWaveHasPassedItOrEnds)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	Session.Tick(10);
	const int32 ClientsActors = Client.Count<AActor>();
	UWorld* World = Session.GetWorld();
	UZombieWaveSubsystem* Waves = World->GetSubsystem<UZombieWaveSubsystem>();
	const TArray<FVector> Route = {{5000, 0, 0}, {20000, 0, 0}, {40000, 0, 0}};
	const int32 Wave = Waves->BeginWave(Route, 2);
	Session.Tick(45);
	EXPECT_EQ(CountInvokers(World), 3);
	EXPECT(StandInGameplay::HasNavmeshAt(World, Route[2]));
	EXPECT_EQ(Client.Count<AActor>(), ClientsActors);

	ATestWaveZombie* Leader = Session.Spawn<ATestWaveZombie>(Route[0]);
	ATestWaveZombie* Straggler = Session.Spawn<ATestWaveZombie>();
	Leader->GetZombieNavigation()->JoinWave(Wave);
	Straggler->GetZombieNavigation()->JoinWave(Wave);
	Session.Tick(35);
	EXPECT_EQ(CountInvokers(World), 3);
	Straggler->SetActorLocation(Route[0]);
	Session.Tick(35);
	EXPECT_EQ(CountInvokers(World), 2);
	Waves->EndWave(Wave);
	Session.Tick();
	EXPECT_EQ(CountInvokers(World), 0);

	Leader->GetZombieNavigation()->JoinWave(Wave);
	EXPECT_LOGGED("a wave that has begun", 1);
}

TEST(ABuildingIsAnInvokerDuringAWaveWithAPlayerWithin500Metres)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	UZombieWaveSubsystem* Waves = Session.GetWorld()->GetSubsystem<UZombieWaveSubsystem>();
	TArray<AActor*> Buildings;
	for (int32 Index = 0; Index < 60; ++Index)
	{
		AddComponent<UZombieSiteComponent>(Buildings.Add_GetRef(Session.Spawn<ACharacter>({Index == 0 ? 50100.0 : 49900.0, 0, 0})));
	}
	Session.Tick(40);
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 0);
	const int32 Wave = Waves->BeginWave({});
	for (int32 Frame = 0; Frame < 31; ++Frame)
	{
		const int32 Before = CountInvokers(Session.GetWorld());
		Session.Tick();
		EXPECT_BETWEEN(CountInvokers(Session.GetWorld()) - Before, 0, 6);
	}
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 59);
	Client.GetPawn()->SetActorLocation({200, 0, 0});
	Session.Tick(31);
	EXPECT(IsInvoker(Buildings[0]));
	Buildings[0]->Destroy();
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 59);
	Waves->EndWave(Wave);
	Session.Tick(31);
	EXPECT_EQ(CountInvokers(Session.GetWorld()), 0);
}

TEST(ASpawnerIsAnInvokerWhileItCanSpawnWithAPlayerInItsRange)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	AActor* Spawner = Session.Spawn<ACharacter>({3000, 0, 0});
	UZombieSiteComponent* Site = NewObject<UZombieSiteComponent>(Spawner);
	Site->Kind = EZombieSiteKind::Spawner;
	Site->RangeCm = 2000;
	Site->RegisterComponent();
	Session.Tick(31);
	EXPECT(!IsInvoker(Spawner));
	Client.GetPawn()->SetActorLocation({1500, 0, 0});
	Session.Tick(31);
	EXPECT(IsInvoker(Spawner));
	Site->SetCanSpawn(false);
	Session.Tick(31);
	EXPECT(!IsInvoker(Spawner));
}
