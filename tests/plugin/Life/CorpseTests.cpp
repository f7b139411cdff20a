#include "Life/LifeScene.h"

#include "Life/LifeActors.h"

TEST(ASettledCorpseIsSentLessThanALivingZombieAndMovesRarely)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			for (const bool bMarksChanges : {true, false})
			{
				// The cheapest living zombie there is: far away, and standing still.
				ATestWaveZombie* Pair[] = {Scene.Living(12000), Scene.Living(12000, 200)};
				Pair[0]->GetZombieLOD()->SetMarksChanges(bMarksChanges);
				Pair[1]->GetZombieLOD()->SetMarksChanges(bMarksChanges);
				Pair[1]->GetZombieStatus()->SetDead(true);
				Scene.Session.Tick(90);
				Scene.Near.ResetTraffic();
				Scene.Session.Tick(1200);
				const int64 Living = Scene.Near.GetTraffic(Pair[0]).Sends;
				const int64 Dead = Scene.Near.GetTraffic(Pair[1]).Sends;
				printf("    %s, %s: sends in 40 s: living %d, corpse %d\n", Scene.GetName(), bMarksChanges ? "marked" : "unmarked",
					int(Living), int(Dead));
				EXPECT_BETWEEN(Dead, 1, Living * 0.6);
				EXPECT_EQ(Pair[1]->GetCharacterMovement()->GetComponentTickInterval(), 1);
				EXPECT(Scene.Near.Find(Pair[1]));
			}
		});
}

TEST(ACorpseNeverGetsItsShadowBack)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestZombie* Far = Scene.Zombie(2000);
			ATestWaveZombie* Close = Scene.Living(300);
			Far->LOD->LeaveAsCorpse();
			Close->GetZombieStatus()->SetDead(true);
			const FStandInClient& Late = Scene.Session.Join();
			for (int32 Frame = 0; Frame < 75; ++Frame)
			{
				Scene.Session.Tick();
				REQUIRE(!Scene.Near.Find(Far)->GetMesh()->CastShadow);
				REQUIRE(Frame > 50 || Scene.Near.Find(Close)->GetMesh()->CastShadow);
			}
			EXPECT(!Scene.Near.Find(Close)->GetMesh()->CastShadow && !Late.Find(Close)->GetMesh()->CastShadow);
			EXPECT(Late.Find(Far)->LOD->IsCorpse() && !Late.Find(Far)->LOD->IsActive() && !Late.Find(Far)->GetMesh()->CastShadow);

			Far->LOD->Activate();
			Close->GetZombieStatus()->SetDead(false);
			Scene.Session.Tick(10);
			EXPECT(Scene.Near.Find(Close)->GetMesh()->CastShadow && Scene.Near.Find(Far)->LOD->IsActive());
			EXPECT(!Scene.Near.Find(Far)->LOD->IsCorpse() && Close->GetCharacterMovement()->GetComponentTickInterval() == 0);
		});
}

TEST(ASettledCorpseThatIsMarkedOrPushedIsSentAtOnceEvenIfThatIsLost)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestZombie* Corpse = Scene.Zombie();
			Corpse->LOD->SetMarksChanges(true);
			Corpse->LOD->LeaveAsCorpse();
			for (const float Loss : {0.0f, 1.0f})
			{
				Scene.Session.Tick(90);
				Scene.Near.SetLink({.Loss = Loss});
				++Corpse->Wounds;
				Corpse->LOD->MarkChanged();
				Scene.Session.Tick();
				Scene.Near.SetLink({});
				Scene.Session.Tick(Loss > 0 ? 65 : 0);
				EXPECT_EQ(Scene.Near.Find(Corpse)->Wounds, Corpse->Wounds);
			}
			Scene.Session.Tick(90);
			Corpse->GetCharacterMovement()->AddImpulse({0, 300, 0}, true);
			Scene.Session.Tick(15);
			EXPECT_BETWEEN(Corpse->GetActorLocation().Y, 130, 150);
			EXPECT_BETWEEN(FStreamScene::MissCm(Corpse, Scene.Near), 0, 25);
		});
}

TEST(APlainPawnsCorpseStaysWhereItFellWhateverVelocityItWasLeftWith)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestPlainPawn* Pawn = Scene.Session.Spawn<ATestPlainPawn>({1000, 0, 0});
			Pawn->Movement->Velocity = {0, 300, 0};
			Scene.Session.Tick(30);
			Pawn->SetActorTickEnabled(false);
			Pawn->LOD->LeaveAsCorpse();
			Scene.Session.Tick(150);
			EXPECT_BETWEEN(FStreamScene::MissCm(Pawn, Scene.Near), 0, 2);
		});
}
