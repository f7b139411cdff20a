#include "Components/SkeletalMeshComponent.h"
#include "Support/TestSupport.h"
#include "ZombieWaveSubsystem.h"

TEST(AnInvisibleZombiesHitboxesAreWhereItIsEvenIfTheGameChoosesToStopTheirPose)
{
	for (const bool bKeepsMesh : {true, false})
	{
		Configure(bKeepsMesh ? "" : "bInvisibleMesh=False");
		FStandInSession Session({.NetMode = NM_Standalone});
		ATestZombie* Zombie = Session.Spawn<ATestZombie>({-5000, 0, 0});
		const USkeletalMeshComponent* Mesh = Zombie->GetMesh();
		Zombie->Walk({0, 300, 0});
		for (int32 Frame = 0; Frame < 100; ++Frame)
		{
			Session.Tick();
			REQUIRE(Mesh->StandInHitboxLocation == Mesh->GetComponentLocation());
		}
		EXPECT_EQ(Mesh->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipAllBones, !bKeepsMesh);
		// It moves and dies within one frame, and its ragdoll starts from the bodies.
		Zombie->SetActorLocation({-9000, 0, 0});
		Zombie->LOD->Deactivate();
		EXPECT(Mesh->StandInHitboxLocation == Mesh->GetComponentLocation());
	}
}

TEST(AMeshThatTheGameHidesOutOfViewStaysHidden)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	ATestZombie* Zombie = Session.Spawn<ATestZombie>({-5000, 0, 0});
	Session.Tick(5);
	EXPECT(Zombie->LOD->GetLOD() == EZombieOptimizeLOD::Invisible && Zombie->GetMesh()->IsVisible());
	Zombie->GetMesh()->SetVisibility(false);
	Zombie->SetActorLocation({500, 0, 0});
	Session.Tick(5);
	Zombie->LOD->Deactivate();
	EXPECT(!Zombie->GetMesh()->IsVisible());
}

TEST(AListenHostsCameraNeverHidesAReplicatedMeshFromOthers)
{
	Configure("bInvisibleMesh=False");
	FStandInSession Session({.NetMode = NM_ListenServer});
	const FStandInClient& Victim = Session.Join({.Location = {-2000, 0, 0}});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-1800, 0, 0});
	Zombie->GetMesh()->SetIsReplicated(true);
	Session.Tick(30);
	EXPECT(Zombie->LOD->GetDrawLOD() == EZombieOptimizeLOD::Invisible && Victim.Find(Zombie)->GetMesh()->IsVisible());
}

TEST(FewerIterationsAndLongerTicksDrawNoWarningFromTheEngine)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	ATestZombie* Unseen = Session.Spawn<ATestZombie>({-8000, 0, 0});
	ATestZombie* Far = Session.Spawn<ATestZombie>({8000, 0, 0});
	Unseen->Walk({0, 100, 0});
	Far->Walk({0, 100, 0});
	Session.Tick(85);
	Session.Tick(1, 0.3f);
	Session.Tick(20);
	// The tick that wakes it makes up the time that it slept.
	Session.GetHost()->SetControlRotation({0, 180, 0});
	Session.Tick(3);
	EXPECT_BETWEEN(Unseen->GetActorLocation().Y, 389, 391);
	EXPECT_EQ(CountComplaints(), 0);
	EXPECT_BETWEEN(Unseen->GetCharacterMovement()->MaxSimulationTimeStep, 0.05, 0.41);
	Unseen->LOD->Deactivate();
	Far->LOD->Deactivate();
	Session.Tick(2);
	EXPECT(Far->GetCharacterMovement()->MaxSimulationTimeStep == 0.05f && Unseen->GetCharacterMovement()->MaxSimulationTimeStep == 0.05f);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AZombieNeverJumpsIntoViewInOneLongTick)
{
	for (const ENetMode NetMode : {NM_Standalone, NM_DedicatedServer})
	{
		for (const double StartCm : {3000, 3200, 3400})
		{
			FStandInSession Session({.NetMode = NetMode});
			const FStandInClient* Client = NetMode == NM_Standalone ? nullptr : &Session.Join();
			ATestZombie* Zombie = Session.Spawn<ATestZombie>({-StartCm, 1400, 0});
			Zombie->Walk({600, 0, 0});
			Session.Tick(30);
			const ATestZombie* Shown = Client ? Client->Find(Zombie) : Zombie;
			EXPECT_EQ(Shown->GetCharacterMovement()->GetComponentTickInterval(), 1);
			// The view and its margin begin at about 650.
			while (Zombie->GetActorLocation().X < 1500)
			{
				const double BeforeCm = Shown->GetActorLocation().X;
				Session.Tick();
				REQUIRE(Shown->GetActorLocation().X < 700 || FMath::Abs(Shown->GetActorLocation().X - BeforeCm) < 21);
			}
		}
	}
}

TEST(AFollowerKeepsTheZombiesNearItInDetailInAStandaloneGame)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-30000, 0, 0});
	Session.GetWorld()->GetSubsystem<UZombieWaveSubsystem>()->AddFollower(Session.Spawn<ACharacter>({-30200, 0, 0}));
	Session.Tick(3);
	EXPECT(Zombie->LOD->GetLOD() == EZombieOptimizeLOD::LOD0 && Zombie->GetCharacterMovement()->GetComponentTickInterval() == 0);
}
