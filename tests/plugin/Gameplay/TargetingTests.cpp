#include "BehaviorTree/BlackboardComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "Perception/AIPerceptionComponent.h"
#include "ZombieWaveSubsystem.h"

static UBlackboardComponent* GiveBlackboard(const ATestWaveZombie* Zombie)
{
	UBlackboardComponent* Blackboard = nullptr;
	Zombie->GetAI()->UseBlackboard(FTestAssets::Get().Blackboard, Blackboard);
	return Blackboard;
}

TEST(AWaveZombieLosesItsPerceptionAndCanStillBeSeen)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Early = Session.Spawn<ATestWaveZombie>();
	const auto Spawn = [&](EAutoPossessAI Possession, bool bIsWaveZombie)
	{
		ATestWaveZombie* Zombie = Session.GetWorld()->SpawnActorDeferred<ATestWaveZombie>(ATestWaveZombie::StaticClass(), {});
		Zombie->AutoPossessAI = Possession;
		Zombie->GetZombieTargeting()->SetWaveZombie(bIsWaveZombie);
		Zombie->FinishSpawning({});
		return Zombie;
	};
	ATestWaveZombie* Late = Spawn(EAutoPossessAI::Disabled, true);
	const ATestWaveZombie* Roamer = Spawn(EAutoPossessAI::Spawned, false);
	Session.Tick();
	EXPECT(!IsValid(Early->GetAI()->GetAIPerceptionComponent()) && StandInGameplay::CanBeSeen(Early));

	Session.Tick(30);
	Late->SpawnDefaultController();
	const UBlackboardComponent* Blackboard = GiveBlackboard(Late);
	Session.Tick(15);
	EXPECT(!IsValid(Late->GetAI()->GetAIPerceptionComponent()) && StandInGameplay::CanBeSeen(Late));
	EXPECT(Blackboard->GetValueAsObject("TargetActor") == Client.GetPawn());
	EXPECT(IsValid(Roamer->GetAI()->GetAIPerceptionComponent()) && !Roamer->GetZombieTargeting()->GetTarget());
}

TEST(AWaveZombieTargetsTheNearestLivingPlayerOrFollowerOrNone)
{
	FStandInSession Session;
	UZombieWaveSubsystem* Waves = Session.GetWorld()->GetSubsystem<UZombieWaveSubsystem>();
	APawn* Near = Session.Join({.Location = {2000, 0, 0}}).GetPawn();
	APawn* Far = Session.Join({.Location = {3000, 0, 0}}).GetPawn();
	AActor* Follower = Session.Spawn<ACharacter>({1000, 0, 0});
	UZombieStatusComponent* NearStatus = AddComponent<UZombiePlayerStatusComponent>(Near);
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	const UBlackboardComponent* Blackboard = GiveBlackboard(Zombie);
	const auto TargetsSoon = [&](const AActor* Expected)
	{
		Session.Tick(16);
		return Zombie->GetZombieTargeting()->GetTarget() == Expected && Blackboard->GetValueAsObject("TargetActor") == Expected;
	};
	EXPECT(TargetsSoon(Near));
	Waves->AddFollower(Follower);
	EXPECT(TargetsSoon(Follower));
	Follower->Destroy();
	EXPECT(TargetsSoon(Near));
	NearStatus->SetDead(true);
	EXPECT(TargetsSoon(Far));
	Waves->SetAttackable(Far, false);
	EXPECT(TargetsSoon(nullptr));
	Waves->SetAttackable(Far, true);
	EXPECT(TargetsSoon(Far));
	EXPECT_EQ(Zombie->TargetChanges, 6);
	Zombie->GetZombieStatus()->SetDead(true);
	EXPECT(TargetsSoon(nullptr));
}

TEST(TargetsAreChosenEveryHalfSecondSpreadOverFrames)
{
	FStandInSession Session;
	Session.Join({.Location = {9000, 0, 0}});
	TArray<const ATestWaveZombie*> Zombies;
	for (int32 Index = 0; Index < 60; ++Index)
	{
		Zombies.Add(Session.Spawn<ATestWaveZombie>());
	}
	Session.Tick(20);
	const APawn* Newcomer = Session.Join({.Location = {1000, 0, 0}}).GetPawn();
	int32 Turned = 0;
	for (int32 Frame = 0; Frame < 16; ++Frame)
	{
		Session.Tick();
		const int32 Before = std::exchange(Turned, 0);
		for (const ATestWaveZombie* Zombie : Zombies)
		{
			Turned += Zombie->GetZombieTargeting()->GetTarget() == Newcomer;
		}
		EXPECT_BETWEEN(Turned - Before, 0, 8);
	}
	EXPECT_EQ(Turned, 60);
}

TEST(AWrongTargetKeyIsNamedOnce)
{
	FStandInSession Session;
	for (int32 Index = 0; Index < 2; ++Index)
	{
		const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
		Zombie->GetZombieTargeting()->TargetKey = "Spot";
		GiveBlackboard(Zombie);
	}
	Session.Tick(30);
	EXPECT_LOGGED("has no object key named Spot", 1);
}
