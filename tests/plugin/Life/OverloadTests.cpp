#include "Life/LifeActors.h"
#include "Life/LifeScene.h"
#include "Net/UnrealNetwork.h"

void AHeavyZombie::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AHeavyZombie, Outfit);
}

/** Heavy zombies in view of a player at the origin, who dodge about so that each needs many updates. */
struct FCrowd
{
	FCrowd(FStandInSession& Session, int32 Count)
	{
		for (int32 Index = 0; Index < Count; ++Index)
		{
			Zombies.Add(Session.Spawn<AHeavyZombie>({FMath::FRandRange(700.0, 3000.0), FMath::FRandRange(-600.0, 600.0), 0}));
		}
	}

	void Dodge() const
	{
		for (AHeavyZombie* Zombie : Zombies)
		{
			Zombie->Walk(FRotator(0, FMath::FRandRange(0.0, 360.0), 0).Vector() * 400);
		}
	}

	TArray<AHeavyZombie*> Zombies;
};

static void ExpectMontagesAtOnce(FLifeScene& Scene)
{
	ATestWaveZombie* Biter = Scene.Living(200);
	const ATestWaveZombie* Copy = Scene.Near.Find(Biter);
	const ATestHitListener* Listener = ATestHitListener::In(Scene.Near.GetWorld());
	UZombieHitSubsystem* Hits = Scene.Session.GetWorld()->GetSubsystem<UZombieHitSubsystem>();
	const FCrowd Crowd(Scene.Session, 800);
	int32 Played = 0;
	int64 BytesBefore = 0;
	int32 WholeAtFrame = 0;
	for (int32 Frame = 0; Frame < 600; ++Frame)
	{
		Crowd.Dodge();
		if (Frame % 7 == 0)
		{
			// An attack goes reliably, and a tagged montage does not.
			++Played % 2 == 0 ? Biter->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack)
							  : Biter->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
			Hits->ReportHit(MakeHit(Biter, 1));
		}
		BytesBefore = Frame == 500 ? Scene.Near.GetTraffic().Bytes : BytesBefore;
		Scene.Session.Tick();
		REQUIRE(Copy->Events.Num() == Played);
		WholeAtFrame = Scene.Near.Count<AHeavyZombie>() < Crowd.Zombies.Num() ? Frame + 1 : WholeAtFrame;
	}
	const double KBPerSecond = double(Scene.Near.GetTraffic().Bytes - BytesBefore) * 30 / 100 / 1000;
	printf("    %s: whole after %.1f s, and then %.0f KB/s\n", Scene.GetName(), WholeAtFrame / 30.0, KBPerSecond);
	// The wave took seconds to enter, and the zombies' share of the link was still full afterwards.
	EXPECT_BETWEEN(WholeAtFrame, 120, 480);
	EXPECT_BETWEEN(KBPerSecond, 65, 101);
	EXPECT_EQ(Listener->Hits.Num(), Played);
	EXPECT_EQ(Scene.Near.GetTraffic().RpcsDropped, 0);
}

LONG_TEST(ANearAttackersMontagesArriveAtOnceInAWaveAndInLastingOverload)
{
	UnderOurGraph(&ExpectMontagesAtOnce);
}

LONG_TEST(ANearAttackersMontagesArriveAtOnceEvenIfZombiesMayFillTheLink)
{
	UnderOurGraph(&ExpectMontagesAtOnce, "GraphZombieLinkShare=1");
}

LONG_TEST(AListenHostsUplinkHoldsAndIsSharedFairly)
{
	constexpr int32 UplinkBytes = 120000;
	UnderOurGraph(
		[](FLifeScene& Scene)
		{
			FStandInClient* Guests[] = {&Scene.Near, &Scene.Session.Join(), &Scene.Session.Join(), &Scene.Session.Join()};
			const FCrowd Crowd(Scene.Session, 400);
			int64 WorstBytes = 0;
			for (int32 Second = 0; Second < 15; ++Second)
			{
				Scene.Far.ResetTraffic();
				for (FStandInClient* Guest : Guests)
				{
					Guest->ResetTraffic();
				}
				for (int32 Frame = 0; Frame < 30; ++Frame)
				{
					Crowd.Dodge();
					Scene.Session.Tick();
				}
				int64 Bytes = Scene.Far.GetTraffic().Bytes;
				for (const FStandInClient* Guest : Guests)
				{
					Bytes += Guest->GetTraffic().Bytes;
					EXPECT_BETWEEN(Guest->GetTraffic().Bytes, UplinkBytes * 0.2, UplinkBytes * 0.28);
				}
				WorstBytes = FMath::Max(WorstBytes, Bytes);
			}
			printf("    %s: %d bytes in the worst second\n", Scene.GetName(), int(WorstBytes));
			// A second can begin with what the one before it had saved.
			EXPECT_BETWEEN(WorstBytes, UplinkBytes * 0.9, UplinkBytes * 1.01);
		},
		FString::Printf(TEXT("GraphUplinkBytesPerSecond=%d"), UplinkBytes), {.NetMode = NM_ListenServer});
}
