#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Animation/ZombieUpdateRateComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "IAnimationBudgetAllocator.h"
#include "SignificanceManager.h"
#include "SkeletalMeshComponentBudgeted.h"

static void SwitchBudgetOn(UWorld* World, double BudgetMs)
{
	StandInTest::SetConsoleVariable(TEXT("a.Budget.Enabled"), 1);
	StandInTest::SetConsoleVariable(TEXT("a.Budget.BudgetMs"), BudgetMs);
	IAnimationBudgetAllocator::Get(World)->SetEnabled(true);
}

TEST(AServerTicksOnlyMontagesOutOfCombatAndThePoseInIt)
{
	FStandInSession Session;
	Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-1000, 0, 0});
	Zombie->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
	Session.Tick(15);
	EXPECT_EQ(Zombie->InspectMesh().PoseTicks, 0);
	EXPECT_BETWEEN(Zombie->GetAnimation()->Montage_GetPosition(nullptr), 0.49, 0.51);
	EXPECT_EQ(Zombie->GetZombieAnimation()->GetSignificance(), 0);
	EXPECT_EQ(StandInGameplay::CountSignificantObjects(Session.GetWorld()), 0);

	Zombie->GetZombieAnimation()->SetInCombat(true);
	Session.Tick();
	EXPECT(Zombie->InspectMesh().bHasFreshHitboxes);
	Zombie->GetZombieAnimation()->SetInCombat(false);
	Session.Tick(10);
	EXPECT_EQ(Zombie->InspectMesh().PoseTicks, 1);
}

TEST(AGracePeriodRunsDownInOrOutOfCombat)
{
	FStandInSession Session;
	Session.Join();
	ATestWaveZombie* Idle = Session.Spawn<ATestWaveZombie>({-1000, 0, 0});
	ATestWaveZombie* Fighter = Session.Spawn<ATestWaveZombie>({-1000, 500, 0});
	Fighter->GetZombieAnimation()->SetInCombat(true);
	Idle->GetZombieAnimation()->RequestPose(1);
	Fighter->GetZombieAnimation()->RequestPose(1);
	Session.Tick(45);
	Fighter->GetZombieAnimation()->SetInCombat(false);
	Session.Tick();
	EXPECT_BETWEEN(Idle->InspectMesh().PoseTicks, 30, 31);
	EXPECT_EQ(Fighter->InspectMesh().PoseTicks, 45);
}

TEST(AZombieNearALineOfAimHasFreshHitboxesAtAnyDistance)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	ATestWaveZombie* Far = Session.Spawn<ATestWaveZombie>({0, 50000, 0});
	ATestWaveZombie* Beside = Session.Spawn<ATestWaveZombie>({1000, 2000, 0});
	Session.Tick(10);
	EXPECT(!Far->InspectMesh().bHasFreshHitboxes);
	Client.Look({0, 90, 0});
	Session.Tick(3);
	EXPECT(Far->InspectMesh().bHasFreshHitboxes);
	EXPECT(!Beside->InspectMesh().bHasFreshHitboxes);
}

TEST(TheGameCanRefreshPosesBeforeATrace)
{
	FStandInSession Session;
	TArray<ATestWaveZombie*> InLine;
	for (int32 Index = 0; Index < 70; ++Index)
	{
		InLine.Add(Session.Spawn<ATestWaveZombie>({Index * 100.0, 0, 0}));
	}
	ATestWaveZombie* Beside = Session.Spawn<ATestWaveZombie>({0, 1000, 0});
	Session.Tick(10);
	EXPECT_EQ(UZombieAnimationComponent::RefreshPosesAlong(Session.GetWorld(), {-100, 0, 0}, {10000, 0, 0}), 70);
	EXPECT(InLine[0]->InspectMesh().bHasFreshHitboxes && InLine.Last()->InspectMesh().bHasFreshHitboxes);
	EXPECT(!Beside->InspectMesh().bHasFreshHitboxes);
	Beside->GetZombieAnimation()->RefreshPoseNow();
	EXPECT(Beside->InspectMesh().bHasFreshHitboxes);
	Session.Tick();
	EXPECT(!Beside->InspectMesh().bHasFreshHitboxes);
	// A second shot along the same line finds them fresh, as they must then be.
	EXPECT_EQ(UZombieAnimationComponent::RefreshPosesAlong(Session.GetWorld(), {-100, 0, 0}, {10000, 0, 0}), 0);
	EXPECT(InLine[0]->InspectMesh().bHasFreshHitboxes);
}

TEST(ANotifyCanAskForItsOwnMeshsPose)
{
	FStandInSession Session;
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	Zombie->GetZombieAnimation()->SetInCombat(true);
	bool bWasFresh = false;
	StandInGameplay::QueueNotify(Zombie->GetMesh(),
		[&]
		{
			Zombie->GetZombieAnimation()->RefreshPoseNow();
			bWasFresh = Zombie->InspectMesh().bHasFreshHitboxes;
		});
	Session.Tick();
	EXPECT(bWasFresh && Zombie->InspectMesh().PoseTicks == 1);
}

TEST(ARefreshFromANotifyNeitherReentersTheAnimationNorLosesOtherNotifies)
{
	for (const EStandInNotify Kind : {EStandInNotify::BranchingPoint, EStandInNotify::Queued})
	{
		for (const bool bIsTickedByMovement : {false, true})
		{
			FStandInSession Session;
			ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
			UAnimMontage* Grab = StandInGameplay::MakeMontage(1);
			int32 Fired = 0;
			StandInGameplay::AddNotify(Grab, 0.01f, Kind, [&] { Zombie->GetZombieAnimation()->RefreshPoseNow(); });
			StandInGameplay::AddNotify(Grab, 0.02f, EStandInNotify::Queued, [&] { ++Fired; });
			Session.Tick(2);
			Zombie->GetAnimation()->Montage_Play(Grab);
			if (bIsTickedByMovement)
			{
				Zombie->GetMesh()->bIsAutonomousTickPose = true;
				Zombie->GetMesh()->TickPose(0.03f, true);
				Zombie->GetMesh()->bIsAutonomousTickPose = false;
			}
			Session.Tick();
			EXPECT_EQ(Fired, 1);
			EXPECT(Zombie->InspectMesh().bHasFreshHitboxes);
		}
	}
}

TEST(AMontageWithNotifiesKeepsThePoseFreshForThem)
{
	for (const EStandInNotify Kind : {EStandInNotify::BranchingPoint, EStandInNotify::Queued, EStandInNotify::InSegment})
	{
		FStandInSession Session;
		ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
		UAnimMontage* Grab = StandInGameplay::MakeMontage(1);
		int32 PoseTicksAtNotify = 0;
		StandInGameplay::AddNotify(Grab, 0.49f, Kind, [&] { PoseTicksAtNotify = Zombie->InspectMesh().PoseTicks; });
		Zombie->GetZombieMontages()->HitReactions = {Grab};
		Session.Tick(2);
		Zombie->GetZombieMontages()->PlayHitReaction();
		Session.Tick(35);
		EXPECT_EQ(PoseTicksAtNotify, 15);
		EXPECT(!Zombie->GetZombieAnimation()->IsPoseKeptFresh());
	}
}

TEST(TheNotifiesOfAMontagesAnimationsFireUnseenWhoeverPlaysIt)
{
	for (const bool bIsOnClient : {false, true})
	{
		FStandInSession Session;
		const FStandInClient& Client = Session.Join();
		ATestWaveZombie* OnServer = Session.Spawn<ATestWaveZombie>({-1000, 0, 0});
		Session.Tick(10);
		ATestWaveZombie* Zombie = bIsOnClient ? Client.Find(OnServer) : OnServer;
		Zombie->GetMesh()->SetVisibility(false);
		// The game may replace the instance at any time.
		Zombie->GetMesh()->SetAnimInstanceClass(UAnimInstance::StaticClass());
		Session.Tick();
		UAnimMontage* Swing = StandInGameplay::MakeMontage(1);
		int32 Notifies = 0;
		for (const float Seconds : {0.01f, 0.9f})
		{
			StandInGameplay::AddNotify(Swing, Seconds, EStandInNotify::InSegment, [&] { ++Notifies; });
		}
		const int32 PoseTicks = Zombie->InspectMesh().PoseTicks;
		Zombie->GetAnimation()->Montage_Play(Swing);
		Session.Tick(60);
		EXPECT_EQ(Notifies, 2);
		EXPECT_BETWEEN(Zombie->InspectMesh().PoseTicks - PoseTicks, 30, 32);
	}
}

TEST(ARefreshOutsideTheMeshsTickIsImmediateDuringAMontageAndWithDeferredBodies)
{
	FStandInSession Session;
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	Zombie->GetMesh()->bDeferKinematicBoneUpdate = true;
	Zombie->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
	Session.Tick(5);
	Zombie->GetZombieAnimation()->RefreshPoseNow();
	EXPECT(Zombie->InspectMesh().bHasFreshHitboxes && Zombie->GetMesh()->bDeferKinematicBoneUpdate);
}

TEST(AServerRunsTheGraphOfAZombieThatItMovesByRootMotion)
{
	FStandInSession Session;
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	Session.Tick(5);
	Zombie->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
	Session.Tick(11);
	EXPECT_EQ(Zombie->InspectMesh().PoseTicks, 10);
	EXPECT(!Zombie->InspectMesh().bHasFreshHitboxes);
	Zombie->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromMontagesOnly);
	Session.Tick(10);
	EXPECT_EQ(Zombie->InspectMesh().PoseTicks, 11);
}

TEST(AClientLeavesTheTickOptionOfAZombieThatItMovesByRootMotion)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-500, 0, 0});
	Session.Tick(15);
	Client.Find(Zombie)->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
	Session.Tick();
	EXPECT(Client.Find(Zombie)->GetMesh()->VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPose);
}

TEST(ACorpseSoonGivesItsPlaceInTheBudgetToTheLiving)
{
	FStandInSession Session({.NetMode = NM_ListenServer});
	ATestWaveZombie* Killed = Session.Spawn<ATestWaveZombie>({300, 0, 0});
	const ATestWaveZombie* Living = Session.Spawn<ATestWaveZombie>({2000, 2000, 0});
	Killed->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Session.Tick(5);
	Killed->GetZombieStatus()->SetDead(true);
	EXPECT_EQ(Killed->InspectMesh().Significance, 1);
	const FStandInClient& Late = Session.Join();
	SwitchBudgetOn(Session.GetWorld(), 0.05);
	SwitchBudgetOn(Late.GetWorld(), 0.05);
	Session.Tick(30);
	EXPECT(!Killed->InspectMesh().bIsThrottled);
	EXPECT(Late.Find(Killed)->InspectMesh().bIsThrottled && !Late.Find(Living)->InspectMesh().bIsThrottled);
	Session.Tick(65);
	EXPECT(Killed->InspectMesh().bIsThrottled && !Living->InspectMesh().bIsThrottled);
	Killed->GetZombieStatus()->SetDead(false);
	Session.Tick(10);
	EXPECT(!Killed->InspectMesh().bIsThrottled);
}

TEST(AnUnseenCorpseStopsRunningItsGraphUnlessItsBonesAreWanted)
{
	using EOption = EVisibilityBasedAnimTickOption;
	FStandInSession Session;
	ATestWaveZombie* Plain = Session.Spawn<ATestWaveZombie>();
	ATestWaveZombie* Searched = Session.Spawn<ATestWaveZombie>();
	Session.Tick(2);
	Plain->GetZombieStatus()->SetDead(true);
	Searched->GetZombieStatus()->SetDead(true);
	Searched->GetMesh()->VisibilityBasedAnimTickOption = EOption::AlwaysTickPoseAndRefreshBones;
	Session.Tick(150);
	EXPECT_BETWEEN(Plain->InspectMesh().PoseTicks, 90, 91);
	EXPECT(Searched->InspectMesh().bHasFreshHitboxes);
	Plain->GetZombieAnimation()->DestroyComponent();
	EXPECT(Plain->GetMesh()->VisibilityBasedAnimTickOption == EOption::AlwaysTickPose);
}

TEST(ARefreshReachesAMeshThatTheBudgetThrottlesAndLeavesItThrottled)
{
	FStandInSession Session({.NetMode = NM_ListenServer});
	SwitchBudgetOn(Session.GetWorld(), 0);
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({300, 300, 0});
	Session.Tick(2);
	for (int32 Frame = 0; Frame < 4; ++Frame)
	{
		Session.Tick();
		Zombie->GetZombieAnimation()->RefreshPoseNow();
		EXPECT(Zombie->InspectMesh().bHasFreshHitboxes && Zombie->GetMesh()->IsUsingExternalTickRateControl());
	}
}

TEST(AListenServersBudgetNeverThrottlesAZombieInCombat)
{
	FStandInSession Session({.NetMode = NM_ListenServer});
	SwitchBudgetOn(Session.GetWorld(), 0);
	ATestWaveZombie* Idle = Session.Spawn<ATestWaveZombie>({300, 300, 0});
	ATestWaveZombie* Fighter = Session.Spawn<ATestWaveZombie>({-5000, 0, 0});
	Fighter->GetZombieAnimation()->SetInCombat(true);
	Session.Tick(2);
	for (int32 Frame = 0; Frame < 8; ++Frame)
	{
		Session.Tick();
		EXPECT(Idle->InspectMesh().bIsThrottled && Fighter->InspectMesh().bHasFreshHitboxes);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AnAttackingGiantsSignificanceFollowsTheRuleOnAListenServerAndAClient)
{
	Configure("bUpdateSignificanceManager=True");
	FStandInSession Session({.NetMode = NM_ListenServer});
	const FStandInClient& Client = Session.Join();
	TArray<ATestWaveZombie*> Zombies;
	for (int32 Index = 0; Index < 5; ++Index)
	{
		// At the camera's side the penalty is 0.3.
		Zombies.Add(Session.Spawn<ATestWaveZombie>({0, 100.0 + Index * 100, 0}));
	}
	Session.Tick(15);
	ATestWaveZombie* Giant = Zombies[3];
	Giant->GetZombieLOD()->SetGiant(true);
	Client.Find(Giant)->GetZombieLOD()->SetGiant(true);
	Giant->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Session.Tick(10);
	for (const auto& [Zombie, Expected] : {TPair<ATestWaveZombie*, double>{Giant, 3.1}, {Client.Find(Giant), 3.7}})
	{
		const float Managed = USignificanceManager::Get(Zombie->GetWorld())->GetSignificance(Zombie->GetZombieAnimation());
		EXPECT_BETWEEN(Managed, Expected - 0.001, Expected + 0.001);
	}
	EXPECT_EQ(Client.Find(Giant)->InspectMesh().Significance, Client.Find(Giant)->GetZombieAnimation()->GetSignificance());
	EXPECT(!Client.Find(Giant)->GetZombieAnimation()->IsPoseKeptFresh());
}

TEST(TheSignificanceManagerHoldsOnlyTheLivingAndOnlyOnceSomeoneUpdatesIt)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	USignificanceManager* Manager = USignificanceManager::Get(Session.GetWorld());
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({0, 300, 0});
	int32 GamesEvaluations = 0;
	Manager->RegisterObject(Zombie, NAME_None, [&](auto*, const FTransform&) { return float(++GamesEvaluations); });
	Session.Tick(5);
	EXPECT_EQ(GamesEvaluations, 0);
	EXPECT_EQ(StandInGameplay::CountSignificantObjects(Session.GetWorld()), 1);
	Manager->Update(MakeArrayView(&FTransform::Identity, 1));
	Session.Tick();
	EXPECT_BETWEEN(Manager->GetSignificance(Zombie->GetZombieAnimation()), 0.69, 0.71);
	Manager->UnregisterObject(Zombie);

	Zombie->GetZombieStatus()->SetDead(true);
	EXPECT_BETWEEN(Zombie->InspectMesh().Significance, 0.69, 0.71);
	EXPECT_EQ(StandInGameplay::CountSignificantObjects(Session.GetWorld()), 0);
	EXPECT(Zombie->GetMesh()->VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPose);
	Zombie->GetZombieStatus()->SetDead(false);
	EXPECT_EQ(StandInGameplay::CountSignificantObjects(Session.GetWorld()), 1);
	Zombie->Destroy();
	EXPECT_EQ(StandInGameplay::CountSignificantObjects(Session.GetWorld()), 0);
}

TEST(ThePluginSaysOnceThatTheBudgetIsOffAndFeedsItOnceItIsOn)
{
	TArray<ATestWaveZombie*> Zombies;
	const auto LoadMap = [&](FStandInSession& Loading)
	{ Zombies = {Loading.Place<ATestWaveZombie>({2000, 2000, 0}), Loading.Place<ATestWaveZombie>({300, 300, 0})}; };
	FStandInSession Session({.NetMode = NM_Standalone, .LoadMap = LoadMap});
	IAnimationBudgetAllocator::Get(Session.GetWorld())->SetEnabled(true);
	Session.Tick(30);
	EXPECT_LOGGED("a.Budget.Enabled=1 (now off) and Enable Animation Budget in each world (now on)", 1);
	SwitchBudgetOn(Session.GetWorld(), 0.05);
	Session.Tick(2);
	EXPECT(Zombies[0]->InspectMesh().bIsThrottled && !Zombies[1]->InspectMesh().bIsThrottled);
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : 1);
}

TEST(TheAnimationComponentWorksAloneAndNamesAMeshThatIsNotBudgeted)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	ACharacter* Plain = Session.Spawn<ACharacter>({0, 300, 0});
	const UZombieAnimationComponent* Animation = AddComponent<UZombieAnimationComponent>(Plain);
	Session.Tick(5);
	EXPECT(Animation->GetSignificance() > 0);
	EXPECT(Plain->GetMesh()->VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered);
	EXPECT_LOGGED("must be a SkeletalMeshComponentBudgeted", 1);
}

TEST(UpdateRateOptimizationFollowsTheFrameRateWithoutFlapping)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	ACharacter* Decoration = Session.Spawn<ACharacter>();
	const USkeletalMeshComponent* Mesh = Decoration->GetMesh();
	const auto* Budgeted = AddComponent<USkeletalMeshComponentBudgeted>(Decoration);
	UZombieUpdateRateComponent* UpdateRate = AddComponent<UZombieUpdateRateComponent>(Decoration);
	Session.Tick(45);
	EXPECT(Mesh->bEnableUpdateRateOptimizations && !Budgeted->bEnableUpdateRateOptimizations);
	EXPECT(!Decoration->FindComponentByClass<UZombieLODComponent>());

	UpdateRate->SetAnimationOverridden(true);
	EXPECT(!Mesh->bEnableUpdateRateOptimizations);
	Session.Tick(45);
	EXPECT(!Mesh->bEnableUpdateRateOptimizations);
	UpdateRate->SetAnimationOverridden(false);
	EXPECT(Mesh->bEnableUpdateRateOptimizations);

	Session.Tick(240, 1.f / 120);
	for (int32 Second = 0; Second < 6; ++Second)
	{
		EXPECT(!Mesh->bEnableUpdateRateOptimizations);
		Session.Tick(60, 1.f / (Second % 2 == 0 ? 58 : 62));
	}
	Session.Tick(75);
	EXPECT(Mesh->bEnableUpdateRateOptimizations);
	UpdateRate->DestroyComponent();
	EXPECT(!Mesh->bEnableUpdateRateOptimizations);
}
