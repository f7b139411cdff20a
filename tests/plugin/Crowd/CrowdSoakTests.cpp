#include "Components/SkeletalMeshComponent.h"
#include "Crowd/CrowdScene.h"
#include "EngineUtils.h"
#include "Example/HordeScene.h"
#include "HordeCrowd.h"

#include <stdio.h>

/** Looks at all that one client draws in each frame, and holds it against the server. */
class FCrowdWitness
{
public:
	/** Well inside the cull distance. */
	static constexpr double RangeCm = 13000;
	/** Moves are compared only where swaps happen, since a far zombie is allowed far larger corrections. */
	static constexpr double NearCm = 3500;
	/** The longest that news may take on the worst link, in frames. */
	static constexpr int32 GraceFrames = 90;

	explicit FCrowdWitness(FStandInClient& InClient)
		: Client(&InClient)
	{
	}

	/** Returns false at the first fault. */
	bool Look(const TArray<FZombieCrowdPose>& Truth, const TArray<FZombieCrowdHandle>& Killed)
	{
		++Frame;
		TMap<FZombieCrowdHandle, FSighting> Seen;
		if (!Collect(Seen))
		{
			return false;
		}
		for (const FZombieCrowdPose& Pose : Truth)
		{
			LastAlive.Add(Pose.Zombie, Frame);
			if (const FSighting* Shown = Seen.Find(Pose.Zombie))
			{
				WorstErrorCm = FMath::Max(WorstErrorCm, FVector::Dist(Shown->Location, Pose.Location));
			}
			if (FVector::Dist(Pose.Location, Client->GetPawn()->GetActorLocation()) > RangeCm)
			{
				Owed.Remove(Pose.Zombie);
				continue;
			}
			int32& OwedFrom = Owed.Contains(Pose.Zombie) ? Owed[Pose.Zombie] : Owed.Add(Pose.Zombie, Frame + GraceFrames);
			const FSighting* Now = Seen.Find(Pose.Zombie);
			OwedFrom = Now ? 0 : OwedFrom;
			if (!EXPECT(Now || Frame < OwedFrom))
			{
				return false;
			}
		}
		for (const auto& [Zombie, Now] : Seen)
		{
			if (!EXPECT(LastAlive.Contains(Zombie) && Frame - LastAlive.FindRef(Zombie) < GraceFrames))
			{
				return false;
			}
			const auto IsNear = [&](const FSighting& Each)
			{ return FVector::Dist(Each.Location, Client->GetPawn()->GetActorLocation()) < NearCm; };
			if (const FSighting* Before = Last.Find(Zombie);
				Before && (IsNear(Now) || IsNear(*Before)) && Now.bIsWatched && Before->bIsWatched)
			{
				// A pop in the frame after a swap is the swap's too.
				const bool bIsSwap = Now.Actor != Before->Actor;
				double& WorstCm = bIsSwap || SwappedAt.FindRef(Zombie) == Frame - 1 ? WorstSwapCm : WorstCorrectionCm;
				WorstCm = FMath::Max(WorstCm, FVector::Dist(Now.Location, Before->Location + Before->Velocity / 30));
				bIsSwap ? void(SwappedAt.Add(Zombie, Frame)) : void();
				Swaps += bIsSwap;
			}
		}
		for (const FZombieCrowdHandle& Zombie : Killed)
		{
			// An instance that dies leaves its corpse in the same frame.
			const FSighting* Before = Last.Find(Zombie);
			const bool bHasFallen = Before && !Before->Actor && !Seen.Contains(Zombie) && Owed.Contains(Zombie);
			Falls += bHasFallen;
			if (bHasFallen && !EXPECT(Corpses.Contains(UZombieCrowdSubsystem::GetVariation(Zombie))))
			{
				return false;
			}
		}
		Last = MoveTemp(Seen);
		return true;
	}

	int32 Swaps = 0;
	int32 Falls = 0;
	/** The farthest that a zombie was drawn from its true place. */
	double WorstErrorCm = 0;
	/** The farthest that a zombie was drawn from where it was heading, in a frame with a swap and in one without. */
	double WorstSwapCm = 0;
	double WorstCorrectionCm = 0;

private:
	struct FSighting
	{
		FVector Location;
		FVector Velocity;
		/** It is null for an instance, and is only compared. */
		const AActor* Actor;
		/** An actor that nobody sees is moved only now and then. */
		bool bIsWatched;
	};

	bool Collect(TMap<FZombieCrowdHandle, FSighting>& Seen)
	{
		UWorld* World = Client->GetWorld();
		TArray<FZombieCrowdPose> Poses;
		CrowdOf(World).GetPoses(Poses);
		// An instance is known by its variation. Those that are no living zombie's are corpses.
		const TArray<FVector> Instances = FindInstances(World);
		const TArray<float> Variations = FindVariations(World);
		Corpses = Variations;
		bool bIsSound = true;
		for (const FZombieCrowdPose& Pose : Poses)
		{
			const float Variation = UZombieCrowdSubsystem::GetVariation(Pose.Zombie);
			bIsSound = bIsSound && EXPECT_EQ(Corpses.Remove(Variation), !Pose.bHasActor);
			if (bIsSound && !Pose.bHasActor)
			{
				Seen.Add(Pose.Zombie, {Pose.Location, Pose.Velocity, nullptr, true});
				bIsSound = EXPECT(
					Instances[Variations.IndexOfByKey(Variation)].Equals(Pose.Location - FVector(0, 0, FCrowdScene::HeightCm), 0.01));
			}
		}
		const auto IsDoubled = [&](float Variation)
		{ return Corpses.FilterByPredicate([&](float Each) { return Each == Variation; }).Num() > 1; };
		bIsSound = bIsSound && EXPECT(!Corpses.ContainsByPredicate(IsDoubled));
		for (TActorIterator<ATestZombie> It(World); It; ++It)
		{
			if (It->IsHidden() || !It->GetMesh()->IsVisible())
			{
				continue;
			}
			const FZombieCrowdHandle Zombie = CrowdOf(World).FindZombie(*It);
			bIsSound = bIsSound && EXPECT(Zombie.IsSet()) && EXPECT(!Seen.Contains(Zombie)) &&
				EXPECT(!Corpses.Contains(UZombieCrowdSubsystem::GetVariation(Zombie)));
			if (!CrowdOf(World).IsAlive(Zombie) && It->LOD->IsCorpse())
			{
				Corpses.Add(UZombieCrowdSubsystem::GetVariation(Zombie));
			}
			else
			{
				const bool bIsWatched = It->LOD->GetLOD() != EZombieOptimizeLOD::Invisible && CrowdOf(World).IsAlive(Zombie);
				Seen.Add(Zombie, {It->GetActorLocation(), It->GetVelocity(), *It, bIsWatched});
			}
		}
		return bIsSound;
	}

	FStandInClient* Client;
	int32 Frame = 0;
	TMap<FZombieCrowdHandle, FSighting> Last;
	TMap<FZombieCrowdHandle, int32> LastAlive;
	TMap<FZombieCrowdHandle, int32> SwappedAt;
	/** The variations of this frame's corpses. */
	TArray<float> Corpses;
	/** For each zombie in range, the frame from which it must be shown. */
	TMap<FZombieCrowdHandle, int32> Owed;
};

static void Wander(FZombieCrowdPose& Pose)
{
	Pose.YawDegrees += float(Pose.Zombie.Id % 7 - 3) * 0.4f;
	Pose.Velocity = FRotator(0, Pose.YawDegrees, 0).Vector() * 300;
}

/** Kills, removes, replaces or promotes one of the zombies. */
static void MeddleWithCrowd(FCrowdScene& Scene, const TArray<FZombieCrowdPose>& Truth, TArray<FZombieCrowdHandle>& Killed)
{
	const FZombieCrowdHandle Zombie = Truth[FMath::RandRange(0, Truth.Num() - 1)].Zombie;
	const int32 Deed = FMath::RandRange(0, 5);
	if (Deed < 2)
	{
		Deed == 0 ? void(Scene.Crowd().KillZombie(Killed.Add_GetRef(Zombie))) : Scene.Crowd().RemoveZombie(Zombie);
		Scene.Spawn(FMath::FRandRange(-9000, 9000), FMath::FRandRange(-5000, 5000));
	}
	else if (Deed == 2 && Scene.Crowd().CountActors() < 24)
	{
		Scene.Crowd().DemandActor(Zombie);
	}
}

LONG_TEST(EachClientShowsEachZombieExactlyOnceUnderLossAndReordering)
{
	const FStandInLinkSettings Link{.OneWayLatencySeconds = 0.05, .Loss = 0.1f, .JitterSeconds = 0.06};
	for (const ECrowdSystem System : AllCrowdSystems)
	{
		// Few actors and short holds, so that each is reused while clients still have its last copy.
		FCrowdScene Scene(System, "CrowdMaxActors=24\nCrowdLeastActorS=0.2\nCrowdCorpseActorS=0.5\nCrowdDemoteDistanceCm=2600", Link);
		Scene.Kind->Death = {40, 60};
		TArray<FStandInClient*> Clients{&Scene.Client, &Scene.Session.Join({.Location = {12000, 0, 88}, .Link = Link})};
		int32 Swaps = 0;
		int32 Falls = 0;
		double WorstErrorCm = 0;
		double WorstSwapCm = 0;
		double WorstCorrectionCm = 0;
		for (int32 Map = 0; Map < 2; ++Map)
		{
			Scene.Crowd().SpawnWave(Scene.Kind, 120, {3000, 0, FCrowdScene::HeightCm}, 7000);
			TArray<FCrowdWitness> Witnesses;
			TArray<FZombieCrowdHandle> Killed;
			for (int32 Frame = 0; Frame < 300; ++Frame)
			{
				if (Map == 0 && Frame == 100)
				{
					Clients.Add(&Scene.Session.Join({.Location = {3000, 3000, 88}, .Link = Link}));
				}
				for (int32 Index = 0; Index < Clients.Num(); ++Index)
				{
					Index == Witnesses.Num() ? void(Witnesses.Emplace(*Clients[Index])) : void();
					const FRotator Heading(0, 100.0 * Index + Frame, 0);
					CastChecked<ACharacter>(Clients[Index]->GetPawn())->GetCharacterMovement()->Velocity = Heading.Vector() * 900;
					Clients[Index]->Look(Heading);
				}
				TArray<FZombieCrowdPose> Truth;
				Scene.Crowd().GetPoses(Truth);
				MeddleWithCrowd(Scene, Truth, Killed);
				MoveCrowd(Scene.Session.GetWorld(), &Wander);
				Scene.Session.Tick();
				Scene.Crowd().GetPoses(Truth);
				for (FCrowdWitness& Witness : Witnesses)
				{
					if (!Witness.Look(Truth, Killed))
					{
						printf("    system %d, map %d, frame %d\n", int32(System), Map, Frame);
						return;
					}
				}
			}
			for (const FCrowdWitness& Witness : Witnesses)
			{
				Swaps += Witness.Swaps;
				Falls += Witness.Falls;
				WorstErrorCm = FMath::Max(WorstErrorCm, Witness.WorstErrorCm);
				WorstSwapCm = FMath::Max(WorstSwapCm, Witness.WorstSwapCm);
				WorstCorrectionCm = FMath::Max(WorstCorrectionCm, Witness.WorstCorrectionCm);
			}
			Scene.Session.TravelSeamlessly();
		}
		printf("    %d swaps moved a zombie by at most %.1f cm, and corrections by %.1f cm\n", Swaps, WorstSwapCm, WorstCorrectionCm);
		printf("    %d instances fell, and no zombie was more than %.0f cm from its place\n", Falls, WorstErrorCm);
		EXPECT(Swaps > 50 && Falls > 50 && WorstSwapCm <= WorstCorrectionCm);
		EXPECT(WorstSwapCm < 30 && WorstCorrectionCm < 150 && WorstErrorCm < 700);
	}
	EXPECT_EQ(CountComplaints(), 0);
}

static void SpawnExampleCrowd(FHordeScene& Scene, int32 Count)
{
	const FTransform Place(FVector(0, 0, 100));
	AHordeCrowd* Spawner = Scene.Session.GetWorld()->SpawnActorDeferred<AHordeCrowd>(AHordeCrowd::StaticClass(), Place);
	Spawner->Kind = MakeCrowdKind(AHordeZombie::StaticClass());
	Spawner->ZombieCount = Count;
	Spawner->FinishSpawning(Place);
}

LONG_TEST(TheExampleRunsTenThousandZombiesForSixteenClients)
{
	FHordeScene Scene(0, 16, {}, {.OneWayLatencySeconds = 0.033});
	UWorld* World = Scene.Session.GetWorld();
	SpawnExampleCrowd(Scene, 10000);
	int32 MostActors = 0;
	for (int32 Frame = 0; Frame < 150; ++Frame)
	{
		MoveCrowd(World, [](FZombieCrowdPose& Pose) { Pose.Velocity = FRotator(0, Pose.YawDegrees, 0).Vector() * 150; });
		Scene.Play(1);
		MostActors = FMath::Max(MostActors, StandInActorsOfClass(World, AHordeZombie::StaticClass()).Num());
	}
	EXPECT_BETWEEN(MostActors, 150, 200);
	TArray<FZombieCrowdPose> Truth;
	CrowdOf(World).GetPoses(Truth);
	EXPECT_EQ(Truth.Num(), 10000);
	for (const FStandInClient* Client : Scene.Clients)
	{
		const UZombieCrowdSubsystem& Crowd = CrowdOf(Client->GetWorld());
		int32 Missing = 0;
		for (const FZombieCrowdPose& Pose : Truth)
		{
			Missing += FVector::Dist(Pose.Location, Client->GetPawn()->GetActorLocation()) < 14500 && !Crowd.IsAlive(Pose.Zombie);
		}
		EXPECT_EQ(Missing, 0);
		int32 Bodies = 0;
		for (TActorIterator<AHordeZombie> It(Client->GetWorld()); It; ++It)
		{
			Bodies += !It->IsHidden() && It->GetMesh()->IsVisible();
		}
		EXPECT(Bodies > 0);
		EXPECT_EQ(FindInstances(Client->GetWorld()).Num() + Bodies, Crowd.CountZombies());
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(ARunnerShotAtAHundredMetresDiesOnEveryClient)
{
	FHordeScene Scene(0, 3, {}, {.OneWayLatencySeconds = 0.075});
	UWorld* World = Scene.Session.GetWorld();
	const FStandInClient& Shooter = *Scene.Clients[0];
	const FVector Eye = Shooter.GetPawn()->GetActorLocation();
	Scene.Clients[0]->Look({0, 180, 0});
	const FZombieCrowdHandle Runner = CrowdOf(World).SpawnZombie(MakeCrowdKind(), Eye + FVector(-10000, -1200, 0));
	TArray<const ATestCrowdListener*> Listeners;
	for (const FStandInClient* Client : Scene.Clients)
	{
		Listeners.Add(&ATestCrowdListener::In(Client->GetWorld()));
	}
	const auto Run = [&](int32 Frames)
	{
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			MoveCrowd(World, [](FZombieCrowdPose& Pose) { Pose.Velocity = {0, 600, 0}; });
			Scene.Session.Tick();
		}
	};
	Run(60);
	REQUIRE(FindInstances(Shooter.GetWorld()).Num() == 1);
	const FVector Aim = (FindInstances(Shooter.GetWorld())[0] + FVector(0, 0, FCrowdScene::HeightCm) - Eye).GetSafeNormal();
	AHordePlayerController* Controller = Shooter.Find(CastChecked<AHordePlayerController>(Shooter.GetController()));
	Controller->ServerShoot(Aim);
	Run(2);
	// By now it has run out of the line of fire.
	EXPECT(CrowdOf(World).IsAlive(Runner) && CrowdOf(World).TraceZombies(Eye, Eye + Aim * 15000).IsEmpty());
	Run(8);
	EXPECT_EQ(Controller->ConfirmedHits, 1);
	for (int32 Index = 0; Index < Listeners.Num(); ++Index)
	{
		EXPECT(Listeners[Index]->Stories[Runner] == "entered died left:died " && FindInstances(Scene.Clients[Index]->GetWorld()).IsEmpty());
	}
	EXPECT_EQ(CountComplaints(), 0);
}
