#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Crowd/CrowdScene.h"
#include "EngineUtils.h"

TEST(TheUsualDeathDoesNotReachTheNextZombie)
{
	for (const bool bReusesCorpses : {false, true})
	{
		FCrowdScene Scene(ECrowdSystem::DefaultDriver, "CrowdCorpseActorS=0.5");
		Scene.Kind->ActorClass = ATestWaveZombie::StaticClass();
		Scene.Kind->bReusesCorpses = bReusesCorpses;
		const ATestCrowdListener& Listener = ATestCrowdListener::In(Scene.Session.GetWorld());
		const FZombieCrowdHandle Dead = Scene.Spawn(1000);
		Scene.Play(5);
		const TWeakObjectPtr<ACharacter> Corpse = CastChecked<ACharacter>(Scene.Crowd().FindActor(Dead));
		Scene.Crowd().KillZombie(Dead);
		Corpse->GetMesh()->SetSimulatePhysics(true);
		Corpse->GetCapsuleComponent()->SetCollisionEnabled(ECollisionEnabled::NoCollision);
		Corpse->DetachFromControllerPendingDestroy();
		Corpse->SetLifeSpan(1);
		Scene.Play(20);
		EXPECT(Corpse.IsValid() == bReusesCorpses && Listener.Released == TArray<FZombieCrowdHandle>({Dead}));

		const FZombieCrowdHandle Next = Scene.Spawn(1000);
		Scene.Play(30);
		const ACharacter* Actor = Cast<ACharacter>(Scene.Crowd().FindActor(Next));
		REQUIRE(Actor && Actor->GetController() && (Actor == Corpse.Get()) == bReusesCorpses);
		EXPECT(bReusesCorpses || (!Actor->GetMesh()->IsSimulatingPhysics() && Actor->GetCapsuleComponent()->IsCollisionEnabled()));
	}
}

TEST(WhatAZombieCarriesIsParkedWithIt)
{
	FCrowdScene Scene(ECrowdSystem::DefaultDriver, "CrowdLeastActorS=0", {}, NM_ListenServer);
	const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
	Scene.Play(1);
	AActor* Axe = Scene.Session.Spawn<AActor>();
	Axe->SetRootComponent(NewObject<USceneComponent>(Axe));
	Axe->AttachToActor(Scene.Crowd().FindActor(Zombie), FAttachmentTransformRules::KeepRelativeTransform);
	for (const double XCm : {6000, 1000})
	{
		Scene.Put(Zombie, XCm);
		Scene.Play(3);
		EXPECT(Axe->IsHidden() == (XCm == 6000) && Axe->GetActorEnableCollision() == (XCm == 1000));
	}
}

TEST(ParkedActorsOfEveryClassCountTowardTheCap)
{
	FCrowdScene Scene(ECrowdSystem::Iris, "CrowdMaxActors=6\nCrowdReservedActors=0");
	const int32 Players = StandInActorsOfClass(Scene.Session.GetWorld(), ACharacter::StaticClass()).Num();
	for (UClass* Class : {ATestZombie::StaticClass(), ACharacter::StaticClass(), ATestWaveZombie::StaticClass()})
	{
		const TArray<FZombieCrowdHandle> Wave = Scene.Crowd().SpawnWave(MakeCrowdKind(Class), 6, {1000, 0, FCrowdScene::HeightCm}, 500);
		Scene.Play(3);
		EXPECT_EQ(Scene.Crowd().CountActors(), 6);
		EXPECT_EQ(StandInActorsOfClass(Scene.Session.GetWorld(), ACharacter::StaticClass()).Num(), Players + 6);
		for (const FZombieCrowdHandle& Zombie : Wave)
		{
			Scene.Crowd().RemoveZombie(Zombie);
		}
	}
}

TEST(ARagdollOrARiderKeepsItsActorAndATornOffZombieDies)
{
	FCrowdScene Scene(ECrowdSystem::OurGraph, "CrowdLeastActorS=0.1");
	const FZombieCrowdHandle Zombies[] = {Scene.Spawn(6000), Scene.Spawn(6200), Scene.Spawn(6400)};
	const auto Demand = [&](int32 Index) { return CastChecked<ACharacter>(Scene.Crowd().DemandActor(Zombies[Index])); };
	Demand(0)->GetMesh()->SetSimulatePhysics(true);
	Demand(1)->AttachToActor(Scene.Session.Spawn<ACharacter>({6200, 0, 0}), FAttachmentTransformRules::KeepWorldTransform);
	Demand(2)->TearOff();
	Scene.Play(15);
	REQUIRE(Scene.Crowd().FindActor(Zombies[0]) && Scene.Crowd().FindActor(Zombies[1]));
	EXPECT(!Scene.Crowd().IsAlive(Zombies[2]));

	const TWeakObjectPtr<AActor> Ragdoll = Demand(0);
	Scene.Crowd().RemoveZombie(Zombies[0]);
	Demand(1)->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
	Scene.Play(2);
	EXPECT(!Ragdoll.IsValid() && !Scene.Crowd().FindActor(Zombies[1]) && Scene.Crowd().IsAlive(Zombies[1]));
}

TEST(AnActorKeepsItsZombieWhenItsComponentsAreRegisteredAgain)
{
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		FCrowdScene Scene(System, "CrowdCorpseActorS=1", {}, NM_ListenServer);
		const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
		const FZombieCrowdHandle Dead = Scene.Spawn(1200);
		Scene.Play(15);
		ATestZombie* Actor = CastChecked<ATestZombie>(Scene.Crowd().FindActor(Zombie));
		const TWeakObjectPtr<AActor> Corpse = Scene.Crowd().FindActor(Dead);
		Scene.Crowd().KillZombie(Dead);
		Actor->ReregisterAllComponents();
		Corpse->ReregisterAllComponents();
		Scene.Client.Find(Actor)->ReregisterAllComponents();
		Actor->Walk({0, 100, 0});
		Scene.Play(45);
		EXPECT(Scene.Crowd().FindActor(Zombie) == Actor && Scene.Crowd().FindZombie(Actor) == Zombie && !Corpse.IsValid());
		const AActor* Copy = CrowdOf(Scene.Client.GetWorld()).FindActor(Zombie);
		REQUIRE(Copy && Scene.CountShown() == 1);
		EXPECT_BETWEEN(FVector::Dist(Copy->GetActorLocation(), Actor->GetActorLocation()), 0, 15);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AHostSeesANewActorKeepItsSpeedAndSettleOnTheFloor)
{
	FCrowdScene Scene(ECrowdSystem::DefaultDriver, {}, {}, NM_ListenServer);
	Scene.Session.GetWorld()->StandInFloors.Add({{0, -500, -100}, {10000, 500, -60}});
	const FZombieCrowdHandle Zombie = Scene.Spawn(1000);
	double HeightCm = FCrowdScene::HeightCm;
	for (int32 Frame = 0; Frame < 12; ++Frame)
	{
		Scene.Play(1);
		const ACharacter* Actor = CastChecked<ACharacter>(Scene.Crowd().FindActor(Zombie));
		EXPECT_EQ(Actor->GetCharacterMovement()->MaxWalkSpeed, Scene.Crowd().GetTopSpeed(Zombie));
		EXPECT_BETWEEN(HeightCm - Actor->GetMesh()->GetComponentLocation().Z, -0.01, 7);
		HeightCm = Actor->GetMesh()->GetComponentLocation().Z;
	}
	EXPECT_BETWEEN(HeightCm, 30.1, 30.2);
}
