#include "Animation/AnimInstance.h"
#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "IAnimationBudgetAllocator.h"
#include "Stream/StreamScene.h"

TEST(AStreamedZombieMovesTurnsAndStopsWithoutItsActorBeingSent)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	Zombie->GetCharacterMovement()->bOrientRotationToMovement = true;
	const int64 SendsBefore = Scene.Near.GetTraffic(Zombie).Sends;
	REQUIRE(Scene.IsStreamed(Zombie, Scene.Near));
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	EXPECT_BETWEEN(FVector::Dist(Copy->GetVelocity(), {0, 200, 0}), 0, 5);
	EXPECT(Copy->GetRootComponent()->ComponentVelocity == Copy->GetVelocity());
	EXPECT(Copy->GetCharacterMovement()->GetCurrentAcceleration().Y > 0);
	EXPECT_BETWEEN(Copy->GetActorRotation().Yaw, 65, 115);

	Zombie->Walk(FVector::ZeroVector);
	Scene.Session.Tick(10);
	EXPECT(Copy->GetVelocity().IsZero() && Copy->GetCharacterMovement()->GetCurrentAcceleration().IsZero());
	EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 3);
	EXPECT_BETWEEN(Scene.Near.GetTraffic(Zombie).Sends - SendsBefore, 0, 1);
	EXPECT_LOGGED("with the adaptive policy and the movement stream.", 1);
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AStreamedZombiesChannelOutlastsTheFloorRateAndCarriesItsEvents)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	Zombie->Walk({0, 20, 0});
	EXPECT_BETWEEN(Scene.CountSends(Zombie, 900), 2, 4);
	EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Spawns, 1);
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	Zombie->Groan();
	Scene.Session.Tick();
	EXPECT_EQ(Copy->Groans, 1);
	Scene.Session.Tick(30);
	Zombie->Wounds = 3;
	Zombie->LOD->MarkChanged();
	Scene.Session.Tick();
	EXPECT_EQ(Copy->Wounds, 3);
}

TEST(AStreamedZombieFallsLandsFliesAndTeleports)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	const UCharacterMovementComponent& Shown = *Scene.Near.Find(Zombie)->GetCharacterMovement();
	for (const EMovementMode Mode : {MOVE_Falling, MOVE_Walking, MOVE_Flying, MOVE_NavWalking})
	{
		Zombie->GetCharacterMovement()->SetMovementMode(Mode);
		Zombie->Walk({200, 0, 0});
		Scene.Session.Tick();
		EXPECT(Shown.MovementMode == (Mode == MOVE_NavWalking ? MOVE_Walking : Mode));
		Scene.Session.Tick(10);
		EXPECT((Shown.Velocity.Z < -200) == (Mode == MOVE_Falling));
	}
	Zombie->SetActorLocation({3000, 1000, 0});
	Scene.Session.Tick();
	EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
}

TEST(AStreamedLungeMovesTheCopyOnceAndItsMontageAndDeathArrive)
{
	for (const bool bClientsIgnoreRootMotion : {true, false})
	{
		FStreamScene Scene;
		ATestWaveZombie* Zombie = Scene.Session.Spawn<ATestWaveZombie>({1000, 0, 0});
		Scene.Session.Tick(10);
		const ATestWaveZombie* Copy = Scene.Near.Find(Zombie);
		REQUIRE(Copy && Copy->GetZombieLOD()->IsMovementStreamed());
		Copy->GetZombieMontages()->bClientsIgnoreRootMotion = bClientsIgnoreRootMotion;
		Copy->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromMontagesOnly);
		Zombie->GetZombieMontages()->PlayAttack(FTestAssets::Get().Lunge);
		Scene.Session.Tick(15);
		EXPECT(Copy->GetAnimation()->Montage_IsPlaying(FTestAssets::Get().Lunge));
		EXPECT(Copy->IsPlayingNetworkedRootMotionMontage() != bClientsIgnoreRootMotion);
		// A step is 20 cm.
		EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 5);
		EXPECT_BETWEEN(Copy->GetVelocity().X, 590, 610);
		Scene.Session.Tick(30);
		EXPECT_BETWEEN(Copy->GetActorLocation().X, 1570, 1630);
		EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 5);

		Zombie->GetZombieStatus()->SetDead(true);
		Scene.Session.Tick();
		EXPECT(Copy->GetZombieStatus()->IsDead() && !Copy->GetZombieLOD()->IsMovementStreamed());
	}
}

TEST(AThrottledCopyThatLeavesTheStreamKeepsNoneOfItsOldRootMotion)
{
	FStreamScene Scene;
	StandInTest::SetConsoleVariable(TEXT("a.Budget.Enabled"), 1);
	StandInTest::SetConsoleVariable(TEXT("a.Budget.BudgetMs"), 0);
	IAnimationBudgetAllocator::Get(Scene.Near.GetWorld())->SetEnabled(true);
	ATestWaveZombie* Zombie = Scene.Session.Spawn<ATestWaveZombie>({1000, 0, 0});
	Scene.Session.Tick(10);
	const ATestWaveZombie* Copy = Scene.Near.Find(Zombie);
	REQUIRE(Copy && Copy->GetZombieLOD()->IsMovementStreamed());
	Copy->GetAnimation()->SetRootMotionMode(ERootMotionMode::RootMotionFromMontagesOnly);
	Copy->GetAnimation()->Montage_Play(FTestAssets::Get().Lunge);
	Scene.Session.Tick(60);
	REQUIRE(Copy->InspectMesh().bIsThrottled && Copy->GetMesh()->StandInRootMotionCm > 500);
	Scene.SwitchStream(false);
	Scene.Session.Tick(10);
	EXPECT(!Copy->GetZombieLOD()->IsMovementStreamed() && Copy->GetMesh()->StandInRootMotionCm == 0);
}

TEST(GameBitsReachClientsWithAndWithoutTheStream)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	const UZombieLODComponent& Shown = *Scene.Near.Find(Zombie)->LOD;
	Zombie->LOD->SetGameBits(9);
	EXPECT_EQ(Scene.CountSends(Zombie, 1), 0);
	EXPECT_EQ(Shown.GetGameBits(), 9);
	Zombie->LOD->SetGameBits(16);
	EXPECT_LOGGED("16 is not from 0 to 15", 1);
	Scene.SwitchStream(false);
	Scene.Session.Tick(2);
	EXPECT_EQ(Shown.GetGameBits(), 9);
	Zombie->LOD->SetGameBits(6);
	Scene.Session.Tick();
	EXPECT_EQ(Shown.GetGameBits(), 6);
}

TEST(GameBitsNeedNoGraph)
{
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	ATestZombie* Zombie = Session.Spawn<ATestZombie>({1000, 0, 0});
	Session.Tick(10);
	Zombie->LOD->SetGameBits(15);
	Session.Tick();
	EXPECT_EQ(Client.Find(Zombie)->LOD->GetGameBits(), 15);
}

TEST(AZombieLeavesTheStreamWhileItIsAttachedTiltedSimulatedPossessedOrOptedOut)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	ATestZombie* Carrier = Scene.Zombie(1000, 500);
	const TFunction<void(bool)> Causes[] = {
		[&](bool bOn) { Zombie->LOD->SetAllowsStreaming(!bOn); },
		[&](bool bOn) { Zombie->SetActorRotation({bOn ? 45.0 : 0.0, 0, 0}); },
		[&](bool bOn) { Zombie->SetActorRotation({0, 0, bOn ? -45.0 : 0.0}); },
		[&](bool bOn) { Zombie->GetCapsuleComponent()->SetSimulatePhysics(bOn); },
		[&](bool bOn)
		{
			bOn ? void(Zombie->AttachToActor(Carrier, FAttachmentTransformRules::KeepWorldTransform))
				: Zombie->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
		},
		[&](bool bOn) { bOn ? Scene.Far.GetController()->Possess(Zombie) : Scene.Far.GetController()->UnPossess(); },
	};
	for (const TFunction<void(bool)>& Cause : Causes)
	{
		Cause(true);
		Scene.Session.Tick();
		REQUIRE(Scene.IsWithEngine(Zombie, Scene.Near));
		const ATestZombie* Copy = Scene.Near.Find(Zombie);
		EXPECT(Copy->GetActorRotation() == Zombie->GetActorRotation());
		Cause(false);
		Scene.Session.Tick();
		REQUIRE(Scene.IsStreamed(Zombie, Scene.Near));
		EXPECT(Copy->GetActorRotation() == Zombie->GetActorRotation() && !Copy->GetReplicatedMovement().bRepPhysics);
	}
}

TEST(TheStreamKeepsTheGamesChoiceOfMovementReplication)
{
	FStreamScene Scene;
	ATestZombie* Statue = Scene.Zombie();
	Statue->SetReplicateMovement(false);
	ATestZombie* Corpse = Scene.Walker();
	ATestZombie* Insistent = Scene.Walker();
	EXPECT(!Statue->LOD->IsMovementStreamed());
	Corpse->LOD->Deactivate();
	Corpse->SetReplicateMovement(false);
	Insistent->SetReplicateMovement(true);
	Scene.Session.Tick();
	EXPECT(Scene.IsStreamed(Insistent, Scene.Near));
	Scene.SwitchStream(false);
	Scene.Session.Tick();
	EXPECT(!Statue->IsReplicatingMovement() && !Corpse->IsReplicatingMovement() && Insistent->IsReplicatingMovement());
}

TEST(ARagdollsSetReplicateMovementIsSeenAndNotUndone)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	Zombie->SetReplicateMovement(false);
	Scene.Session.Tick();
	const FVector Fallen = Copy->GetActorLocation();
	Scene.Session.Tick(20);
	EXPECT(!Copy->LOD->IsMovementStreamed() && !Copy->IsReplicatingMovement() && Copy->GetActorLocation() == Fallen);
	Zombie->LOD->Deactivate();
	Zombie->LOD->Activate();
	Scene.Session.Tick();
	EXPECT(!Zombie->IsReplicatingMovement());
	Zombie->SetReplicateMovement(true);
	Scene.Session.Tick();
	EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
}

TEST(AStreamedZombiesReplicatedMovementIsCurrentThoughItsSendsCarryNone)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	Scene.Swerve(Zombie, Scene.Near);
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	const FRepMovement& Replicated = Copy->GetReplicatedMovement();
	EXPECT(Replicated.Location == Copy->GetActorLocation() && Replicated.LinearVelocity == Copy->GetVelocity());
	const int64 BytesBefore = Scene.Near.GetTraffic(Zombie).Bytes;
	Zombie->ForceNetUpdate();
	EXPECT(Scene.CountSends(Zombie, 5) > 0);
	EXPECT_EQ(Scene.Near.GetTraffic(Zombie).Bytes, BytesBefore);
}

TEST(AStreamedCopysMovementTicksForAsLongAsItSmoothsAnUpdate)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	UCharacterMovementComponent& Shown = *Scene.Near.Find(Zombie)->GetCharacterMovement();
	for (const bool bIsComplete : {false, true})
	{
		Shown.bNetworkSmoothingComplete = bIsComplete;
		Scene.Session.Tick();
		EXPECT(Shown.IsComponentTickEnabled() != bIsComplete);
		EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 10);
	}
}

TEST(AWalkerOnASlopeHasALevelVelocityOnClients)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	Zombie->GetCharacterMovement()->Velocity = {200, 0, 100};
	Scene.Session.Tick(20);
	EXPECT(Zombie->GetActorLocation().Z > 50 && Scene.MissCm(Zombie, Scene.Near) < 10);
	EXPECT_EQ(Scene.Near.Find(Zombie)->GetVelocity().Z, 0);
}

TEST(AZombieOnAMovableFloorIsStreamedWhileThatIsStill)
{
	FStreamScene Scene;
	ATestZombie* Floor = Scene.Zombie(1000, 500);
	ATestZombie* Zombie = Scene.Walker();
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	Zombie->SetBase(Floor->GetCapsuleComponent());
	for (const bool bTurns : {false, true})
	{
		REQUIRE(Scene.IsStreamed(Zombie, Scene.Near));
		EXPECT(!Copy->GetReplicatedBasedMovement().HasRelativeLocation());
		bTurns ? Floor->SetActorRotation({0, 10, 0}) : Floor->SetActorLocation({1000, 500, 10});
		Scene.Session.Tick();
		REQUIRE(Scene.IsWithEngine(Zombie, Scene.Near));
		EXPECT(Copy->GetReplicatedBasedMovement().HasRelativeLocation());
		Scene.Session.Tick(12);
	}
}

TEST(AClientMovesAnUnseenZombieRarelyAndNeverShowsItInAStalePlace)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker(-5000);
	Zombie->Walk({0, 300, 0});
	Scene.Session.Tick(10);
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	int32 Moves = 0;
	const FDelegateHandle Binding = Copy->GetRootComponent()->TransformUpdated.AddLambda([&](auto...) { ++Moves; });
	Scene.Session.Tick(100);
	Copy->GetRootComponent()->TransformUpdated.Remove(Binding);
	EXPECT_BETWEEN(Moves, 3, 4);

	// The player spins round, walks up behind it, or it is put in view. Out of view, the server allows 16 px.
	const TFunction<void()> Reveals[] = {
		[&] { Scene.Near.Look({0, 180, 0}); },
		[&]
		{
			const FVector Beside = Zombie->GetActorLocation() + FVector(500, 0, 0);
			Scene.Near.GetPawn()->SetActorLocation(Beside);
			Scene.Near.GetPawn()->ForceNetUpdate();
		},
		[&] { Zombie->SetActorLocation({4000, 0, 0}); },
	};
	for (const TFunction<void()>& Reveal : Reveals)
	{
		Scene.Near.Look({0, 0, 0});
		Scene.Near.GetPawn()->SetActorLocation({0, 0, 0});
		for (int32 Frame = 0; Frame < 90 && (Frame < 30 || Scene.MissCm(Zombie, Scene.Near) < 150); ++Frame)
		{
			Scene.Session.Tick();
		}
		REQUIRE(Scene.MissCm(Zombie, Scene.Near) >= 150);
		Reveal();
		Scene.Session.Tick();
		EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 60);
	}
}

TEST(AClientMovesAFarZombieInViewOnlyByStepsThatShow)
{
	FStreamScene Scene;
	for (const double XCm : {1000, 10000})
	{
		ATestZombie* Zombie = Scene.Walker(XCm);
		Zombie->Walk({0, 60, 0});
		Scene.Session.Tick(60);
		const ATestZombie* Copy = Scene.Near.Find(Zombie);
		int32 Moves = 0;
		for (int32 Frame = 0; Frame < 30; ++Frame)
		{
			const FVector Before = Copy->GetActorLocation();
			Scene.Session.Tick();
			Moves += Copy->GetActorLocation() != Before;
			EXPECT_BETWEEN(FVector::Dist(Copy->GetActorLocation(), Copy->GetReplicatedMovement().Location), 0, 0.51 * XCm / 960);
		}
		XCm == 1000 ? EXPECT_EQ(Moves, 30) : EXPECT_BETWEEN(Moves, 7, 15);
		Zombie->Walk(FVector::ZeroVector);
		Scene.Session.Tick(30);
		EXPECT(Copy->GetActorLocation() == Copy->GetReplicatedMovement().Location);
	}
}

TEST(APooledZombieComesBackInItsNewPlace)
{
	for (const int32 FramesInPool : {0, 10})
	{
		FStreamScene Scene;
		ATestZombie* Zombie = Scene.Walker();
		Zombie->LOD->Deactivate();
		Zombie->SetActorLocation({4000, 0, 0});
		Scene.Session.Tick(FramesInPool);
		Zombie->LOD->Activate();
		for (int32 Frame = 0; Frame < 5; ++Frame)
		{
			Scene.Session.Tick();
			EXPECT_BETWEEN(Scene.MissCm(Zombie, Scene.Near), 0, 60);
		}
		Scene.Session.Tick(5);
		EXPECT(Scene.IsStreamed(Zombie, Scene.Near));
	}
}

TEST(ATornOffZombieIsLeftWhereTheServerHadIt)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	Zombie->Walk(FVector::ZeroVector);
	Zombie->SetActorLocation({1500, 0, 0});
	Zombie->TearOff();
	Scene.Session.Tick(5);
	EXPECT(Copy->GetTearOff() && !Copy->LOD->IsMovementStreamed() && Copy->GetCharacterMovement()->IsComponentTickEnabled());
	EXPECT_BETWEEN(Copy->GetActorLocation().X, 1499, 1501);
}

TEST(PlacedAndDormantZombiesAreStreamed)
{
	FStreamScene Scene;
	ATestZombie* Placed = Scene.Session.Place<ATestZombie>({1000, 0, 0});
	ATestZombie* Dormant = Scene.Walker();
	Dormant->SetNetDormancy(DORM_DormantAll);
	Scene.Session.Tick(30);
	REQUIRE(!Scene.Near.GetConnection()->FindActorChannelRef(Dormant));
	EXPECT(Scene.IsStreamed(Placed, Scene.Near) && Scene.IsStreamed(Dormant, Scene.Near));
	Scene.SwitchStream(false);
	Scene.Session.Tick(2);
	EXPECT(!Scene.Near.Find(Dormant)->LOD->IsMovementStreamed());
}

TEST(AClientHearsOfAStreamedZombiesAttackAndKeepsItsOwn)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	UZombieLODComponent& Shown = *Scene.Near.Find(Zombie)->LOD;
	const auto IsShownAfter = [&](bool bIsAttacking)
	{
		Zombie->LOD->SetAttacking(bIsAttacking);
		Scene.Session.Tick(5);
		return Shown.IsAttacking();
	};
	EXPECT(IsShownAfter(true) && !IsShownAfter(false));
	Shown.SetAttacking(true);
	EXPECT(IsShownAfter(true) && IsShownAfter(false));
	Shown.SetAttacking(false);
	EXPECT(IsShownAfter(true));
	Zombie->LOD->SetAllowsStreaming(false);
	EXPECT(!IsShownAfter(true));
}
