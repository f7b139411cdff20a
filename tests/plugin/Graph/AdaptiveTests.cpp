#include "Support/GraphScene.h"

/** Walks a zombie in small circles, and returns how often the near client is sent it in three seconds. */
static int64 CountSendsWhileWeaving(FGraphScene& Scene, const FVector& Location)
{
	ATestZombie* Zombie = Scene.Session.Spawn<ATestZombie>(Location);
	Zombie->LOD->SetMarksChanges(true);
	for (int32 Frame = 0; Frame < 90; ++Frame)
	{
		Zombie->Walk(FRotator(0, 4.0 * Frame, 0).Vector() * 150);
		Scene.Session.Tick();
	}
	const int64 Sends = Scene.Near.GetTraffic(Zombie).Sends;
	Zombie->Destroy();
	return Sends;
}

TEST(AStraightWalkerIsSentOnceASecondIfItMarksItsChanges)
{
	FGraphScene Scene;
	ATestZombie* Zombie = Scene.Zombie(1000, -200);
	Zombie->Walk({0, 60, 0});
	Scene.Session.Tick(30);
	EXPECT_BETWEEN(Scene.CountSends(Zombie, 90), 11, 14);
	Zombie->LOD->SetMarksChanges(true);
	EXPECT_BETWEEN(Scene.CountSends(Zombie, 90), 3, 4);
	EXPECT(FVector::Dist(Scene.Near.Find(Zombie)->GetActorLocation(), Zombie->GetActorLocation()) < 3);
}

TEST(AZombieThatStopsTurnsFallsTeleportsOrAttacksIsSentInThatFrame)
{
	const TFunction<void(ATestZombie&)> Changes[] = {
		[](ATestZombie& Zombie) { Zombie.Walk(FVector::ZeroVector); },
		[](ATestZombie& Zombie) { Zombie.SetActorRotation({0, 90, 0}); },
		[](ATestZombie& Zombie) { Zombie.GetCharacterMovement()->SetMovementMode(MOVE_Falling); },
		[](ATestZombie& Zombie) { Zombie.GetCharacterMovement()->SetMovementMode(MOVE_Swimming); },
		[](ATestZombie& Zombie) { Zombie.SetActorLocation({3000, 0, 0}); },
		[](ATestZombie& Zombie) { Zombie.LOD->SetAttacking(true); },
		[](ATestZombie& Zombie) { Zombie.LOD->MarkChanged(); },
		[](ATestZombie& Zombie) { Zombie.LOD->Deactivate(); },
	};
	FGraphScene Scene;
	for (const auto& Change : Changes)
	{
		ATestZombie* Zombie = Scene.Zombie(800);
		Zombie->LOD->SetMarksChanges(true);
		Zombie->Walk({0, 90, 0});
		Scene.Session.Tick(40);
		// From just after a send, the next is a second away.
		while (Scene.CountSends(Zombie, 1) == 0)
		{
		}
		EXPECT_EQ(Scene.CountSends(Zombie, 3), 0);
		Change(*Zombie);
		EXPECT_EQ(Scene.CountSends(Zombie, 1), 1);
		Zombie->Destroy();
	}
}

TEST(ALostMarkedChangeIsRepairedARoundTripLater)
{
	FGraphScene Scene;
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	ATestZombie* Zombie = Scene.Zombie(5000);
	Zombie->LOD->SetMarksChanges(true);
	Scene.Session.Tick(40);
	while (Scene.CountSends(Zombie, 1) == 0)
	{
	}
	Zombie->Wounds = 1;
	Zombie->LOD->MarkChanged();
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1, .Loss = 1});
	Scene.Session.Tick();
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	Scene.Session.Tick(6);
	EXPECT_EQ(Scene.Near.Find(Zombie)->Wounds, 0);
	Scene.Session.Tick(5);
	EXPECT_EQ(Scene.Near.Find(Zombie)->Wounds, 1);
}

TEST(TheViewDirectionZoomAndSecondScreenAllCount)
{
	FGraphScene Scene;
	const int64 Behind = CountSendsWhileWeaving(Scene, {-5000, 0, 0});
	const int64 Ahead = CountSendsWhileWeaving(Scene, {5000, 0, 0});
	EXPECT(Ahead > 2 * Behind);
	Scene.Near.GetController()->PlayerCameraManager->SetFOV(10);
	EXPECT(CountSendsWhileWeaving(Scene, {5000, 0, 0}) > 2 * Ahead);
	Scene.Near.GetController()->PlayerCameraManager->UnlockFOV();
	Scene.Near.Look({-90, 0, 0});
	EXPECT_BETWEEN(CountSendsWhileWeaving(Scene, {0, 0, -5000}), Ahead - 1, Ahead + 1);
	Scene.Near.AddSplitScreenPlayer({0, 0, 0});
	Scene.Near.Look({0, 180, 0}, 1);
	EXPECT_BETWEEN(CountSendsWhileWeaving(Scene, {-5000, 0, 0}), Ahead - 1, Ahead + 1);
}

TEST(LatencyWidensWhatCountsAsInView)
{
	FGraphScene Scene;
	const int64 Prompt = CountSendsWhileWeaving(Scene, {0, 5000, 0});
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	EXPECT(CountSendsWhileWeaving(Scene, {0, 5000, 0}) > 2 * Prompt);
}
