#include "Crowd/CrowdScene.h"
#include "Example/HordeScene.h"
#include "HordeCrowd.h"
#include "StandInNavMesh.h"
#include "ZombieLODComponent.h"

LONG_TEST(TheWalkTakesTheExamplesWaveAcrossALevelToBecomeActorsAttackAndBeShotDead)
{
	constexpr int32 Count = 30;
	FHordeScene Scene(0, 0, {}, {});
	UWorld* World = Scene.Session.GetWorld();
	FStandInClient& Client = Scene.Session.Join({.Location = {0, 0, 88}, .Link = {.OneWayLatencySeconds = 0.03}});
	Scene.Session.Tick(15);
	// The only way is through a gate 2 m wide, far to one side.
	StandInNavMesh::LayOut(World,
		{.Floors = {{{-1000, -3000, 0}, {9000, 3000, 0}}},
			.Walls = {FBox({4400, -3000, 0}, {4500, 2000, 300}), FBox({4400, 2200, 0}, {4500, 3000, 300})}});
	World->StandInFloors.Add(FBox({-1000, -3000, -10}, {9000, 3000, 0}));
	UZombieCrowdKind* Kind = MakeCrowdKind(AHordeZombie::StaticClass());
	Kind->bWalks = true;
	Kind->MinSpeedCmPerSecond = 450;
	Kind->MaxSpeedCmPerSecond = 600;
	AHordeCrowd* Spawner = World->SpawnActorDeferred<AHordeCrowd>(AHordeCrowd::StaticClass(), FTransform(FVector(7000, -1000, 88)));
	Spawner->Kind = Kind;
	Spawner->ZombieCount = Count;
	Spawner->RadiusCm = 800;
	Spawner->FinishSpawning(FTransform(FVector(7000, -1000, 88)));

	UZombieCrowdSubsystem& Crowd = CrowdOf(World);
	const ATestCrowdListener& Seen = ATestCrowdListener::In(Client.GetWorld());
	AHordePlayerController& Shooter = *CastChecked<AHordePlayerController>(Client.Find(Client.GetController()));
	TSet<FZombieCrowdHandle> AtTheGate, Attackers;
	TArray<FZombieCrowdPose> Poses;
	int32 StepsOffTheMesh = 0;
	for (int32 Frame = 0; Frame < 40 * 30 && Crowd.CountZombies() > 0; ++Frame)
	{
		Scene.Session.Tick();
		Crowd.GetPoses(Poses);
		for (const FZombieCrowdPose& Pose : Poses)
		{
			StepsOffTheMesh += !StandInNavMesh::IsOnMesh(World, Pose.Location - FVector(0, 0, 88));
			FVector::Dist2D(Pose.Location, {4450, 2100, 0}) < 100 ? AtTheGate.Add(Pose.Zombie) : void();
			Pose.bIsAttacking&& Pose.bHasActor ? Attackers.Add(Pose.Zombie) : void();
		}
		// The player holds fire until all are attacking, and then aims at what the client shows.
		CrowdOf(Client.GetWorld()).GetPoses(Poses);
		if (Attackers.Num() == Count && !Poses.IsEmpty() && Frame % 3 == 0)
		{
			FVector Eyes(0);
			FRotator View(0, 0, 0);
			Shooter.GetPlayerViewPoint(Eyes, View);
			Shooter.ServerShoot((Poses[0].Location - Eyes).GetSafeNormal());
		}
	}
	Scene.Session.Tick(15);

	EXPECT_EQ(AtTheGate.Num(), Count);
	EXPECT_EQ(Attackers.Num(), Count);
	EXPECT_EQ(Shooter.ConfirmedHits, Count);
	EXPECT_EQ(Crowd.CountZombies() + CrowdOf(Client.GetWorld()).CountZombies(), 0);
	for (const FZombieCrowdHandle Zombie : Attackers)
	{
		EXPECT(Seen.Stories.FindRef(Zombie) == TEXT("entered died left:died "));
	}
	EXPECT_EQ(StepsOffTheMesh + CountComplaints(), 0);
}
