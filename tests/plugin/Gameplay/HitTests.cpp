#include "Engine/ActorChannel.h"
#include "Gameplay/TestWaveZombie.h"

static void ReportHitOn(AActor* Zombie, float Damage)
{
	Zombie->GetWorld()->GetSubsystem<UZombieHitSubsystem>()->ReportHit(MakeHit(Zombie, Damage));
}

TEST(HitDetailsGoToEachConnectionByItsDistanceAndItsChannel)
{
	Configure("EventsHitDetailsDistanceCm=8000");
	FStandInSession Session({.NetMode = NM_ListenServer});
	FStandInClient& Near = Session.Join({.Location = {500, 0, 0}});
	FStandInClient& Middle = Session.Join({.Location = {5000, 0, 0}});
	const FStandInClient& Far = Session.Join({.Location = {9000, 0, 0}});
	FStandInClient& Split = Session.Join({.Location = {0, 9000, 0}});
	Split.AddSplitScreenPlayer({0, 500, 0});
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	ATestWaveZombie* Unseen = Session.Spawn<ATestWaveZombie>();
	Unseen->SetNetCullDistanceSquared(1000 * 1000);
	Session.Tick(15);
	const ATestHitListener* Heard[] = {ATestHitListener::In(Session.GetWorld()), ATestHitListener::In(Near.GetWorld()),
		ATestHitListener::In(Middle.GetWorld()), ATestHitListener::In(Far.GetWorld()), ATestHitListener::In(Split.GetWorld())};
	const auto ExpectHeard = [&](const TArray<int32>& Counts)
	{
		for (int32 Index = 0; Index < Counts.Num(); ++Index)
		{
			EXPECT_EQ(Heard[Index]->Hits.Num(), Counts[Index]);
		}
	};
	ReportHitOn(Zombie, 7);
	ReportHitOn(Unseen, 8);
	Session.Tick(3);
	ExpectHeard({2, 2, 1, 0, 2});
	EXPECT(Heard[2]->Hits[0].Zombie == Middle.Find(Zombie) && Heard[2]->Hits[0].Damage == 7);

	// Only a near player's hits are sent again.
	Near.SetLink({.Loss = 1});
	Middle.SetLink({.Loss = 1});
	ReportHitOn(Zombie, 9);
	Session.Tick(2);
	Near.SetLink({});
	Middle.SetLink({});
	Session.Tick(10);
	ExpectHeard({3, 3, 1, 0, 3});
}

TEST(FiveThousandHitsInOneFrameAllArriveInOrderWithinHalfTheReliableBuffer)
{
	FStandInSession Session({.CollectionIntervalSeconds = 1});
	const FStandInClient& Client = Session.Join({.Link = {.OneWayLatencySeconds = 0.1, .Loss = 0.05f}});
	FStandInClient& Leaver = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Session.Tick(60);
	const ATestHitListener* Heard = ATestHitListener::In(Client.GetWorld());
	for (int32 Hit = 0; Hit < 5000; ++Hit)
	{
		ReportHitOn(Zombie, Hit);
	}
	Session.Tick(10);
	Zombie->Destroy();
	Session.Leave(Leaver);
	for (int32 Frame = 0; Frame < 200; ++Frame)
	{
		Session.Tick();
		REQUIRE(Client.GetConnection());
		REQUIRE(Client.GetConnection()->FindActorChannelRef(Client.GetController())->NumOutRec <= RELIABLE_BUFFER / 2);
	}
	REQUIRE(Heard->Hits.Num() == 5000);
	for (int32 Hit = 0; Hit < 5000; ++Hit)
	{
		REQUIRE(Heard->Hits[Hit].Damage == Hit);
	}
	EXPECT(!Heard->Hits.Last().Zombie);
}

TEST(HitsWaitWhileAStalledClientsBufferIsHalfFull)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Session.Tick(15);
	Client.SetLink({.OneWayLatencySeconds = 15});
	for (int32 Frame = 0; Frame < RELIABLE_BUFFER + 50; ++Frame)
	{
		ReportHitOn(Zombie, 1);
		Session.Tick();
	}
	REQUIRE(Client.GetConnection());
	EXPECT_EQ(Client.GetConnection()->FindActorChannelRef(Client.GetController())->NumOutRec, double(RELIABLE_BUFFER) / 2);
}

TEST(AHitOnADormantZombieReachesTheClientThatKeepsIt)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Zombie->SetNetDormancy(DORM_DormantAll);
	Session.Tick(70);
	REQUIRE(!Client.GetController()->GetNetConnection()->FindActorChannelRef(Zombie));
	const ATestHitListener* Heard = ATestHitListener::In(Client.GetWorld());
	ReportHitOn(Zombie, 7);
	Session.Tick(3);
	EXPECT(Heard->Hits.Num() == 1 && Heard->Hits[0].Zombie == Client.Find(Zombie));
}
