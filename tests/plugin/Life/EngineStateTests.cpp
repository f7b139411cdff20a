#include "Life/LifeActors.h"
#include "Life/LifeScene.h"

TEST(AChangeOfEngineStateHasAZombieSentInThatFrame)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestProp* Prop = Scene.Prop(12000);
			const TFunction<void(ATestZombie&)> Changes[] = {
				[](ATestZombie& Zombie) { Zombie.SetActorHiddenInGame(true); },
				[](ATestZombie& Zombie) { Zombie.SetActorEnableCollision(false); },
				[](ATestZombie& Zombie) { Zombie.SetCanBeDamaged(false); },
				[](ATestZombie& Zombie) { Zombie.bIsCrouched = true; },
				[](ATestZombie& Zombie) { Zombie.GetCharacterMovement()->SetMovementMode(MOVE_Flying); },
				[](ATestZombie& Zombie) { Zombie.GetCharacterMovement()->CustomMovementMode = 2; },
				[](ATestZombie& Zombie) { Zombie.GetCapsuleComponent()->SetSimulatePhysics(true); },
				[=](ATestZombie& Zombie) { Zombie.SetOwner(Prop); },
				[=](ATestZombie& Zombie) { Zombie.AttachToActor(Prop, FAttachmentTransformRules::KeepWorldTransform); },
				[](ATestZombie& Zombie) { Zombie.TearOff(); },
			};
			for (const auto& Change : Changes)
			{
				ATestZombie* Zombie = Scene.Zombie(12000);
				Zombie->LOD->SetMarksChanges(true);
				Scene.Session.Tick(20);
				// From just after a send, the next is at least a second away.
				while (Scene.CountSends(Zombie, 1) == 0)
				{
				}
				REQUIRE(Scene.CountSends(Zombie, 1) == 0);
				Change(*Zombie);
				EXPECT_EQ(Scene.CountSends(Zombie, 1), 1);
				const ATestZombie* Copy = Scene.Near.Find(Zombie);
				EXPECT(Copy->IsHidden() == Zombie->IsHidden() && Copy->GetTearOff() == Zombie->GetTearOff());
			}
		});
}

TEST(APlainPawnCostsWhatACharacterDoesAndHasItsVelocityOnClients)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestPlainPawn* Pawn = Scene.Session.Spawn<ATestPlainPawn>({1000, -1000, 0});
			ATestZombie* Character = Scene.Zombie(1000, -1000);
			Character->LOD->SetMarksChanges(true);
			Character->Walk(Pawn->Movement->Velocity = {0, 200, 0});
			Scene.Session.Tick(30);
			Scene.Near.ResetTraffic();
			for (int32 Frame = 0; Frame < 300; ++Frame)
			{
				Scene.Session.Tick();
				REQUIRE(FStreamScene::MissCm(Pawn, Scene.Near) < 3);
				REQUIRE(FVector::Dist(Scene.Near.Find(Pawn)->GetVelocity(), {0, 200, 0}) < 3);
			}
			const int64 Bytes[] = {Scene.Near.GetTraffic(Pawn).Bytes, Scene.Near.GetTraffic(Character).Bytes};
			printf("    %s: actor's bytes in 10 s: pawn %d, character %d\n", Scene.GetName(), int(Bytes[0]), int(Bytes[1]));
			EXPECT_BETWEEN(Bytes[0], 0, Bytes[1] * 1.2 + 10);
			Pawn->Movement->StopMovementImmediately();
			Scene.Session.Tick(20);
			EXPECT(FStreamScene::MissCm(Pawn, Scene.Near) < 3 && Scene.Near.Find(Pawn)->GetVelocity().IsZero());
		});
}
