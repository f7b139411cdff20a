#include "Components/CapsuleComponent.h"
#include "Support/GraphScene.h"

TEST(AWalkingZombieHasItsVelocityAndItsPlaceOnTheClientInEveryFrame)
{
	const FVector Velocity(0, 300, 0);
	for (const ENetMode NetMode : {NM_DedicatedServer, NM_ListenServer})
	{
		for (const bool bHasGraph : {false, true})
		{
			Configure(bHasGraph ? "bEnableReplicationGraph=True" : "bEnableReplicationGraph=False");
			FStandInSession Session({.NetMode = NetMode});
			const FStandInClient& Client = Session.Join();
			TArray<ATestZombie*> Zombies;
			for (const double DistanceCm : {1000, 2500, 8000, 13000})
			{
				Zombies.Add_GetRef(Session.Spawn<ATestZombie>({DistanceCm, -700, 0}))->Walk(Velocity);
			}
			Session.Tick(45);
			REQUIRE((Session.GetGraph<UZombieReplicationGraph>() != nullptr) == bHasGraph);
			for (int32 Frame = 0; Frame < 90; ++Frame)
			{
				Session.Tick();
				for (const ATestZombie* Zombie : Zombies)
				{
					const ATestZombie* Copy = Client.Find(Zombie);
					REQUIRE(Copy && Copy->GetVelocity() == Velocity && Copy->GetCharacterMovement()->IsMovingOnGround());
					REQUIRE(!Copy->GetCharacterMovement()->GetCurrentAcceleration().IsZero());
					// The client moves it once more after the server has.
					REQUIRE(Copy->GetActorLocation().Equals(Zombie->GetActorLocation() + Velocity / 30, 0.01));
				}
			}
		}
	}
}

TEST(AZombieOverGroundThatTheClientLacksWalksOnAndFallsOnlyWhenTheServersDoes)
{
	FGraphScene Scene;
	Scene.Session.AddStreamingLevel("/Game/Field", FBox({5000, -5000, 0}, {9000, 5000, 0}));
	ATestZombie* Zombie = Scene.Zombie(6000);
	Zombie->Walk({0, 100, 0});
	ACharacter* Unprotected = Scene.Session.Spawn<ACharacter>({6000, 0, 0});
	for (int32 Frame = 0; Frame < 90; ++Frame)
	{
		Scene.Session.Tick();
		const ATestZombie* Copy = Scene.Near.Find(Zombie);
		REQUIRE(Copy && Copy->GetVelocity().Y == 100 && Copy->GetActorLocation().Equals(Zombie->GetActorLocation(), 4));
		REQUIRE(Copy->GetActorLocation().Z == 0);
	}
	EXPECT(Scene.Near.Find(Unprotected)->GetActorLocation().Z < -100);

	Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Scene.Session.Tick(15);
	EXPECT(Scene.Near.Find(Zombie)->GetCharacterMovement()->GravityScale == 1 && Scene.Near.Find(Zombie)->GetActorLocation().Z < -100);
}

TEST(AHeldUpZombieGetsItsOwnGravityBackWhenItsGroundLoadsOrItsComponentGoes)
{
	FGraphScene Scene;
	Scene.Session.AddStreamingLevel("/Game/Field", FBox({5000, -5000, 0}, {9000, 5000, 0}));
	const ATestZombie* Standing = Scene.Zombie(6000);
	const ATestZombie* Cured = Scene.Zombie(7000);
	Scene.Session.Tick(30);
	UCharacterMovementComponent* Movement = Scene.Near.Find(Standing)->GetCharacterMovement();
	Movement->GravityScale = 2;
	Scene.Session.Tick();
	Scene.Near.Find(Cured)->LOD->DestroyComponent();
	EXPECT_EQ(Scene.Near.Find(Cured)->GetCharacterMovement()->GravityScale, 1);

	// No update comes for a zombie that stands still.
	Scene.Near.SetLevelVisible("/Game/Field", true);
	Scene.Session.Tick(2);
	EXPECT(Movement->IsMovingOnGround() && Movement->GravityScale == 2 && Scene.Near.Find(Standing)->GetActorLocation().Z == 0);
}

TEST(AProxyOutOfViewFallsWithTheServersZombie)
{
	FGraphScene Scene;
	ATestZombie* Zombie = Scene.Zombie(-5000);
	Zombie->Walk({0, 300, 0});
	Scene.Session.Tick(50);
	REQUIRE(Scene.Near.Find(Zombie)->GetCharacterMovement()->GetComponentTickInterval() == 1);
	Zombie->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Scene.Session.Tick(3);
	const ATestZombie* Copy = Scene.Near.Find(Zombie);
	EXPECT(Copy->GetCharacterMovement()->IsFalling() && Copy->GetActorLocation().Equals(Zombie->GetActorLocation(), 15));
}

TEST(AProxyThatComesIntoViewDoesNotSlideInFromWhereItSlept)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	ATestZombie* Zombie = Session.Spawn<ATestZombie>({-5000, 0, 0});
	Zombie->Walk({0, 300, 0});
	Session.Tick(55);
	const FVector& Offset = Client.Find(Zombie)->GetCharacterMovement()->GetPredictionData_Client_Character()->MeshTranslationOffset;
	REQUIRE(Offset.Size() > 50);
	Client.Look({0, 180, 0});
	Session.Tick();
	EXPECT(Offset.IsZero());
}

TEST(AProxyOnAMovingBaseStaysOnItAsItComesIntoView)
{
	FStandInSession Session;
	FStandInClient& Client = Session.Join();
	const ATestZombie* Zombie = Session.Spawn<ATestZombie>({-5000, 0, 0});
	const ACharacter* Ferry = Session.Spawn<ACharacter>({-5000, 0, 0});
	Session.Tick(30);
	ATestZombie* Copy = Client.Find(Zombie);
	Copy->SetBase(Client.Find(Ferry)->GetCapsuleComponent());
	// The ferry has carried it on since its last update.
	Copy->SetActorLocation({-5000, 400, 0});
	Client.Look({0, 180, 0});
	Session.Tick(2);
	EXPECT(Copy->GetCharacterMovement()->GetComponentTickInterval() == 0 && Copy->GetActorLocation().Y == 400);
}
