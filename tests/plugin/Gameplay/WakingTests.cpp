#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "Gameplay/TestWaveZombie.h"

/** A server with one zombie that nobody sees, which moves once a second. */
struct FSleeperScene
{
	explicit FSleeperScene(int32 FramesAsleep)
		: Zombie(Session.Spawn<ATestWaveZombie>())
		, Movement(Zombie->GetCharacterMovement())
	{
		Session.Tick(2 + FramesAsleep);
		EXPECT(IsAsleep());
	}

	bool IsAsleep() const { return Movement->GetComponentTickInterval() == 1; }

	FStandInSession Session;
	ATestWaveZombie* Zombie;
	UCharacterMovementComponent* Movement;
};

TEST(ASleepersRootMotionMontageSkipsNothingWheneverItStarts)
{
	// In one of these frames its long tick is due before the manager's next update.
	for (int32 FramesAsleep = 24; FramesAsleep < 32; ++FramesAsleep)
	{
		FSleeperScene Scene(FramesAsleep);
		Scene.Zombie->GetAnimation()->Montage_Play(FTestAssets::Get().Lunge);
		Scene.Session.Tick(3);
		EXPECT_BETWEEN(Scene.Zombie->GetAnimation()->Montage_GetPosition(nullptr), 0.09, 0.11);
	}
}

TEST(AZombieThatWakesForAnAttackOrRootMotionDoesNotMakeUpTheTimeThatItSlept)
{
	for (const bool bAttacksFirst : {false, true})
	{
		FSleeperScene Scene(20);
		Scene.Zombie->GetZombieAnimation()->DestroyComponent();
		if (bAttacksFirst)
		{
			Scene.Zombie->GetZombieLOD()->SetAttacking(true);
			Scene.Session.Tick();
		}
		Scene.Zombie->GetAnimation()->Montage_Play(FTestAssets::Get().Lunge);
		Scene.Session.Tick(3);
		EXPECT_BETWEEN(Scene.Zombie->GetAnimation()->Montage_GetPosition(nullptr), 0.09, 0.11);
	}
}

TEST(ALaunchOrAnImpulseMovesASleeperFromTheNextFrameOn)
{
	for (const bool bLaunches : {false, true})
	{
		FSleeperScene Scene(10);
		bLaunches ? Scene.Movement->Launch({300, 0, 500}) : Scene.Movement->AddImpulse({300, 0, 0}, true);
		Scene.Session.Tick(6);
		EXPECT_BETWEEN(Scene.Zombie->GetActorLocation().X, 49, 51);
	}
}

TEST(ASteadyForceIsNoStrongerOnASleeperWhichSleepsAgainAfterIt)
{
	FSleeperScene Scene(10);
	for (int32 Frame = 0; Frame < 90; ++Frame)
	{
		Scene.Movement->AddForce(FVector(100, 0, 0) * Scene.Movement->Mass);
		Scene.Session.Tick();
	}
	EXPECT_BETWEEN(Scene.Movement->Velocity.X, 295, 301);
	EXPECT_BETWEEN(Scene.Zombie->GetActorLocation().X, 430, 460);
	Scene.Session.Tick(35);
	EXPECT(Scene.IsAsleep());
}

TEST(InputThatASleeperGatheredDoesNotMoveItsCorpse)
{
	FSleeperScene Scene(10);
	Scene.Movement->RequestPathMove({1, 0, 0});
	Scene.Zombie->GetZombieLOD()->Deactivate();
	Scene.Session.Tick(3);
	EXPECT_EQ(Scene.Zombie->GetActorLocation().X, 0);
}
