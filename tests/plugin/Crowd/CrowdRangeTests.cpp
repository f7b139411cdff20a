#include "Crowd/CrowdScene.h"

TEST(ACopyFromTheLastMapIsNotShownAndKeepsNoRecordOut)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, {}, {.OneWayLatencySeconds = 0.05});
		const FZombieCrowdHandle Old = Scene.Spawn(1000);
		const FZombieCrowdHandle Pet = Scene.Spawn(1200);
		Scene.Play(30);
		AActor* Kept = Scene.Crowd().FindActor(Pet);
		Scene.Session.TravelSeamlessly({Kept});
		// None is near enough for an actor.
		Scene.Spawn(6000);
		Scene.Spawn(7000);
		Scene.Play(1);
		EXPECT(Scene.Client.Count<ATestZombie>() == 2 && Scene.CountShown() == 0 && !CrowdOf(Scene.Client.GetWorld()).FindActor(Old));
		Scene.Play(45);
		EXPECT(FindInstances(Scene.Client.GetWorld()).Num() == 2 && Scene.CountShown() == 3);
		EXPECT(Scene.Client.Find(Kept)->GetActorEnableCollision() && !Scene.Crowd().FindZombie(Kept).IsSet());
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AnActorBeyondItsKindsRangeIsNeitherSeenNorInTheWay)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, "bInvisibleMesh=False");
		Scene.Kind->CullDistanceCm = 8000;
		const FZombieCrowdHandle Zombie = Scene.Spawn(12000);
		Scene.Crowd().SetPinned(Zombie, true);
		const AActor* Actor = Scene.Crowd().DemandActor(Zombie);
		for (const double XCm : {12000, 5000, 12000})
		{
			Scene.Put(Zombie, XCm);
			Scene.Play(30);
			const AActor* Copy = Scene.Client.Find(Actor);
			const bool bIsInRange = XCm == 5000;
			EXPECT((Copy && !Copy->IsHidden()) == bIsInRange && (Copy && Copy->GetActorEnableCollision()) == bIsInRange);
			EXPECT_EQ(Scene.CountShown(), bIsInRange);
			EXPECT(!bIsInRange || Copy->GetActorLocation().Equals(Actor->GetActorLocation(), 20));
		}
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AJoinerIsShownNoActorBeforeItsRecord)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System);
		const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
		Scene.Play(15);
		const FStandInClient& Joiner = Scene.Session.Join({.Link = {.OneWayLatencySeconds = 0.1, .Loss = 0.3f}});
		bool bIsShown = false;
		for (int32 Frame = 0; Frame < 90; ++Frame)
		{
			Scene.Play(1);
			const AActor* Copy = Joiner.Find(Scene.Crowd().FindActor(Zombie));
			bIsShown = Copy && !Copy->IsHidden();
			EXPECT(!bIsShown || CrowdOf(Joiner.GetWorld()).IsAlive(Zombie));
		}
		EXPECT(bIsShown);
	}
}
