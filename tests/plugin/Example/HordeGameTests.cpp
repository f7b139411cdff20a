#include "Example/HordeScene.h"
#include "HordeReplicationGraph.h"
#include "HordeSquadBanner.h"
#include "ZombieOptimizeManager.h"
#include "ZombieOptimizeSettings.h"

/** Counts the zombies that a client lacks within the cull distance, or has beyond its margin. */
static int32 CountMisplacedZombies(const FHordeScene& Scene)
{
	int32 Misplaced = 0;
	for (const FStandInClient* Client : Scene.Clients)
	{
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			const double Share = FVector::Dist(Client->GetPawn()->GetActorLocation(), Zombie->GetActorLocation()) /
				UHordeReplicationGraph::ZombieCullDistanceCm;
			Misplaced += Client->Find(Zombie) ? Share > 1.0501 : Share < 0.9999;
		}
	}
	return Misplaced;
}

/** Plays on, and checks that no client has destroyed a zombie and spawned it again. */
static void PlayWithoutRespawns(FHordeScene& Scene, int32 Frames, TFunctionRef<void()> EachFrame)
{
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		Scene.Play(1);
		EachFrame();
	}
	// Nothing crosses the 6 m margin and comes back in the time that these tests play.
	int32 Respawned = 0;
	for (const FStandInClient* Client : Scene.Clients)
	{
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			const FStandInTraffic Traffic = Client->GetTraffic(Zombie);
			Respawned += Traffic.Destroys > 0 && Traffic.Spawns > 0 && Client->Find(Zombie);
		}
	}
	EXPECT_EQ(Respawned, 0);
}

static void ExpectTheRatesOfTheGrades(FHordeScene& Scene)
{
	constexpr int32 Frames = 60;
	TArray<double> DueSends;
	DueSends.SetNumZeroed(Scene.Horde().Num());
	PlayWithoutRespawns(Scene, Frames,
		[&]
		{
			EXPECT_EQ(Scene.Frame % 10 == 0 ? CountMisplacedZombies(Scene) : 0, 0);
			for (int32 Index = 0; Index < DueSends.Num(); ++Index)
			{
				const double RatesHz[] = {12, 8, 6, 4, 3, 1};
				DueSends[Index] += RatesHz[uint8(Scene.Horde()[Index]->ZombieLOD->GetGrade())] / 30;
			}
		});
	double WorstMiss = 0;
	double Due = 0;
	double Sent = 0;
	for (const FStandInClient* Client : Scene.Clients)
	{
		for (int32 Index = 0; Index < DueSends.Num(); ++Index)
		{
			const FStandInTraffic Traffic = Client->GetTraffic(Scene.Horde()[Index].Get());
			if (Client->Find(Scene.Horde()[Index].Get()) && Traffic.Spawns == 0 && !Scene.Horde()[Index]->ZombieLOD->IsAttacking())
			{
				WorstMiss = FMath::Max(WorstMiss, FMath::Abs(Traffic.Sends - DueSends[Index]));
				Due += DueSends[Index];
				Sent += Traffic.Sends;
			}
		}
	}
	EXPECT(Due > 100000);
	EXPECT_BETWEEN(Sent / Due, 0.98, 1.02);
	EXPECT_BETWEEN(WorstMiss, 0, 3);
}

static void ExpectTheBudgetToHold(FHordeScene& Scene, int32 LeastBytesPerSecond)
{
	constexpr int32 Frames = 60;
	PlayWithoutRespawns(Scene, Frames,
		[&]
		{
			for (const FStandInClient* Client : Scene.Clients)
			{
				CastChecked<AHordePlayerController>(Client->GetController())->ClientConfirmHit();
			}
		});
	for (const FStandInClient* Client : Scene.Clients)
	{
		int64 ZombieBytes = 0;
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			ZombieBytes += Client->GetTraffic(Zombie).Bytes;
		}
		EXPECT_BETWEEN(ZombieBytes * 30.0 / Frames, LeastBytesPerSecond, 70000);
		EXPECT_EQ(Client->GetTraffic().SaturatedFrames, 0);
		EXPECT_EQ(Client->GetTraffic().RpcsDropped, 0);
	}
	Scene.Play(1);
	for (const FStandInClient* Client : Scene.Clients)
	{
		EXPECT_EQ(Client->GetTraffic().RpcsReceived, Frames);
	}
}

static void StartHordePhase(FHordeScene& Scene, EZombieGraphPolicy Policy, const FStandInLinkSettings& Link)
{
	GetMutableDefault<UZombieOptimizeSettings>()->GraphPolicy = Policy;
	EXPECT(UZombieOptimizeManager::GetZombieOptimizeManager(Scene.Session.GetWorld())->ReloadSettings());
	for (FStandInClient* Client : Scene.Clients)
	{
		Client->SetLink(Link);
	}
	Scene.Play(3);
	for (FStandInClient* Client : Scene.Clients)
	{
		Client->ResetTraffic();
	}
}

LONG_TEST(TheExampleRunsTwoThousandZombiesForSixteenClients)
{
	// Entering 16 at a time is tested elsewhere, and would only make this test longer.
	FHordeScene Scene(2000, 16, "GraphZombieEntersPerFrame=0", FStandInLinkSettings::Unlimited());
	REQUIRE(Scene.Session.GetGraph<UHordeReplicationGraph>());
	Scene.Play(10);

	StartHordePhase(Scene, EZombieGraphPolicy::Graded, FStandInLinkSettings::Unlimited());
	ExpectTheRatesOfTheGrades(Scene);
	StartHordePhase(Scene, EZombieGraphPolicy::Graded, {});
	// Graded, the horde wants more than its share of the default 100,000 bytes a second, and gets all of that share.
	ExpectTheBudgetToHold(Scene, 60000);
	StartHordePhase(Scene, EZombieGraphPolicy::Adaptive, FStandInLinkSettings::Unlimited());
	PlayWithoutRespawns(Scene, 35, [&] { EXPECT_EQ(Scene.Frame % 10 == 0 ? CountMisplacedZombies(Scene) : 0, 0); });
	StartHordePhase(Scene, EZombieGraphPolicy::Adaptive, {});
	ExpectTheBudgetToHold(Scene, 10000);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheExamplesSquadsSeeTheirOwnBannerAndWoundsArrive)
{
	FHordeScene Scene(20, 5, "", {});
	Scene.Clients[1]->GetPawn()->SetActorLocation({100000, 0, 0});
	Scene.Play(10);
	const TArray<TObjectPtr<AHordeSquadBanner>>& Banners = Scene.GameMode().Banners;
	EXPECT(Scene.Clients[1]->Find(Banners[0].Get()) && !Scene.Clients[1]->Find(Banners[1].Get()));
	EXPECT(Scene.Clients[4]->Find(Banners[1].Get()) && !Scene.Clients[4]->Find(Banners[0].Get()));
	EXPECT(Scene.Clients[0]->Find(Scene.Clients[1]->GetPawn()) && !Scene.Clients[4]->Find(Scene.Clients[1]->GetPawn()));
	AHordeZombie* Zombie = Scene.Session.Spawn<AHordeZombie>();
	Scene.Play(5);
	Zombie->Wound();
	Scene.Play(1);
	EXPECT_EQ(Scene.Clients[0]->Find(Zombie)->Wounds, 1);
}

TEST(AZombieOfTheExampleThatDiesLiesStillAsACorpseOnClients)
{
	FHordeScene Scene(1, 1, {}, {});
	AHordeZombie* Zombie = Scene.Horde()[0];
	Zombie->SetActorLocation({3000, 0, 100});
	Scene.Session.Tick(30);
	Zombie->Die();
	const FVector Location = Zombie->GetActorLocation();
	Scene.Session.Tick(30);
	const AHordeZombie* Copy = Scene.Clients[0]->Find(Zombie);
	EXPECT(Copy && Copy->ZombieLOD->IsCorpse() && FVector::Dist(Copy->GetActorLocation(), Location) < 1);
}
