#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Support/TestSupport.h"

static int32 LODOf(const ATestZombie* Zombie)
{
	return static_cast<int32>(Zombie->LOD->GetLOD());
}

static constexpr int32 InvisibleLOD = static_cast<int32>(EZombieOptimizeLOD::Invisible);

TEST(AZombieTakesAFartherLODOnlyFivePercentPastTheEdge)
{
	FStandInSession Session;
	Session.Join();
	ATestZombie* Zombie = Session.Spawn<ATestZombie>();
	for (const auto& [HeightCm, Expected] : {TPair<double, int32>{590, 0}, {625, 0}, {635, 1}, {605, 1}, {595, 0}})
	{
		Zombie->SetActorLocation({0, 0, HeightCm});
		Session.Tick();
		EXPECT_EQ(LODOf(Zombie), Expected);
	}
}

TEST(ADedicatedServerMeasuresToASpectatorsViewTargetAndWithNobodyAllAreInvisible)
{
	FStandInSession Session;
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({30000, 0, 0});
	Session.Tick();
	EXPECT_EQ(LODOf(Zombie), InvisibleLOD);
	Session.Join({.bHasPawn = false}).GetController()->SetViewTarget(Session.Spawn<ACharacter>({31000, 0, 0}));
	Session.Tick(2);
	EXPECT_EQ(LODOf(Zombie), 1);
}

TEST(ALocalCameraHidesOnlyWhatIsOutOfViewAndBeyondLOD1AndZoomShortensTheDistance)
{
	Configure("bInvisibleMesh=False");
	FStandInSession Session({.NetMode = NM_Standalone});
	const ATestZombie* NearBehind = Session.Spawn<ATestZombie>({-1000, 0, 0});
	const ATestZombie* FarBehind = Session.Spawn<ATestZombie>({-2000, 0, 0});
	const ATestZombie* Ahead = Session.Spawn<ATestZombie>({2000, 0, 0});
	const ATestZombie* Distant = Session.Spawn<ATestZombie>({40000, 0, 0});
	Session.Tick(3);
	EXPECT(LODOf(NearBehind) == 1 && LODOf(FarBehind) == InvisibleLOD && LODOf(Ahead) == 2 && LODOf(Distant) == InvisibleLOD);
	EXPECT(Distant->GetMesh()->IsVisible() && Distant->GetCharacterMovement()->GetComponentTickInterval() == 0);
	Session.GetHost()->PlayerCameraManager->SetFOV(20);
	Session.Tick(3);
	EXPECT_EQ(LODOf(Ahead), 0);
}

TEST(AListenServersCameraDecidesOnlyHowAZombieIsDrawn)
{
	Configure("GradesPromotion=0\nbInvisibleMesh=False");
	FStandInSession Session({.NetMode = NM_ListenServer});
	Session.Join({.Location = {-5000, 0, 0}});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-5300, 0, 0});
	Session.Tick(5);
	EXPECT(!Zombie->GetMesh()->IsVisible() && LODOf(Zombie) == 0);
	EXPECT(Zombie->GetMesh()->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipSimulatingBones);
	EXPECT_EQ(Zombie->GetCharacterMovement()->GetComponentTickInterval(), 0);
	EXPECT_EQ(Zombie->GetNetUpdateFrequency(), 12);
}

TEST(TwoHundredZombiesHaveRanksInFrame4AndNewOnesInFrame8)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 200; ++Index)
	{
		Zombies.Add(Session.Spawn<ATestZombie>({1000, 0, 0}));
	}
	for (int32 Frame = 1; Frame <= 8; ++Frame)
	{
		Session.Tick();
		// All are equally far until the last steps forward, so the oldest leads.
		EXPECT_EQ(Zombies[0]->LOD->GetRank(), Frame < 4 ? INDEX_NONE : Frame < 8 ? 0 : 1);
		if (Frame == 4)
		{
			Zombies.Last()->SetActorLocation({900, 0, 0});
		}
	}
}

TEST(ALapTakesAtMostFiveFramesWhileZombiesComeAndGo)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join({.Location = {50000, 0, 0}});
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 500; ++Index)
	{
		Zombies.Add(Session.Spawn<ATestZombie>());
	}
	Session.Tick(5);
	Client.GetPawn()->SetActorLocation({100, 0, 0});
	for (int32 Frame = 0; Frame < 5; ++Frame)
	{
		std::exchange(Zombies[Frame * 50], Session.Spawn<ATestZombie>())->Destroy();
		Session.Tick();
		EXPECT_EQ(Zombies.ContainsByPredicate([](const ATestZombie* Zombie) { return LODOf(Zombie) != 0; }), Frame < 4);
	}
	EXPECT(!Zombies.ContainsByPredicate(
		[](const ATestZombie* Zombie) { return Zombie->GetCharacterMovement()->MaxSimulationIterations != 4; }));
}

TEST(FiftyZombiesAFrameGetAFartherLODsMovementOldestFirstAndANearerOneNeverWaits)
{
	Configure("ZombiesDistanceUpdatesPerFrame=0\nZombiesMaxLapFrames=0");
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	TArray<ATestZombie*> Zombies;
	for (int32 Index = 0; Index < 120; ++Index)
	{
		Zombies.Add(Session.Spawn<ATestZombie>({100, 0, 0}));
	}
	const auto CountWithIterations = [&Zombies](int32 Iterations)
	{
		int32 Count = 0;
		for (const ATestZombie* Zombie : Zombies)
		{
			Count += Zombie->GetCharacterMovement()->MaxSimulationIterations == Iterations;
		}
		return Count;
	};
	Session.Tick(2);
	// The first ten leave a frame after the rest, and so are served last.
	for (int32 Frame = 0; Frame < 3; ++Frame)
	{
		for (int32 Index = 0; Index < Zombies.Num(); ++Index)
		{
			Zombies[Index]->SetActorLocation({Frame == 0 && Index < 10 ? 100.0 : 5000.0, 0, 0});
		}
		Session.Tick();
		EXPECT_EQ(CountWithIterations(1), FMath::Min(50 * (Frame + 1), 120));
		EXPECT_EQ(Zombies[0]->GetCharacterMovement()->MaxSimulationIterations, Frame < 2 ? 4 : 1);
	}
	Client.GetPawn()->SetActorLocation({5100, 0, 0});
	Session.Tick();
	EXPECT_EQ(CountWithIterations(4), 120);
}

TEST(EachLODSetsItsShadowAndHitEventsUnlessTheGameSwitchesThatRowOff)
{
	for (const bool bManages : {true, false})
	{
		Configure(bManages ? "" : "bZombiesManageShadow=False\nbZombiesManageHitEvents=False");
		FStandInSession Session({.NetMode = NM_Standalone});
		ATestZombie* Zombie = Session.Spawn<ATestZombie>({500, 0, 0});
		Session.Tick();
		Zombie->GetCapsuleComponent()->SetNotifyRigidBodyCollision(true);
		for (const double DistanceCm : {500, 1000, 2000, 9000, -20000})
		{
			Zombie->SetActorLocation({DistanceCm, 0, 0});
			Session.Tick(2);
			EXPECT_EQ(Zombie->GetMesh()->CastShadow, !bManages || LODOf(Zombie) == 0);
			EXPECT_EQ(Zombie->GetCapsuleComponent()->BodyInstance.bNotifyRigidBodyCollision, !bManages || LODOf(Zombie) <= 1);
		}
	}
}

TEST(AFallingZombieMovesEveryFrameAtAnyDistance)
{
	FStandInSession Session;
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>();
	Session.Tick(2);
	EXPECT_EQ(Zombie->GetCharacterMovement()->GetComponentTickInterval(), 1);
	Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Session.Tick();
	EXPECT_EQ(Zombie->GetCharacterMovement()->GetComponentTickInterval(), 0);
}

TEST(AClientStopsSmoothingRotationAtALowFrameRate)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({200, 0, 0});
	Session.Tick(100, 1.f / 20);
	EXPECT_EQ(Client.Find(Zombie)->GetCharacterMovement()->GetPredictionData_Client_Character()->SmoothNetUpdateRotationTime, 0);
}

TEST(TheSendRateFollowsLODRankAndAttack)
{
	struct FCase
	{
		double DistanceCm;
		int32 Rank;
		bool bIsAttacking;
		float RateHz;
	};
	const FCase Cases[] = {{500, 40, false, 12}, {1000, 31, false, 8}, {1000, 31, true, 8}, {2000, 30, false, 12}, {2000, 31, false, 6},
		{9000, 30, false, 8}, {9000, 31, false, 4}, {9000, 31, true, 6}, {12000, 0, true, 1}};
	for (const FCase& Case : Cases)
	{
		FStandInSession Session({.NetMode = NM_ListenServer});
		for (int32 Nearer = 0; Nearer < Case.Rank; ++Nearer)
		{
			Session.Spawn<ATestZombie>({100, 0, 0});
		}
		const ATestZombie* Zombie = Session.Spawn<ATestZombie>({Case.DistanceCm, 0, 0});
		Session.Tick(2);
		Zombie->LOD->SetAttacking(Case.bIsAttacking);
		Session.Tick();
		EXPECT_EQ(Zombie->GetNetUpdateFrequency(), Case.RateHz);
	}
}
