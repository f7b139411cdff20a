#include "Gameplay/TestWaveZombie.h"

#include "Animation/AnimMontage.h"

TEST(HealthStatusAndEquipmentReachOnlyTheOwnerAndAPlayersReachEveryone)
{
	for (const bool bPushModel : {false, true})
	{
		StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), bPushModel);
		FStandInSession Session;
		const FStandInClient& Master = Session.Join();
		const FStandInClient& Other = Session.Join();
		ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({12000, 0, 0});
		ATestWaveZombie* Pet = Session.Spawn<ATestWaveZombie>({12000, 0, 0});
		ATestWaveZombie* Survivor = Session.Spawn<ATestSurvivor>({500, 0, 0});
		Pet->SetOwner(Master.GetController());
		Session.Tick(10);
		const FGameplayTag Burning = FGameplayTag::RequestGameplayTag("Status.Burning");
		FGameplayTagContainer Tags;
		Tags.AddTag(Burning);
		for (const ATestWaveZombie* Actor : {Zombie, Pet, Survivor})
		{
			Actor->GetZombieStatus()->SetHealth(40);
			Actor->GetZombieStatus()->SetStatusTags(Tags);
			Actor->GetZombieStatus()->SetEquipment({FTestAssets::Get().Attack});
			EXPECT_EQ(Actor->StatusChanges, 3);
		}
		const auto CountReceived = [&](const FStandInClient& Client, const ATestWaveZombie* Actor)
		{
			const UZombieStatusComponent* Status = Client.Find(Actor)->GetZombieStatus();
			return (Status->GetHealth() == 40) + Status->GetStatusTags().HasTagExact(Burning) + Status->GetEquipment().Num();
		};
		Session.Tick(2);
		EXPECT_EQ(CountReceived(Master, Pet), 3);
		EXPECT_EQ(CountReceived(Other, Survivor), 3);
		EXPECT(Other.Find(Survivor)->StatusChanges > 0);
		const FStandInClient& Late = Session.Join();
		Session.Tick(60);
		EXPECT_EQ(CountReceived(Master, Zombie) + CountReceived(Other, Pet) + CountReceived(Late, Zombie), 0);
		EXPECT_EQ(CountReceived(Late, Survivor), 3);
	}
}

TEST(ADormantPlayersHealthReachesEveryone)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestWaveZombie* Survivor = Session.Spawn<ATestSurvivor>({500, 0, 0});
	Survivor->SetNetDormancy(DORM_DormantAll);
	Session.Tick(30);
	Survivor->GetZombieStatus()->SetHealth(40);
	Session.Tick(2);
	EXPECT_EQ(Client.Find(Survivor)->GetZombieStatus()->GetHealth(), 40);
}

TEST(WoundingAZombieCostsNoSends)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-12000, 0, 0});
	Session.Tick(10);
	Client.ResetTraffic();
	for (int32 Frame = 0; Frame < 30; ++Frame)
	{
		Zombie->GetZombieStatus()->SetHealth(Frame);
		Session.Tick();
	}
	EXPECT_BETWEEN(Client.GetTraffic(Zombie).Sends, 0, 1);
	EXPECT_EQ(Client.GetTraffic(Zombie).Bytes, 0);
}

TEST(ADeathReachesEveryoneAtOnceAndLateJoinersToo)
{
	for (const bool bPushModel : {false, true})
	{
		StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), bPushModel);
		FStandInSession Session({.NetMode = NM_ListenServer});
		const FStandInClient& Client = Session.Join();
		ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-12000, 0, 0});
		Zombie->SetNetDormancy(DORM_DormantAll);
		Session.Tick(70);
		Zombie->GetZombieStatus()->SetDead(true);
		Session.Tick(2);
		EXPECT(Client.Find(Zombie)->GetZombieStatus()->IsDead());
		const FStandInClient& Late = Session.Join();
		Session.Tick(15);
		for (const ATestWaveZombie* Body : {Zombie, Client.Find(Zombie), Late.Find(Zombie)})
		{
			EXPECT(Body->DeathChanges == TArray<bool>{true} && !Body->bHeardDeathBeforePlay);
			EXPECT_EQ(Body->GetZombieLOD()->GetRank(), INDEX_NONE);
		}
		Zombie->GetZombieStatus()->SetDead(false);
		Session.Tick(10);
		EXPECT_EQ(Late.Find(Zombie)->GetZombieLOD()->GetRank(), 0);
	}
}

TEST(HowAZombieDiedIsKnownWhereverItsDeathIsAnnounced)
{
	for (const bool bPushModel : {false, true})
	{
		StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), bPushModel);
		FStandInSession Session;
		const FStandInClient& Client = Session.Join();
		ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		Session.Tick(15);
		const FGameplayTag Fire = FGameplayTag::RequestGameplayTag("Death.Fire");
		Zombie->GetZombieStatus()->Kill({Client.GetPawn(), FVector(0, 300, 400), Fire});
		Zombie->GetZombieStatus()->Kill({});
		Session.Tick(2);
		const FStandInClient& Late = Session.Join();
		Session.Tick(15);
		EXPECT(Zombie->HeardDeath.Killer == Client.GetPawn());
		for (const FStandInClient* Each : {&Client, &Late})
		{
			const FZombieDeathInfo& Heard = Each->Find(Zombie)->HeardDeath;
			EXPECT(Heard.Killer && Heard.Killer == Each->Find(Client.GetPawn()) && Heard.Cause == Fire);
			EXPECT_BETWEEN(FVector::Dist(Heard.Direction, FVector(0, 0.6, 0.8)), 0, 0.001);
		}
		Zombie->GetZombieStatus()->SetDead(false);
		Session.Tick(2);
		EXPECT(!Late.Find(Zombie)->HeardDeath.Killer && !Late.Find(Zombie)->HeardDeath.Cause.IsValid());
	}
}

TEST(AClientThatCallsWhatOnlyAServerCanIsToldAndChangesNothing)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Session.Tick(10);
	StandInTest::ClearLog();
	ATestWaveZombie* Copy = Client.Find(Zombie);
	Copy->GetZombieStatus()->SetDead(true);
	Copy->GetZombieNavigation()->MoveToLocation({0, 0, 0});
	Client.GetWorld()->GetSubsystem<UZombieHitSubsystem>()->ReportHit(MakeHit(Copy, 1));
	EXPECT(!Copy->GetZombieMontages()->PlayHitReaction());
	EXPECT(!Copy->GetZombieStatus()->IsDead() && !Copy->GetZombieNavigation()->IsWaitingToMove());
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 4);
}
