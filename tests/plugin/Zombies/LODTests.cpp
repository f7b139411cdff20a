#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/GameStateBase.h"
#include "Support/TestSupport.h"
#include "ZombieOptimizeManager.h"
#include "ZombieOptimizeSettings.h"

using ELOD = EZombieOptimizeLOD;

TEST(ADedicatedServerSetsEachZombiesLODAndUpdateFrequency)
{
	Configure("GradesPromotion=0");
	FStandInSession Session;
	Session.Join();
	const double DistancesCm[] = {500, 1000, 2000, 9000, 12000};
	const float RatesHz[] = {12, 8, 6, 4, 1};
	const int32 Iterations[] = {4, 2, 2, 1, 2};
	TArray<ATestZombie*> Zombies;
	for (const double DistanceCm : DistancesCm)
	{
		Zombies.Add(Session.Spawn<ATestZombie>({-DistanceCm, 0, 0}));
	}
	Session.Tick(5);
	for (int32 Index = 0; Index < Zombies.Num(); ++Index)
	{
		EXPECT_EQ(Zombies[Index]->LOD->GetLOD(), Index);
		EXPECT_EQ(Zombies[Index]->LOD->GetRank(), Index);
		EXPECT_EQ(Zombies[Index]->GetNetUpdateFrequency(), RatesHz[Index]);
		EXPECT_EQ(Zombies[Index]->GetCharacterMovement()->MaxSimulationIterations, Iterations[Index]);
		EXPECT_EQ(Zombies[Index]->GetCharacterMovement()->GetComponentTickInterval(), Index == 4);
		EXPECT(!Zombies[Index]->LOD->PrimaryComponentTick.bCanEverTick);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(WithoutTheGraphAFasterGradeIsSentAtOnce)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestZombie* Zombie = Session.Spawn<ATestZombie>({12000, 0, 0});
	Session.Tick(10);
	Zombie->SetActorLocation({300, 0, 0});
	Session.Tick();
	EXPECT_EQ(Client.Find(Zombie)->GetActorLocation().X, 300);
}

TEST(AZombieBehindTheCameraIsHiddenAndShownInTheFrameOfTheTurn)
{
	Configure("bInvisibleMesh=False");
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-2000, 0, 0});
	Session.Tick(30);
	const ATestZombie* Copy = Client.Find(Zombie);
	REQUIRE(Copy);
	EXPECT(Copy->LOD->GetLOD() == ELOD::Invisible && !Copy->GetMesh()->IsVisible());
	Client.Look({0, 180, 0});
	Session.Tick();
	EXPECT(Copy->LOD->GetLOD() == ELOD::LOD2 && Copy->GetMesh()->IsVisible() && !Copy->GetMesh()->CastShadow);
}

TEST(AWalkerThatWasOutOfViewIsShownWhereItIs)
{
	for (const int32 HiddenFrames : {45, 55, 65})
	{
		FStandInSession Session;
		FStandInClient& Client = Session.Join();
		ATestZombie* Zombie = Session.Spawn<ATestZombie>({-2000, 0, 0});
		Zombie->Walk({0, 300, 0});
		Session.Tick(HiddenFrames);
		Client.Look({0, 180, 0});
		for (int32 Frame = 0; Frame < 3; ++Frame)
		{
			Session.Tick();
			// The client moves it once more after the server has.
			EXPECT_BETWEEN(Client.Find(Zombie)->GetActorLocation().Y - Zombie->GetActorLocation().Y, 9, 11);
		}
	}
}

TEST(AClientSmoothsRotationOnlyForTheNearestRanks)
{
	Configure("ZombiesSmoothedRanks=1");
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestZombie* Near = Session.Spawn<ATestZombie>({200, 0, 0});
	const ATestZombie* Far = Session.Spawn<ATestZombie>({400, 0, 0});
	Session.Tick(60, 1.f / 60);
	EXPECT(Client.Find(Near)->GetCharacterMovement()->GetPredictionData_Client_Character()->SmoothNetUpdateRotationTime > 0);
	EXPECT_EQ(Client.Find(Far)->GetCharacterMovement()->GetPredictionData_Client_Character()->SmoothNetUpdateRotationTime, 0);
}

TEST(AnAttackOrRootMotionWakesASleepingZombiesMovement)
{
	FStandInSession Session;
	Session.Join();
	ATestZombie* Attacker = Session.Spawn<ATestZombie>({-12000, 0, 0});
	ATestZombie* Lunger = Session.Spawn<ATestZombie>({-12000, 0, 0});
	Session.Tick(5);
	Attacker->LOD->SetAttacking(true);
	FStandInSession::SetRootMotion(*Lunger, true);
	for (ATestZombie* Zombie : {Attacker, Lunger})
	{
		Zombie->Walk({0, 300, 0});
	}
	Session.Tick(2);
	EXPECT(Attacker->GetActorLocation().Y > 0 && Lunger->GetActorLocation().Y > 0);
}

TEST(DeactivatingRestoresTheDesignersValuesAndNeverShowsWhatTheGameHid)
{
	Configure("bInvisibleMesh=False");
	FStandInSession Session({.NetMode = NM_ListenServer});
	ATestZombie* Zombie = Session.Spawn<ATestZombie>({100, 0, 0});
	ATestZombie* Cloaked = Session.Spawn<ATestZombie>({100, 0, 0});
	Session.Tick(5);
	Zombie->GetCapsuleComponent()->SetNotifyRigidBodyCollision(true);
	Zombie->GetCharacterMovement()->MaxSimulationIterations = 6;
	Cloaked->GetMesh()->SetVisibility(false);
	Zombie->SetActorLocation({-20000, 0, 0});
	Cloaked->SetActorLocation({-20000, 0, 0});
	Session.Tick(5);
	EXPECT(!Zombie->GetMesh()->IsVisible() && !Zombie->GetCapsuleComponent()->BodyInstance.bNotifyRigidBodyCollision);
	EXPECT(Zombie->GetMesh()->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipAllBones);

	Zombie->LOD->Deactivate();
	Cloaked->LOD->Deactivate();
	Session.Tick(5);
	EXPECT(Zombie->GetMesh()->IsVisible() && Zombie->GetMesh()->CastShadow && !Cloaked->GetMesh()->IsVisible());
	EXPECT(Zombie->GetMesh()->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipSimulatingBones);
	EXPECT(Zombie->GetCapsuleComponent()->BodyInstance.bNotifyRigidBodyCollision);
	EXPECT_EQ(Zombie->GetCharacterMovement()->MaxSimulationIterations, 6);
	EXPECT_EQ(Zombie->GetCharacterMovement()->GetComponentTickInterval(), 0);
	EXPECT_EQ(Zombie->GetNetUpdateFrequency(), 100);
	EXPECT_EQ(Zombie->LOD->GetRank(), INDEX_NONE);
}

TEST(APinnedZombieKeepsItsGrade)
{
	FStandInSession Session({.NetMode = NM_ListenServer});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({100, 0, 0});
	Zombie->LOD->PinGrade(EZombieOptimizeGrade::Grade4);
	Session.Tick(5);
	EXPECT_EQ(Zombie->GetNetUpdateFrequency(), 3);
	Zombie->LOD->PinGrade(EZombieOptimizeGrade::Invisible);
	Session.Tick();
	EXPECT(Zombie->LOD->GetGrade() == EZombieOptimizeGrade::Grade0);
}

TEST(AChangeEventMayDestroyAndSpawnZombies)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	Session.Tick();
	TArray<ATestZombie*> Zombies;
	int32 Events = 0;
	for (int32 Index = 0; Index < 10; ++Index)
	{
		ATestZombie* Zombie = Zombies.Add_GetRef(Session.Spawn<ATestZombie>({100, 0, 0}));
		Zombie->LOD->OnLODChanged.AddDynamic(Zombie, &ATestZombie::NoteLOD);
		Zombie->SetActorLocation({2000, 0, 0});
		Zombie->AfterLODChange = [&]
		{
			++Events;
			for (ATestZombie* Other : Zombies)
			{
				Other->Destroy();
				Session.Spawn<ATestZombie>({100, 0, 0});
			}
		};
	}
	Session.Tick(2);
	EXPECT_EQ(Events, 1);
	EXPECT_EQ(UZombieOptimizeManager::GetZombieOptimizeManager(Session.GetWorld())->CountZombiesInLOD(ELOD::LOD0), 10);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TheManagerIsAddedEverywhereAndTakesAnchors)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({50000, 0, 0});
	Session.Tick(10);
	UZombieOptimizeManager* Manager = UZombieOptimizeManager::GetZombieOptimizeManager(Session.GetWorld());
	REQUIRE(Manager && Manager->GetOwner() == Session.GetWorld()->GetGameState());
	EXPECT(UZombieOptimizeManager::GetZombieOptimizeManager(Client.GetWorld()));
	EXPECT(Zombie->LOD->GetLOD() == ELOD::Invisible);
	ACharacter* Follower = Session.Spawn<ACharacter>({50100, 0, 0});
	Manager->AddAnchor(Follower);
	Session.Tick();
	EXPECT(Zombie->LOD->GetLOD() == ELOD::LOD0);
	Follower->Destroy();
	Session.Tick();
	EXPECT(Zombie->LOD->GetLOD() == ELOD::Invisible);
}

TEST(InvalidSettingsAreNamedAndTheOldOnesStay)
{
	Configure("ZombiesLod0DistanceCm=1000");
	FStandInSession Session({.NetMode = NM_Standalone});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({900, 0, 0});
	UZombieOptimizeManager& Manager = *UZombieOptimizeManager::GetZombieOptimizeManager(Session.GetWorld());
	GetMutableDefault<UZombieOptimizeSettings>()->ZombiesLod0DistanceCm = -1;
	EXPECT(!Manager.ReloadSettings());
	EXPECT_LOGGED("lod0_distance_cm", 1);
	Session.Tick(2);
	EXPECT(Zombie->LOD->GetLOD() == ELOD::LOD0);
	GetMutableDefault<UZombieOptimizeSettings>()->ZombiesLod0DistanceCm = 100;
	EXPECT(Manager.ReloadSettings());
	Session.Tick(2);
	EXPECT(Zombie->LOD->GetLOD() == ELOD::LOD1);
}

#if !UE_BUILD_SHIPPING
TEST(AFailedManagerGivesZombiesBackTheirSettings)
{
	Configure("bInvisibleMesh=False");
	FStandInSession Session({.NetMode = NM_Standalone});
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-20000, 0, 0});
	Session.Tick(5);
	EXPECT(!Zombie->GetMesh()->IsVisible());
	Session.Exec(TEXT("ZombieOptimize.Abandon"));
	const ATestZombie* Late = Session.Spawn<ATestZombie>({-20000, 0, 0});
	Session.Tick(5);
	EXPECT(Zombie->GetMesh()->IsVisible() && Late->GetMesh()->IsVisible());
	EXPECT_LOGGED("Error: The zombie manager failed", 1);
}
#endif
