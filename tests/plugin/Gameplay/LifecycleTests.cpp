#include "Gameplay/TestWaveZombie.h"
#include "ZombieWaveSubsystem.h"

TEST(TheComponentsWorkWhicheverBeginsPlayFirstAndEndWithTheWorld)
{
	for (int32 Seed = 1; Seed <= 12; ++Seed)
	{
		FStandInSession Session({.Seed = Seed});
		const FStandInClient& Client = Session.Join();
		ATestWaveZombie* Zombie = Session.GetWorld()->SpawnActorDeferred<ATestWaveZombie>(ATestWaveZombie::StaticClass(), {});
		Zombie->GetZombieAnimation()->RequestPose(1);
		Zombie->GetZombieNavigation()->JoinWave(Session.GetWorld()->GetSubsystem<UZombieWaveSubsystem>()->BeginWave({{9000, 0, 0}}));
		Zombie->GetZombieNavigation()->MoveToLocation({9000, 0, 0});
		Zombie->FinishSpawning(FTransform(FVector(-1000, 0, 0)));
		Session.Tick(2);
		EXPECT(Zombie->InspectMesh().bHasFreshHitboxes && StandInGameplay::IsInvoker(Zombie));
		EXPECT(Zombie->GetZombieTargeting()->GetTarget() == Client.GetPawn());
		if (Seed % 2 == 0)
		{
			Zombie->Destroy();
			EXPECT_EQ(StandInGameplay::CountInvokers(Session.GetWorld()), 1);
			Session.Tick();
		}
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AZombieThatTravelsWorksInItsNewWorld)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Zombie->GetZombieNavigation()->MoveToLocation({9000, 0, 0});
	Session.Tick(15);
	Session.GetWorld()->GetSubsystem<UZombieHitSubsystem>()->ReportHit(MakeHit(Zombie, 1));
	Session.Tick(3);
	// An attack whose frame never ends in this world.
	Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Session.TravelSeamlessly({Zombie, Zombie->GetAI()});
	Session.Tick(90);
	EXPECT(!Zombie->GetZombieLOD()->IsAttacking());
	const ATestHitListener* Heard = ATestHitListener::In(Client.GetWorld());
	Session.GetWorld()->GetSubsystem<UZombieHitSubsystem>()->ReportHit(MakeHit(Zombie, 2));
	Zombie->GetZombieMontages()->PlayHitReaction();
	Zombie->GetZombieNavigation()->MoveToLocation({9000, 0, 0});
	Session.Tick(3);
	EXPECT_EQ(Heard->Hits.Num(), 1);
	EXPECT(!Client.Find(Zombie)->Events.IsEmpty() && Client.Find(Zombie)->Events.Last().Kind == EZombieMontageKind::Hit);
	EXPECT(StandInGameplay::IsInvoker(Zombie) && Zombie->GetZombieTargeting()->GetTarget() == Client.GetPawn());
}
