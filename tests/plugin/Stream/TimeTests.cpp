#include "GameFramework/WorldSettings.h"
#include "Stream/StreamScene.h"

/** Lets a change settle, and checks that the copy then keeps to its zombie with no more than the heartbeat's messages. */
static void ExpectCalmStream(FStreamScene& Scene, const ATestZombie* Zombie)
{
	Scene.Session.Tick(20);
	Scene.Near.ResetTraffic();
	double WorstCm = 0;
	for (int32 Frame = 0; Frame < 60; ++Frame)
	{
		Scene.Session.Tick();
		WorstCm = FMath::Max(WorstCm, Scene.MissCm(Zombie, Scene.Near));
	}
	EXPECT_BETWEEN(WorstCm, 0, 4);
	EXPECT_BETWEEN(Scene.Near.GetTraffic().RpcsReceived, 0, 21);
}

TEST(AStreamedZombieKeepsItsPlaceAndGaitInSlowMotion)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	for (const UWorld* World : {Scene.Session.GetWorld(), Scene.Near.GetWorld()})
	{
		World->GetWorldSettings()->TimeDilation = 0.25f;
	}
	ExpectCalmStream(Scene, Zombie);
	EXPECT_BETWEEN(Scene.Near.Find(Zombie)->GetVelocity().X, 185, 215);

	// A zombie's own dilation does not replicate, so its copy's legs follow the pace that is shown.
	Zombie->CustomTimeDilation = 2;
	ExpectCalmStream(Scene, Zombie);
	EXPECT_BETWEEN(Scene.Near.Find(Zombie)->GetVelocity().X, 385, 415);
}

TEST(AStreamedZombieStandsStillInAPauseAndWalksOnAfterIt)
{
	FStreamScene Scene;
	ATestZombie* Zombie = Scene.Walker();
	APlayerState* const Pauser = Scene.Near.GetController()->PlayerState;
	REQUIRE(Pauser);
	for (APlayerState* const Each : {Pauser, static_cast<APlayerState*>(nullptr)})
	{
		const double StartCm = Zombie->GetActorLocation().X;
		Scene.Session.GetWorld()->GetWorldSettings()->SetPauserPlayerState(Each);
		Scene.Near.GetWorld()->GetWorldSettings()->SetPauserPlayerState(Each);
		ExpectCalmStream(Scene, Zombie);
		EXPECT_EQ(Zombie->GetActorLocation().X == StartCm, Each != nullptr);
	}
	EXPECT_EQ(CountComplaints(), 0);
}
