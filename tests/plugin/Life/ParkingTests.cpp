#include "Animation/AnimInstance.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "Graph/HostGraphs.h"
#include "IAnimationBudgetAllocator.h"
#include "Life/LifeActors.h"
#include "Life/LifeScene.h"
#include "Navigation/BTTask_ZombieStartMove.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "Support/DriverScene.h"

LONG_TEST(TwoThousandParkedZombiesReachNoClientAndAreNeverVisited)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			TArray<ACountedZombie*> Pool;
			for (int32 Index = 0; Index < 2000; ++Index)
			{
				Pool.Add(Scene.Session.Spawn<ACountedZombie>({300, 0, 0}));
				REQUIRE(Pool.Last()->LOD->Park());
			}
			ATestPlainPawn* Polled = Scene.Session.Spawn<ATestPlainPawn>({300, 0, 0});
			Polled->LOD->Park();
			EXPECT(Scene.Holders(Scene.Zombie(5000), 1) == "near");
			Scene.Session.Tick(2);
			Polled->VelocityReads = 0;
			for (const ACountedZombie* Parked : Pool)
			{
				Parked->Visits = 0;
			}
			const FStandInClient& Late = Scene.Session.Join();
			Scene.Session.Tick(150);
			EXPECT(!Pool.ContainsByPredicate([](const ACountedZombie* Parked) { return Parked->Visits > 0; }));
			EXPECT_EQ(Polled->VelocityReads, 0);
			EXPECT(!Pool.ContainsByPredicate([&](const ACountedZombie* Parked) { return Scene.Near.GetTraffic(Parked).Sends > 0; }));
			EXPECT_EQ(Late.Count<ACountedZombie>(), 0);

			EXPECT(Pool[7]->LOD->Unpark({800, 0, 0}, {0, 90, 0}));
			REQUIRE(Scene.Holders(Pool[7], 1) == "near");
			EXPECT(Scene.Near.Find(Pool[7])->GetActorLocation() == FVector(800, 0, 0) && !Scene.Near.Find(Pool[7])->IsHidden());
			EXPECT(Pool[7]->Visits > 0 && Pool[7]->GetActorEnableCollision() && Pool[7]->GetCharacterMovement()->IsComponentTickEnabled());
			Pool[8]->Destroy();
			Scene.Session.Tick(2);
			EXPECT_EQ(UZombieOptimizeManager::GetZombieOptimizeManager(Scene.Session.GetWorld())->CountZombies(), 2);
		});
}

TEST(AParkedZombieLeavesTheClientsThatHadItAndComesBack)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestWaveZombie* Zombie = Scene.Living();
			Zombie->GetZombieLOD()->Park();
			Scene.Session.Tick();
			const ATestWaveZombie* Copy = Scene.Near.Find(Zombie);
			EXPECT(Scene.Transport == ETransport::DefaultDriver ? Copy && Copy->IsHidden() && !Copy->GetActorEnableCollision() : !Copy);
			for (const int32 Frames : {3, RelevantTimeoutFrames})
			{
				Zombie->GetZombieLOD()->Park();
				Scene.Session.Tick(Frames);
				EXPECT(Frames == 3 || !Scene.Near.Find(Zombie));
				Zombie->GetZombieLOD()->Unpark({700, 0, 0}, FRotator::ZeroRotator);
				REQUIRE(Scene.Holders(Zombie, 3) == "near");
				Copy = Scene.Near.Find(Zombie);
				EXPECT(!Copy->IsHidden() && Copy->GetActorEnableCollision() && Copy->GetZombieLOD()->IsActive());
				EXPECT_BETWEEN(FStreamScene::MissCm(Zombie, Scene.Near), 0, 1);
				Zombie->GetCharacterMovement()->Velocity = {0, 200, 0};
				Scene.Session.Tick(30);
				EXPECT_BETWEEN(FStreamScene::MissCm(Zombie, Scene.Near), 0, 10);
				EXPECT(Copy->GetZombieLOD()->IsMovementStreamed() == (Scene.Transport == ETransport::Stream));
			}
		});
}

TEST(ParkingOverridesTheGamesRoutesAndKeepsThem)
{
	FLifeScene Scene(ETransport::Graph);
	ATestZombie* Zombies[] = {Scene.Zombie(), Scene.Zombie()};
	ATestProp* Weapon = Scene.Prop();
	Scene.Node().SetActorRoute(Zombies[0], EZombieNetRoute::Always);
	Scene.Node().SetActorDependsOn(Weapon, Zombies[0]);
	Scene.Node().SetActorVisibilityForConnection(Zombies[1], Scene.Far.GetController(), EZombieNetVisibility::Shown);
	for (ATestZombie* Zombie : Zombies)
	{
		EXPECT(Scene.Holders(Zombie) == "both");
		Zombie->LOD->Park();
		EXPECT(Scene.Holders(Zombie) == "nobody");
		EXPECT(Zombie != Zombies[0] || Scene.Holders(Weapon) == "nobody");
		Zombie->LOD->Unpark({1000, 0, 0}, FRotator::ZeroRotator);
		EXPECT(Scene.Holders(Zombie, 4) == "both" && Scene.Holders(Weapon) == "both");
	}
}

static bool IsOutOfPlay(const AActor* Copy)
{
	return !Copy || (Copy->IsHidden() && !Copy->GetActorEnableCollision());
}

TEST(AnAlwaysRelevantZombieThatIsParkedAsItSpawnsReachesNoClient)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			const ATestPoolFiller* Filler = Scene.Session.Spawn<ATestPoolFiller>();
			Scene.Session.Tick(2);
			EXPECT(Scene.Holders(Filler->Zombie) == "nobody");
		});
}

TEST(AParkedZombieThatAnotherGraphsNodesSendIsNoInvisibleWall)
{
	FGraphScene Scene({}, {.GraphClass = UTestOwnGraph::StaticClass()});
	ATestWaveZombie* Zombie = Scene.Session.Spawn<ATestWaveZombie>({1000, 0, 0});
	Zombie->GetZombieLOD()->Park();
	REQUIRE(Scene.Holders(Zombie, 10) == "near");
	EXPECT(IsOutOfPlay(Scene.Near.Find(Zombie)));
	Zombie->GetZombieLOD()->Unpark({700, 0, 0}, FRotator::ZeroRotator);
	Scene.Session.Tick(10);
	EXPECT(!Scene.Near.Find(Zombie)->IsHidden() && Scene.Near.Find(Zombie)->GetActorEnableCollision());
}

static void ExpectADormantZombieToLeavePlayAndReturn(FLifeScene& Scene)
{
	ATestWaveZombie* Zombie = Scene.Living();
	Zombie->SetNetDormancy(DORM_DormantAll);
	REQUIRE(Scene.Holders(Zombie, 90) == "near");
	Zombie->GetZombieLOD()->Park();
	Scene.Session.Tick(30);
	EXPECT(IsOutOfPlay(Scene.Near.Find(Zombie)));
	Zombie->GetZombieLOD()->Unpark({700, 0, 0}, FRotator::ZeroRotator);
	REQUIRE(Scene.Holders(Zombie, 10) == "near");
	EXPECT(!Scene.Near.Find(Zombie)->IsHidden() && Scene.Near.Find(Zombie)->GetActorEnableCollision());

	// The world's time rounds differently in each.
	for (int32 Try = 0; Try < 8; ++Try)
	{
		ATestZombie* Pooled = Scene.Zombie();
		Pooled->SetNetDormancy(DORM_DormantAll);
		Pooled->LOD->Park();
		EXPECT(Scene.Holders(Pooled, 1) == "nobody");
	}
}

TEST(ADormantZombieThatIsParkedLeavesNoGhost)
{
	UnderEachTransport(&ExpectADormantZombieToLeavePlayAndReturn);
}

#if !UE_BUILD_SHIPPING
TEST(ParkingStillWorksAfterTheCoreFails)
{
	FLifeScene Scene(ETransport::Graph);
	ATestZombie* Zombies[] = {Scene.Zombie(), Scene.Zombie(), Scene.Zombie()};
	Scene.Node().SetActorVisibilityForConnection(Zombies[2], Scene.Far.GetController(), EZombieNetVisibility::Shown);
	Zombies[0]->LOD->Park();
	Scene.Session.Tick(5);
	Scene.Session.Exec(TEXT("ZombieOptimize.Abandon"));
	Scene.Session.Tick(5);
	REQUIRE(Scene.Node().HasFallenBack());
	for (ATestZombie* Zombie : Zombies)
	{
		Zombie->LOD->Park();
		EXPECT(Scene.Holders(Zombie, 45) == "nobody");
		Zombie->LOD->Unpark({700, 0, 0}, FRotator::ZeroRotator);
		REQUIRE(Scene.Holders(Zombie, 10) == (Zombie == Zombies[2] ? "both" : "near"));
		EXPECT(!Scene.Near.Find(Zombie)->IsHidden() && Scene.Near.Find(Zombie)->GetActorEnableCollision());
	}
	ExpectADormantZombieToLeavePlayAndReturn(Scene);
}
#endif

TEST(ParkingStopsAMeshThatTheAnimationBudgetIsSkipping)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	StandInTest::SetConsoleVariable(TEXT("a.Budget.Enabled"), 1);
	StandInTest::SetConsoleVariable(TEXT("a.Budget.BudgetMs"), 0.0);
	IAnimationBudgetAllocator::Get(Session.GetWorld())->SetEnabled(true);
	ATestZombie* Zombie = Session.Spawn<ATestZombie>();
	const auto* Mesh = AddComponent<USkeletalMeshComponentBudgeted>(Zombie);
	const auto CountTicks = [&]
	{
		int32 Count = 0;
		for (int32 Frame = 0; Frame < 8; ++Frame)
		{
			Session.Tick();
			Count += Mesh->IsComponentTickEnabled();
		}
		return Count;
	};
	// Once in each frame of the mesh's turn.
	for (int32 Phase = 0; Phase < 4; ++Phase)
	{
		Session.Tick();
		EXPECT_EQ(CountTicks(), 2);
		Zombie->LOD->Park();
		EXPECT_EQ(CountTicks(), 0);
		Zombie->LOD->Unpark({500, 0, 0}, FRotator::ZeroRotator);
	}
}

TEST(AZombieKilledAndReusedInAFrameDiesOnClientsAndStartsClean)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			// The stream would blend in the longer move, and the engine would smooth the shorter.
			for (const double JumpCm : {900.0, 300.0})
			{
				ATestWaveZombie* Zombie = Scene.Living();
				UZombieStatusComponent* Status = Zombie->GetZombieStatus();
				Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
				Zombie->GetZombieLOD()->SetGameBits(5);
				Scene.Session.Tick(5);
				const ATestWaveZombie* Copy = Scene.Near.Find(Zombie);
				REQUIRE(Copy->GetAnimation()->GetCurrentActiveMontage());

				Status->SetHealth(-20);
				Status->Kill({Scene.Near.GetPawn(), FVector(1, 0, 0), FTestAssets::Get().GroanTag});
				Zombie->GetCharacterMovement()->SetMovementMode(MOVE_None);
				Zombie->GetCharacterMovement()->AddImpulse({500, 0, 0}, true);
				Zombie->GetZombieLOD()->Park();
				Zombie->GetZombieLOD()->Unpark({1000, JumpCm, 0}, FRotator::ZeroRotator);
				EXPECT_EQ(Scene.CountSlidingFrames(Zombie, {1000, 0, 0}, {1000, JumpCm, 0}), 0);
				for (const ATestWaveZombie* Each : {static_cast<const ATestWaveZombie*>(Zombie), Copy})
				{
					EXPECT(Each->DeathChanges == TArray<bool>({true, false}));
					EXPECT(Each->LastDeath.Cause == FTestAssets::Get().GroanTag && Each->LastDeathLocation == FVector(1000, 0, 0));
					EXPECT(!Each->GetZombieStatus()->IsDead() && Each->GetZombieStatus()->GetHealth() == 100);
					EXPECT(Each->GetZombieLOD()->IsActive() && !Each->GetZombieLOD()->IsAttacking() && !Each->GetZombieLOD()->IsCorpse());
					EXPECT(!Each->GetAnimation()->GetCurrentActiveMontage() && Each->GetZombieLOD()->GetGameBits() == 0);
					EXPECT(Each->GetCharacterMovement()->IsMovingOnGround() && Each->GetVelocity().IsZero());
				}
			}
		});
}

TEST(AZombieKilledAndParkedInAFrameDiesOnClientsFirst)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestWaveZombie* Zombie = Scene.Living();
			const int32 DeathsBefore = ATestWaveZombie::DeathsOnClients;
			Zombie->GetZombieStatus()->SetDead(true);
			Zombie->GetZombieLOD()->Park();
			Scene.Session.Tick(5);
			EXPECT_EQ(ATestWaveZombie::DeathsOnClients - DeathsBefore, 1);
		});
}

TEST(DeathsAndRevivalsAlternateOnALossyLinkHoweverFastTheyCome)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestWaveZombie* Zombie = Scene.Living();
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 0.2f});
			for (int32 Life = 0; Life < 150; ++Life)
			{
				Zombie->GetZombieStatus()->SetDead(true);
				Scene.Session.Tick(FMath::Rand() % 2);
				Zombie->GetZombieStatus()->SetDead(false);
				Scene.Session.Tick(FMath::Rand() % 6);
			}
			Scene.Near.SetLink({});
			Scene.Session.Tick(60);
			const TArray<bool>& Changes = Scene.Near.Find(Zombie)->DeathChanges;
			EXPECT_BETWEEN(Changes.Num(), 220, 300);
			EXPECT(!Changes.Last() && !Scene.Near.Find(Zombie)->GetZombieStatus()->IsDead());
			for (int32 Index = 0; Index < Changes.Num(); ++Index)
			{
				REQUIRE(Changes[Index] == (Index % 2 == 0));
			}
		});
}

TEST(ParkingStopsAZombiesTreeAndBringingItBackStartsItAgain)
{
	FLifeScene Scene(ETransport::Graph);
	ATestWaveZombie* Zombie = Scene.Living();
	UBTTask_ZombieStartMove* Task = NewObject<UBTTask_ZombieStartMove>();
	StandInGameplay::SelectKey(Task, "Spot");
	Zombie->GetAI()->RunBehaviorTree(StandInGameplay::MakeTree(FTestAssets::Get().Blackboard, {Task}));
	Zombie->GetAI()->GetBlackboardComponent()->SetValueAsVector("Spot", {3000, 0, 0});
	Zombie->GetZombieLOD()->Park();
	Scene.Session.Tick(60);
	EXPECT(StandInGameplay::GetTreeResult(Zombie->GetAI()) != EBTNodeResult::Succeeded && !StandInGameplay::IsInvoker(Zombie));
	Zombie->GetZombieLOD()->Unpark({2000, 0, 0}, FRotator::ZeroRotator);
	Scene.Session.Tick(90);
	EXPECT(StandInGameplay::GetTreeResult(Zombie->GetAI()) == EBTNodeResult::Succeeded && StandInGameplay::IsInvoker(Zombie));
}

TEST(WhatCannotBeParkedOrMovedIsRefusedWithItsCause)
{
	FLifeScene Scene(ETransport::Graph);
	ATestZombie* Zombie = Scene.Zombie();
	Scene.Session.Tick(2);
	EXPECT(!Scene.Session.Place<ATestZombie>({500, 0, 0})->LOD->Park());
	EXPECT_LOGGED("cannot be parked: it was placed in the level", 1);
	EXPECT(!Scene.Near.Find(Zombie)->LOD->Park() && !Scene.Near.Find(Zombie)->LOD->Teleport({}, {}));
	EXPECT_LOGGED("only a server can do that", 2);
	EXPECT(!Zombie->LOD->Unpark({__builtin_nan(""), 0, 0}, FRotator::ZeroRotator) && !Zombie->LOD->IsParked());
	EXPECT_LOGGED("the place is not finite", 1);
}

TEST(AZombieThatIsParkedBeforePlayBeginsStaysParked)
{
	ACountedZombie* Zombie = nullptr;
	FGraphScene Scene(
		{}, {.LoadMap = [&](FStandInSession& Session) { (Zombie = Session.Spawn<ACountedZombie>({500, 0, 0}))->LOD->Park(); }});
	Zombie->Visits = 0;
	EXPECT(Scene.Holders(Zombie, 30) == "nobody" && Zombie->Visits == 0);
	Zombie->LOD->Unpark({500, 0, 0}, FRotator::ZeroRotator);
	EXPECT(Scene.Holders(Zombie) == "near" && Zombie->IsActorTickEnabled() && Zombie->LOD->GetLOD() == EZombieOptimizeLOD::LOD0);
}

TEST(ATeleportIsShownAsAJumpWhereAPlainMoveSlides)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestWaveZombie* Zombie = Scene.Living();
			Zombie->SetActorLocation({1000, 300, 0});
			EXPECT(Scene.CountSlidingFrames(Zombie, {1000, 0, 0}, {1000, 300, 0}) > 0);
			Zombie->GetZombieLOD()->Teleport({1000, 360, 0}, FRotator::ZeroRotator);
			EXPECT_EQ(Scene.CountSlidingFrames(Zombie, {1000, 300, 0}, {1000, 360, 0}), 0);
			Zombie->SetActorLocation({1000, 0, 0}, false, nullptr, ETeleportType::TeleportPhysics);
			EXPECT_EQ(Scene.CountSlidingFrames(Zombie, {1000, 360, 0}, {1000, 0, 0}), 0);
			// As when the engine pushes it out of another.
			Zombie->SetActorLocation({1000, 40, 0}, false, nullptr, ETeleportType::TeleportPhysics);
			EXPECT(Scene.CountSlidingFrames(Zombie, {1000, 0, 0}, {1000, 40, 0}) > 0);
		});
}

TEST(ATeleportTurnsAZombieAtOnce)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestWaveZombie* Zombie = Scene.Living();
			const ATestWaveZombie* Copy = Scene.Near.Find(Zombie);
			// The second is on the spot.
			for (const double Yaw : {135.0, 45.0})
			{
				const double OldYaw = Copy->GetActorRotation().Yaw;
				Zombie->GetZombieLOD()->Teleport({1000, 100, 0}, {0, Yaw, 0});
				for (int32 Frame = 0; Frame < 20; ++Frame)
				{
					Scene.Session.Tick();
					const double ShownYaw = Copy->GetActorRotation().Yaw;
					EXPECT(FMath::Abs(ShownYaw - Yaw) < 6 || (Frame < 5 && FMath::Abs(ShownYaw - OldYaw) < 6));
				}
			}
		});
}
