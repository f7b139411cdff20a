#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "NoArchiveZombie.h"
#include "StandInSession.h"
#include "StandInTest.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieLODComponent.h"
#include "ZombieReplicationGraph.h"

static const TCHAR* const GEverythingOn =
	TEXT("[/Script/ZombieOptimize.ZombieOptimizeSettings]\nbEnableReplicationGraph=True\nbStreamEnabled=True");

static void ExpectNoComplaint()
{
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("Error:")), 0);
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("Warning:")), 0);
}

TEST(WithoutAnArchiveZombiesReplicateAndNothingComplains)
{
	for (const bool bHasGraph : {false, true})
	{
		if (bHasGraph)
		{
			StandInTest::AddConfig(GEverythingOn);
		}
		FStandInSession Session;
		const FStandInClient& Client = Session.Join();
		AZombieOptimizeCharacter* Zombie = Session.Spawn<AZombieOptimizeCharacter>({1000, 0, 0});
		Session.Tick(30);
		const AZombieOptimizeCharacter* Copy = Client.Find(Zombie);
		REQUIRE(Copy);
		Zombie->SetActorLocation({2000, 0, 0});
		Zombie->GetZombieStatus()->SetDead(true);
		Session.Tick(30);
		EXPECT_BETWEEN(Copy->GetActorLocation().X, 1999, 2001);
		EXPECT(Copy->GetZombieStatus()->IsDead());
		EXPECT(!Zombie->GetZombieLOD()->IsMovementStreamed());
	}
	EXPECT(StandInTest::FindLogLine(TEXT("replicating through the engine's stock nodes")).Contains(TEXT("with no archive")));
	ExpectNoComplaint();
}

TEST(WithoutAnArchiveATeamStillKeepsItsActors)
{
	StandInTest::AddConfig(GEverythingOn);
	FStandInSession Session;
	const FStandInClient& Friend = Session.Join();
	const FStandInClient& Stranger = Session.Join();
	UZombieReplicationGraphNode& Node = UZombieReplicationGraph::Find(Session.GetWorld())->GetZombieNode();
	AZombieOptimizeCharacter* Scout = Session.Spawn<AZombieOptimizeCharacter>({1000, 0, 0});
	Node.SetConnectionTeams(Friend.GetController(), {1});
	Node.SetActorTeam(Scout, 1, false);
	Session.Tick(30);
	EXPECT(Friend.Find(Scout) && !Stranger.Find(Scout));
	ExpectNoComplaint();
}

TEST(WithoutAnArchiveMontagesPlayAndStopOnEveryMachine)
{
	UAnimMontage* Attack = StandInGameplay::MakeMontage(5);
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	AZombieOptimizeCharacter* Zombie = Session.Spawn<ANoArchiveZombie>({100, 0, 0});
	const UAnimMontage* Flinch = Zombie->GetZombieMontages()->HitReactions[0];
	Session.Tick(30);
	const AZombieOptimizeCharacter* Copy = Client.Find(Zombie);
	REQUIRE(Copy && Copy->GetMesh()->GetAnimInstance());
	const auto CountPlaying = [&](const UAnimMontage* Montage)
	{
		Session.Tick(5);
		return Zombie->GetMesh()->GetAnimInstance()->Montage_IsPlaying(Montage) +
			Copy->GetMesh()->GetAnimInstance()->Montage_IsPlaying(Montage);
	};

	EXPECT(Zombie->GetZombieMontages()->PlayDirectedHitReaction(FVector::ForwardVector, {}));
	EXPECT_EQ(CountPlaying(Flinch), 2);
	EXPECT(Zombie->GetZombieMontages()->PlayAttack(Attack));
	EXPECT_EQ(CountPlaying(Attack), 2);
	EXPECT(Zombie->GetZombieLOD()->IsAttacking());
	Zombie->GetMesh()->GetAnimInstance()->Montage_Stop(0.0f, Attack);
	EXPECT_EQ(CountPlaying(Attack), 0);
	EXPECT(!Zombie->GetZombieLOD()->IsAttacking());
	ExpectNoComplaint();
}

TEST(WithoutAnArchiveACrowdSaysOnceWhyNoneSpawns)
{
	FStandInSession Session({.NetMode = NM_ListenServer});
	UZombieCrowdSubsystem& Crowd = *Session.GetWorld()->GetSubsystem<UZombieCrowdSubsystem>();
	UZombieCrowdKind* Kind = GetMutableDefault<UZombieCrowdKind>();
	EXPECT(Crowd.SpawnWave(Kind, 10, {0, 0, 0}).IsEmpty() && !Crowd.SpawnZombie(Kind, {0, 0, 0}).IsSet());
	Session.Tick(5);
	EXPECT(Crowd.OverlapZombies({0, 0, 0}, 1000).IsEmpty());
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("Cause: this platform has no archive")), 1);
}
