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
	bool Look(const TArray<FZombieCrowdPose>& Truth)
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
			if (FVector::Dist(Pose.Location, Client->GetPawn()->GetActorLocation()) > RangeCm)
			{
				Owed.Remove(Pose.Zombie);
				continue;
			}
			int32& OwedFrom = Owed.Contains(Pose.Zombie) ? Owed[Pose.Zombie] : Owed.Add(Pose.Zombie, Frame + GraceFrames);
			// An actor can reach a joiner before the stream does, and has no record to fall back on until then.
			OwedFrom = Seen.Contains(Pose.Zombie) && CrowdOf(Client->GetWorld()).IsAlive(Pose.Zombie) ? 0 : OwedFrom;
			if (!EXPECT(Seen.Contains(Pose.Zombie) || Frame < OwedFrom))
			{
				return false;
			}
		}
		for (const auto& [Zombie, Now] : Seen)
		{
			// The spawn of one of the last map's actors may have been on its way, with its close behind it.
			if (!EXPECT((LastAlive.Contains(Zombie) || Now.bIsActor) && Frame - LastAlive.FindRef(Zombie) < GraceFrames))
			{
				return false;
			}
			const auto IsNear = [&](const FSighting& Each)
			{ return FVector::Dist(Each.Location, Client->GetPawn()->GetActorLocation()) < NearCm; };
			if (const FSighting* Before = Last.Find(Zombie);
				Before && (IsNear(Now) || IsNear(*Before)) && Now.bIsWatched && Before->bIsWatched)
			{
				const bool bIsSwap = Now.bIsActor != Before->bIsActor;
				double& WorstCm = bIsSwap ? WorstSwapCm : WorstCorrectionCm;
				WorstCm = FMath::Max(WorstCm, FVector::Dist(Now.Location, Before->Location + Before->Velocity / 30));
				Swaps += bIsSwap;
			}
		}
		Last = MoveTemp(Seen);
		return true;
	}

	int32 Swaps = 0;
	/** The farthest that a zombie was drawn from where it was heading, in a frame with a swap and in one without. */
	double WorstSwapCm = 0;
	double WorstCorrectionCm = 0;

private:
	struct FSighting
	{
		FVector Location;
		FVector Velocity;
		bool bIsActor;
		/** An actor that nobody sees is moved only now and then. */
		bool bIsWatched;
	};

	bool Collect(TMap<FZombieCrowdHandle, FSighting>& Seen) const
	{
		UWorld* World = Client->GetWorld();
		TArray<FZombieCrowdPose> Poses;
		CrowdOf(World).GetPoses(Poses);
		// Instances carry no handle, so they are matched with the poses by their number and the sum of their places.
		const TArray<FVector> Instances = FindInstances(World);
		FVector Balance = FVector::ZeroVector;
		for (const FVector& Feet : Instances)
		{
			Balance += Feet + FVector(0, 0, FCrowdScene::HeightCm);
		}
		for (const FZombieCrowdPose& Pose : Poses)
		{
			if (!Pose.bHasActor)
			{
				Seen.Add(Pose.Zombie, {Pose.Location, Pose.Velocity, false, true});
				Balance -= Pose.Location;
			}
		}
		bool bIsSound = EXPECT_EQ(Instances.Num(), Seen.Num()) && EXPECT(Balance.IsNearlyZero(0.01));
		for (TActorIterator<ATestZombie> It(World); It; ++It)
		{
			if (It->IsHidden() || !It->GetMesh()->IsVisible())
			{
				continue;
			}
			const FZombieCrowdHandle Zombie = CrowdOf(World).FindZombie(*It);
			bIsSound = bIsSound && EXPECT(Zombie.IsSet()) && EXPECT(!Seen.Contains(Zombie));
			if (CrowdOf(World).IsAlive(Zombie) || !It->LOD->IsCorpse())
			{
				const bool bIsWatched = It->LOD->GetLOD() != EZombieOptimizeLOD::Invisible && CrowdOf(World).IsAlive(Zombie);
				Seen.Add(Zombie, {It->GetActorLocation(), It->GetVelocity(), true, bIsWatched});
			}
		}
		return bIsSound;
	}

	FStandInClient* Client;
	int32 Frame = 0;
	TMap<FZombieCrowdHandle, FSighting> Last;
	TMap<FZombieCrowdHandle, int32> LastAlive;
	/** For each zombie in range, the frame from which it must be shown. */
	TMap<FZombieCrowdHandle, int32> Owed;
};

static void Wander(FZombieCrowdPose& Pose)
{
	Pose.YawDegrees += float(Pose.Zombie.Id % 7 - 3) * 0.4f;
	Pose.Velocity = FRotator(0, Pose.YawDegrees, 0).Vector() * 300;
}

/** Kills, removes, replaces or promotes one of the zombies. */
static void MeddleWithCrowd(FCrowdScene& Scene, const TArray<FZombieCrowdPose>& Truth)
{
	const FZombieCrowdHandle Zombie = Truth[FMath::RandRange(0, Truth.Num() - 1)].Zombie;
	const int32 Deed = FMath::RandRange(0, 5);
	if (Deed < 2)
	{
		Deed == 0 ? void(Scene.Crowd().KillZombie(Zombie)) : Scene.Crowd().RemoveZombie(Zombie);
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
		TArray<FStandInClient*> Clients{&Scene.Client, &Scene.Session.Join({.Location = {12000, 0, 88}, .Link = Link})};
		int32 Swaps = 0;
		double WorstSwapCm = 0;
		double WorstCorrectionCm = 0;
		for (int32 Map = 0; Map < 2; ++Map)
		{
			Scene.Crowd().SpawnWave(Scene.Kind, 120, {3000, 0, FCrowdScene::HeightCm}, 7000);
			TArray<FCrowdWitness> Witnesses;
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
				MeddleWithCrowd(Scene, Truth);
				MoveCrowd(Scene.Session.GetWorld(), &Wander);
				Scene.Session.Tick();
				Scene.Crowd().GetPoses(Truth);
				for (FCrowdWitness& Witness : Witnesses)
				{
					if (!Witness.Look(Truth))
					{
						printf("    system %d, map %d, frame %d\n", int32(System), Map, Frame);
						return;
					}
				}
			}
			for (const FCrowdWitness& Witness : Witnesses)
			{
				Swaps += Witness.Swaps;
				WorstSwapCm = FMath::Max(WorstSwapCm, Witness.WorstSwapCm);
				WorstCorrectionCm = FMath::Max(WorstCorrectionCm, Witness.WorstCorrectionCm);
			}
			Scene.Session.TravelSeamlessly();
		}
		printf("    %d swaps moved a zombie by at most %.1f cm, and corrections by %.1f cm\n", Swaps, WorstSwapCm, WorstCorrectionCm);
		EXPECT(Swaps > 50 && WorstSwapCm <= WorstCorrectionCm);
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
		EXPECT_BETWEEN(FindInstances(Client->GetWorld()).Num(), Crowd.CountZombies() - Crowd.CountActors(), Crowd.CountZombies());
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
