#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Engine/ActorChannel.h"
#include "Gameplay/TestWaveZombie.h"
#include "ZombieReplicationGraph.h"

/** Runs a test under the default driver, and again under the graph. */
static void WithEachDriver(TFunctionRef<void(FStandInSession&)> Run)
{
	for (UClass* GraphClass : {static_cast<UClass*>(nullptr), UZombieReplicationGraph::StaticClass()})
	{
		FStandInSession Session({.GraphClass = GraphClass});
		Run(Session);
	}
}

TEST(SeveralUnreliableEventsInOneFrameAllReachA1HzZombiesClientPromptly)
{
	WithEachDriver(
		[](FStandInSession& Session)
		{
			const FTestAssets& Assets = FTestAssets::Get();
			const FStandInClient& Client = Session.Join();
			ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-12000, 0, 0});
			Session.Tick(40);
			EXPECT(Zombie->GetZombieLOD()->GetGrade() == EZombieOptimizeGrade::Invisible);
			const ATestWaveZombie* Copy = Client.Find(Zombie);
			for (int32 Frame = 1; Frame <= 5; ++Frame)
			{
				Zombie->GetZombieMontages()->PlayHitReaction();
				Zombie->GetZombieMontages()->PlayTagged(Assets.GroanTag, 1);
				Zombie->GetZombieMontages()->PlayHitReaction();
				Zombie->GetZombieMontages()->PlayAttack(Assets.Attack, 1.5f);
				Session.Tick();
				REQUIRE(Copy->Events.Num() == 4 * Frame);
			}
			EXPECT_EQ(Zombie->Events.Num(), 20);
			EXPECT(Copy->Events[1].Montage == Assets.Groans[1] && Copy->Events[1].Tag == Assets.GroanTag);
			EXPECT_EQ(Copy->GetAnimation()->Montage_GetPlayRate(Assets.Attack), 1.5);
		});
}

TEST(AnEventOnADormantZombieReachesItsClient)
{
	WithEachDriver(
		[](FStandInSession& Session)
		{
			const FStandInClient& Client = Session.Join();
			for (const double DistanceCm : {100, 5000})
			{
				ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({DistanceCm, 0, 0});
				Zombie->SetNetDormancy(DORM_DormantAll);
				Session.Tick(90);
				REQUIRE(!Client.GetConnection()->FindActorChannelRef(Zombie));
				Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
				Session.Tick(2);
				EXPECT_EQ(Client.Find(Zombie)->Events.Num(), 1);
				EXPECT_EQ(Client.Find(Zombie)->InspectMesh().MontagesStarted, 1);
			}
		});
}

TEST(AnEventIsReliableForEveryoneIfAnyPlayerIsNear)
{
	FStandInSession Session;
	Session.Join();
	FStandInClient& Far = Session.Join({.Location = {0, 8000, 0}});
	const double DistancesCm[] = {199, 201, 999, 1001};
	TArray<ATestWaveZombie*> Zombies;
	for (const double DistanceCm : DistancesCm)
	{
		Zombies.Add(Session.Spawn<ATestWaveZombie>({DistanceCm, 0, 0}));
	}
	Session.Tick(15);
	Far.SetLink({.Loss = 1});
	for (const ATestWaveZombie* Zombie : Zombies)
	{
		Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
		Zombie->GetZombieMontages()->PlayHitReaction();
		Zombie->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
	}
	Session.Tick(2);
	Far.SetLink({});
	Session.Tick(15);
	using EKind = EZombieMontageKind;
	const TArray<EKind> Expected[] = {{EKind::Attack, EKind::Hit}, {EKind::Hit}, {EKind::Hit}, {}};
	for (int32 Index = 0; Index < Zombies.Num(); ++Index)
	{
		TArray<EKind> Kinds;
		for (const FZombieMontageEvent& Event : Far.Find(Zombies[Index])->Events)
		{
			Kinds.Add(Event.Kind);
		}
		EXPECT(Kinds == Expected[Index]);
	}
}

TEST(AnOvertakenEventDoesNotReplaceALaterMontage)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({100, 0, 0});
	Session.Tick(15);
	Zombie->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
	Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Session.Tick(2);
	const ATestWaveZombie* Copy = Client.Find(Zombie);
	REQUIRE(Copy->Events.Num() == 2);
	EXPECT(Copy->Events[0].Sequence > Copy->Events[1].Sequence);
	EXPECT(Copy->GetAnimation()->GetCurrentActiveMontage() == FTestAssets::Get().Attack);
}

TEST(ServerAndClientPickTheSameHitVariantAndUseThemAll)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Session.Tick(15);
	TSet<const UAnimMontage*> Used;
	for (int32 Hit = 0; Hit < 40; ++Hit)
	{
		Zombie->GetZombieMontages()->PlayHitReaction();
		Session.Tick();
		const UAnimMontage* Played = Zombie->GetAnimation()->GetCurrentActiveMontage();
		EXPECT(Played && Client.Find(Zombie)->GetAnimation()->GetCurrentActiveMontage() == Played);
		Used.Add(Played);
	}
	EXPECT_EQ(Used.Num(), 4);
}

TEST(AHitsDirectionAndBodyPartPickItsReactionAndReachClients)
{
	using StandInGameplay::MakeMontage;
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
	Session.Tick(15);
	const FGameplayTag Arm = FGameplayTag::RequestGameplayTag("Body.Arm");
	const FGameplayTag Hand = FGameplayTag::RequestGameplayTag("Body.Arm.Hand");
	const TArray<FZombieHitReaction> Reactions{{MakeMontage(1), EZombieHitSide::Back, {}}, {MakeMontage(1), EZombieHitSide::Any, Arm}};
	const ATestWaveZombie* Copy = Client.Find(Zombie);
	Zombie->GetZombieMontages()->DirectedHitReactions = Copy->GetZombieMontages()->DirectedHitReactions = Reactions;
	const auto Strike = [&](const FVector& Direction, FGameplayTag BodyPart)
	{
		// The client has not yet heard of this turn.
		Zombie->SetActorLocationAndRotation(Zombie->GetActorLocation(), FRotator(0, 90, 0));
		Zombie->GetZombieMontages()->PlayDirectedHitReaction(Direction, BodyPart);
		Session.Tick();
		const FZombieMontageEvent Event = Copy->Events.Last();
		EXPECT(Event.Montage == Zombie->Events.Last().Montage && Event.Montage == Copy->GetAnimation()->GetCurrentActiveMontage());
		EXPECT(Event.Tag == BodyPart && FVector::Dist(Event.Direction, Direction.GetSafeNormal()) < 0.02);
		return Event;
	};
	EXPECT(Strike({10, 50, -20}, {}).Montage == Reactions[0].Montage);
	EXPECT(Strike({10, 50, 0}, Hand).Montage == Reactions[1].Montage);
	const FZombieMontageEvent FromTheRight = Strike({1, 0, 0}, {});
	EXPECT(FromTheRight.Side == EZombieHitSide::Right && FTestAssets::Get().Hits.Contains(FromTheRight.Montage));
	EXPECT(Strike({0, 0, 0}, {}).Side == EZombieHitSide::Any);
}

TEST(AClientThatArrivesMidMontageStartsItThereAndSkipsOneThatIsOver)
{
	for (const bool bPushModel : {false, true})
	{
		StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), bPushModel);
		FStandInSession Session({.GameStateDelaySeconds = 0.5});
		const FTestAssets& Assets = FTestAssets::Get();
		Session.Join();
		const ATestWaveZombie* Slow = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		const ATestWaveZombie* Quick = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		const ATestWaveZombie* Interrupted = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		Session.Tick(300);
		Slow->GetZombieMontages()->PlayAttack(Assets.Attack, 0.5f);
		Quick->GetZombieMontages()->PlayAttack(Assets.Attack, 1.5f);
		Interrupted->GetZombieMontages()->PlayAttack(Assets.Attack, 0.5f);
		Session.Tick(30);
		Interrupted->GetAnimation()->Montage_Stop(0);
		// The quick one still plays as it is sent, and ends before the client's GameState arrives.
		const FStandInClient& Late = Session.Join();
		Session.Tick(30);
		const float ServersPosition = Slow->GetAnimation()->Montage_GetPosition(Assets.Attack);
		EXPECT_BETWEEN(Late.Find(Slow)->GetAnimation()->Montage_GetPosition(Assets.Attack), ServersPosition - 0.06, ServersPosition + 0.02);
		EXPECT_EQ(Late.Find(Slow)->Events.Num(), 1);
		EXPECT(Late.Find(Slow)->GetZombieLOD()->IsAttacking());
		EXPECT_EQ(Late.Find(Quick)->InspectMesh().MontagesStarted + Late.Find(Interrupted)->InspectMesh().MontagesStarted, 0);
	}
}

TEST(AnEventInTheFrameOfTheSpawnPlaysOnce)
{
	WithEachDriver(
		[](FStandInSession& Session)
		{
			const FStandInClient& Client = Session.Join();
			Session.Tick(15);
			for (const double DistanceCm : {100, 5000})
			{
				const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({DistanceCm, 0, 0});
				Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
				Session.Tick(5);
				EXPECT_EQ(Client.Find(Zombie)->Events.Num(), 1);
				EXPECT_EQ(Client.Find(Zombie)->InspectMesh().MontagesStarted, 1);
			}
		});
}

TEST(AnAttackMarksTheZombieUntilItEndsOrIsInterrupted)
{
	FStandInSession Session;
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	UZombieMontageComponent* Montages = Zombie->GetZombieMontages();
	Montages->PlayAttack(FTestAssets::Get().Attack, 2);
	Session.Tick(28);
	EXPECT(Zombie->GetZombieLOD()->IsAttacking() && Zombie->InspectMesh().bHasFreshHitboxes);
	Session.Tick(4);
	EXPECT(!Zombie->GetZombieLOD()->IsAttacking());
	Montages->PlayAttack(FTestAssets::Get().Attack);
	Montages->PlayHitReaction();
	EXPECT(!Zombie->GetZombieLOD()->IsAttacking());

	Montages->PlayAttack(FTestAssets::Get().Attack);
	Zombie->GetZombieLOD()->SetAttacking(false);
	Montages->PlayAttack(FTestAssets::Get().Attack);
	EXPECT(Zombie->GetZombieLOD()->IsAttacking());
	Montages->PlayHitReaction();

	Zombie->GetZombieLOD()->SetAttacking(true);
	Montages->PlayAttack(FTestAssets::Get().Attack, 2);
	Session.Tick(40);
	EXPECT(Zombie->GetZombieLOD()->IsAttacking());
}

/** A wind-up of 0.5 s, a section of 1 s that repeats, and an ending of 0.5 s that nothing leads to. */
static UAnimMontage* MakeLoop()
{
	return StandInGameplay::MakeMontageWith({.LengthSeconds = 2, .Sections = {{0.f, 1}, {0.5f, 1}, {1.5f, INDEX_NONE}}});
}

static FAnimMontageInstance* FindPlaying(const ATestWaveZombie* Zombie, const UAnimMontage* Montage)
{
	return Zombie->GetAnimation()->GetActiveInstanceForMontage(Montage);
}

static bool IsInStep(const FStandInClient& Client, const ATestWaveZombie* Zombie, const UAnimMontage* Montage)
{
	const FAnimMontageInstance* Own = FindPlaying(Zombie, Montage);
	const FAnimMontageInstance* Shown = FindPlaying(Client.Find(Zombie), Montage);
	return Own && Shown && FMath::Abs(Own->GetPosition() - Shown->GetPosition()) < 0.11f && Own->IsPlaying() == Shown->IsPlaying();
}

TEST(AFlinchInItsOwnSlotGroupLeavesTheAttackPlayingAndMarkedEverywhere)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	// From here the flinch is reliable and the attack is not, so the flinch arrives first.
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-500, 0, 0});
	Session.Tick(15);
	UAnimMontage* Flinch = StandInGameplay::MakeMontageWith({.Group = "Additive"});
	Zombie->GetZombieMontages()->HitReactions = Client.Find(Zombie)->GetZombieMontages()->HitReactions = {Flinch};
	Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Attack);
	Zombie->GetZombieMontages()->PlayHitReaction();
	const FStandInClient& Late = Session.Join();
	Session.Tick(2);
	REQUIRE(Late.Find(Zombie));
	Late.Find(Zombie)->GetZombieMontages()->HitReactions = {Flinch};
	Session.Tick(38);
	EXPECT(Zombie->GetZombieLOD()->IsAttacking() && Zombie->InspectMesh().bHasFreshHitboxes);
	for (const FStandInClient* Each : {&Client, &Late})
	{
		EXPECT(IsInStep(*Each, Zombie, FTestAssets::Get().Attack) && Each->Find(Zombie)->GetZombieLOD()->IsAttacking());
	}
}

TEST(TheAttackMarkLastsAsLongAsTheMontageReallyDoes)
{
	FStandInSession Session;
	UAnimMontage* Swing = StandInGameplay::MakeMontageWith({.BlendOutSeconds = 0.25f});
	const auto CountMarkedFrames = [&](UAnimMontage* Montage, TFunctionRef<void(ATestWaveZombie&)> Change)
	{
		ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
		Zombie->GetZombieMontages()->PlayAttack(Montage);
		Change(*Zombie);
		int32 Frames = 0;
		for (; Frames < 100 && Zombie->GetZombieLOD()->IsAttacking(); ++Frames)
		{
			Session.Tick();
		}
		return Frames;
	};
	// Notifies still fire while it blends out by itself, but not once it is interrupted.
	EXPECT_BETWEEN(CountMarkedFrames(Swing, [](auto&) {}), 30, 31);
	EXPECT_EQ(CountMarkedFrames(Swing, [](auto& Zombie) { Zombie.GetAnimation()->Montage_Stop(0.5f); }), 1);
	EXPECT_BETWEEN(CountMarkedFrames(Swing, [](auto& Zombie) { Zombie.CustomTimeDilation = 0.5f; }), 60, 61);
	EXPECT_BETWEEN(CountMarkedFrames(Swing, [&](auto& Zombie) { FindPlaying(&Zombie, Swing)->SetPlayRate(0.5f); }), 60, 61);
	EXPECT_EQ(CountMarkedFrames(MakeLoop(), [](auto&) {}), 100);
	EXPECT_BETWEEN(CountMarkedFrames(Swing, [](auto& Zombie) { Zombie.GetMesh()->SetComponentTickEnabled(false); }), 30, 31);

	ATestWaveZombie* Bare = Session.Spawn<ATestWaveZombie>();
	Bare->GetMesh()->SetAnimInstanceClass(nullptr);
	Bare->GetZombieMontages()->PlayAttack(Swing);
	Session.Tick(28);
	EXPECT(Bare->GetZombieLOD()->IsAttacking());
	Session.Tick(4);
	EXPECT(!Bare->GetZombieLOD()->IsAttacking());
}

TEST(StoppingAMontageStopsItOnClientsEvenThroughLossOrDormancy)
{
	WithEachDriver(
		[](FStandInSession& Session)
		{
			FStandInClient& Client = Session.Join();
			UAnimMontage* Loop = MakeLoop();
			for (const int32 FramesBeforeStop : {0, 5, 90})
			{
				ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-12000, 0, 0});
				Zombie->SetNetDormancy(FramesBeforeStop == 90 ? DORM_DormantAll : DORM_Awake);
				Session.Tick(40);
				Zombie->GetZombieMontages()->PlayAttack(Loop);
				Session.Tick(FramesBeforeStop);
				Zombie->GetAnimation()->Montage_Stop(0.2f);
				Client.SetLink({.Loss = FramesBeforeStop == 5 ? 1.f : 0.f});
				Session.Tick(2);
				Client.SetLink({});
				Session.Tick(FramesBeforeStop == 5 ? 40 : 0);
				const ATestWaveZombie* Copy = Client.Find(Zombie);
				EXPECT(!FindPlaying(Copy, Loop) && !Copy->GetZombieLOD()->IsAttacking());
				EXPECT_EQ(Copy->Events.Num(), 1);
			}
		});
}

TEST(ALoopEndsOnAClientThatLostTheEventWhichReplacedIt)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({5000, 0, 0});
	UAnimMontage* Loop = MakeLoop();
	Zombie->GetZombieMontages()->PlayAttack(Loop);
	Session.Tick(30);
	REQUIRE(FindPlaying(Client.Find(Zombie), Loop));
	Client.SetLink({.Loss = 1});
	Zombie->GetZombieMontages()->PlayTagged(FTestAssets::Get().GroanTag);
	Session.Tick(2);
	Client.SetLink({});
	Session.Tick(20);
	EXPECT(!FindPlaying(Client.Find(Zombie), Loop) && IsInStep(Client, Zombie, FTestAssets::Get().Groans[0]));
}

TEST(ALateClientCatchesUpWithALoopAndWithAHeldPose)
{
	for (const bool bPushModel : {false, true})
	{
		StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), bPushModel);
		FStandInSession Session({.GameStateDelaySeconds = 0.8});
		Session.Join();
		const ATestWaveZombie* Eater = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		const ATestWaveZombie* Fallen = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		UAnimMontage* Loop = MakeLoop();
		UAnimMontage* Fall = StandInGameplay::MakeMontage(1);
		Fall->bEnableAutoBlendOut = false;
		Eater->GetZombieMontages()->PlayAttack(Loop);
		Fallen->GetZombieMontages()->PlayAttack(Fall);
		Session.Tick(150);
		const FStandInClient& Late = Session.Join();
		Session.Tick(60);
		EXPECT(IsInStep(Late, Eater, Loop));
		EXPECT(IsInStep(Late, Fallen, Fall) && !Fallen->GetZombieLOD()->IsAttacking());
		EXPECT_EQ(Late.Find(Eater)->Events.Num(), 1);
	}
}

TEST(ClientsFollowAJumpANewRateAPauseAndTheWayOutOfALoop)
{
	WithEachDriver(
		[](FStandInSession& Session)
		{
			const FStandInClient& Client = Session.Join();
			const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({-12000, 0, 0});
			Session.Tick(40);
			UAnimMontage* Loop = MakeLoop();
			Zombie->GetZombieMontages()->PlayAttack(Loop);
			FAnimMontageInstance& Playing = *FindPlaying(Zombie, Loop);
			const auto IsInStepAfter = [&](int32 Frames)
			{
				Session.Tick(Frames);
				return IsInStep(Client, Zombie, Loop);
			};
			Playing.SetPosition(0.5f);
			EXPECT(IsInStepAfter(5));
			Playing.SetPlayRate(0.5f);
			EXPECT(IsInStepAfter(20));
			Playing.SetPlaying(false);
			EXPECT(IsInStepAfter(20));
			Playing.SetPlaying(true);
			Playing.SetNextSectionID(1, 2);
			EXPECT(IsInStepAfter(45) && Playing.GetPosition() > 1.5f);
			Session.Tick(20);
			EXPECT(!FindPlaying(Client.Find(Zombie), Loop));
			EXPECT_EQ(Client.Find(Zombie)->Events.Num(), 1);
			EXPECT_EQ(Client.Find(Zombie)->InspectMesh().MontagesStarted, 1);
		});
}

TEST(AMontageThatRunsItsCourseSendsNothingButItsEvent)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	for (UAnimMontage* Montage : {MakeLoop(), StandInGameplay::MakeMontageWith({.BlendOutSeconds = 0.25f})})
	{
		const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({500, 0, 0});
		Session.Tick(15);
		Zombie->GetZombieMontages()->PlayAttack(Montage);
		Session.Tick(2);
		Client.ResetTraffic();
		Session.Tick(120);
		EXPECT_EQ(Client.GetTraffic(Zombie).Bytes, 0);
	}
}

TEST(AnAttackBuriedUnderAFramesFlinchesStillReachesItsClient)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({100, 0, 0});
	Session.Tick(15);
	UAnimMontage* Swing = StandInGameplay::MakeMontageWith({.Group = "Arms"});
	Zombie->GetZombieMontages()->PlayAttack(Swing);
	for (int32 Hit = 0; Hit < 100; ++Hit)
	{
		Zombie->GetZombieMontages()->PlayHitReaction();
	}
	Session.Tick(2);
	EXPECT(IsInStep(Client, Zombie, Swing));
	EXPECT_EQ(Client.Find(Zombie)->Events.Num(), 33);
}

TEST(AMontageThatCannotPlayIsRefusedWithItsReason)
{
	FStandInSession Session;
	const ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>();
	UZombieMontageComponent* Montages = Zombie->GetZombieMontages();
	const FGameplayTag Groan = FTestAssets::Get().GroanTag;
	Montages->HitReactions.Reset();
	EXPECT(!Montages->PlayAttack(nullptr) && !Montages->PlayHitReaction() && !Montages->PlayTagged({}));
	EXPECT(!Montages->PlayTagged(Groan, 2) && !Montages->PlayTagged(Groan, -1) && !Montages->PlayTagged(Groan, 65536));
	EXPECT(!Montages->PlayAttack(FTestAssets::Get().Attack, 0));
	EXPECT_LOGGED("names no montage", 6);
	EXPECT_LOGGED("play rate must be above 0", 1);
	EXPECT(Zombie->Events.IsEmpty());
}

TEST(ReliableEventsNeverFillAStalledClientsBuffer)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({100, 0, 0});
	Session.Tick(15);
	Client.SetLink({.OneWayLatencySeconds = 15});
	for (int32 Frame = 0; Frame < RELIABLE_BUFFER + 50; ++Frame)
	{
		for (int32 Hit = 0; Hit < (Frame == 0 ? 5000 : 1); ++Hit)
		{
			Zombie->GetZombieMontages()->PlayHitReaction();
		}
		Session.Tick();
	}
	REQUIRE(Client.GetConnection());
	EXPECT_EQ(Client.GetConnection()->FindActorChannelRef(Zombie)->NumOutRec, double(RELIABLE_BUFFER) / 2);
}

struct FLungeOnClient
{
	double EndCm = 0;
	double FarthestCm = 0;
	double LongestStepCm = 0;
};

/** Follows a client's copy through a lunge of 600 cm from the origin, which a wall may stop on the server alone. */
static FLungeOnClient WatchLunge(UClass* Class, UClass* GraphClass, double WallCm, bool bClientsIgnoreRootMotion = true)
{
	FStandInSession Session({.GraphClass = GraphClass});
	const FStandInClient& Client = Session.Join({.Location = {-200, 300, 0}, .Link = {.OneWayLatencySeconds = 0.03}});
	ATestWaveZombie* Zombie = Session.Spawn<ATestWaveZombie>({0, 0, 0}, Class);
	Session.Tick(30);
	const ATestWaveZombie* Copy = Client.Find(Zombie);
	if (!bClientsIgnoreRootMotion)
	{
		Copy->GetZombieMontages()->bClientsIgnoreRootMotion = false;
		Copy->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromMontagesOnly);
	}
	Zombie->GetRootComponent()->TransformUpdated.AddLambda([=](USceneComponent*, EUpdateTransformFlags, ETeleportType)
		{ Zombie->SetActorLocation({FMath::Min(Zombie->GetActorLocation().X, WallCm), 0, 0}); });
	Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Lunge);
	FLungeOnClient Seen;
	for (int32 Frame = 0; Frame < 60; ++Frame)
	{
		Session.Tick();
		const double X = Copy->GetActorLocation().X;
		Seen = {X, FMath::Max(Seen.FarthestCm, X), FMath::Max(Seen.LongestStepCm, FMath::Abs(X - Seen.EndCm))};
	}
	EXPECT_BETWEEN(Seen.EndCm, Zombie->GetActorLocation().X - 1, Zombie->GetActorLocation().X + 1);
	return Seen;
}

TEST(ALungeThatOnlyTheServerSawBlockedEndsInPlaceWithoutASnap)
{
	// The engine smooths a correction of up to 256 cm away.
	for (UClass* GraphClass : {static_cast<UClass*>(nullptr), UZombieReplicationGraph::StaticClass()})
	{
		const FLungeOnClient Blocked = WatchLunge(ATestWaveZombie::StaticClass(), GraphClass, 100);
		EXPECT_BETWEEN(Blocked.FarthestCm, 100, 200);
		EXPECT_BETWEEN(Blocked.LongestStepCm, 20, 100);
		EXPECT_BETWEEN(WatchLunge(ATestWaveZombie::StaticClass(), GraphClass, 1000).FarthestCm, 580, 700);
	}
}

TEST(RootMotionReplicatesForAPlayersClassAndNotForAZombies)
{
	// With nothing to correct it, a client that applied the motion would run on through the wall and snap back.
	EXPECT_BETWEEN(WatchLunge(ATestWaveZombie::StaticClass(), nullptr, 100, false).LongestStepCm, 400, 600);
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const ATestWaveZombie* Survivor = Session.Spawn<ATestSurvivor>({300, 0, 0});
	Session.Tick(15);
	Survivor->GetZombieMontages()->PlayAttack(FTestAssets::Get().Lunge);
	Session.Tick(10);
	EXPECT(Client.Find(Survivor)->RepRootMotion.bIsActive && Client.Find(Survivor)->IsPlayingNetworkedRootMotionMontage());
	EXPECT(!Survivor->GetZombieLOD() && !Survivor->GetController());
}
