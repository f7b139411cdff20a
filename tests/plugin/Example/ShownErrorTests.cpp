#include "Example/HordeScene.h"
#include "HordeReplicationGraph.h"

#include <stdio.h>
#include <stdlib.h>
#include <string>

/** What the clients of one game were sent and showed, after its first second. */
struct FShownHorde
{
	double SendsPerSecond = 0;
	/** Of the zombies on screen, in order. */
	TArray<float> ErrorsPx;
	/** Frames in which a zombie that had walked for over a second stood still on a client. */
	int32 Stalls = 0;

	float Percentile(double Share) const { return ErrorsPx[int32(Share * (ErrorsPx.Num() - 1))]; }
};

/** Writes the frame just played as rows of a trace for `zopt replay`. */
static void WriteHordeTrace(FILE* Trace, const FHordeScene& Scene)
{
	const auto WriteRow = [&](const AActor& Actor, const char* Kind, double YawDegrees, const char* Event)
	{
		const FVector At = Actor.GetActorLocation();
		const FVector Velocity = Actor.GetVelocity();
		fprintf(Trace, "%d,%u,%s,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%s,%s\n", Scene.Frame - 1, Actor.GetUniqueID(), Kind, At.X, At.Y, At.Z,
			Velocity.X, Velocity.Y, YawDegrees, *Event ? "12000" : "", Event);
	};
	for (const FStandInClient* Client : Scene.Clients)
	{
		WriteRow(*Client->GetPawn(), "viewer", Client->GetController()->GetControlRotation().Yaw, "");
	}
	for (const AHordeZombie* Zombie : Scene.Horde())
	{
		WriteRow(*Zombie, "zombie", Zombie->GetActorRotation().Yaw, Zombie->ZombieLOD->IsAttacking() ? "attack" : "rest");
	}
}

static void MeasureShownFrame(const FHordeScene& Scene, TArray<int32>& FramesWalked, FShownHorde& Shown)
{
	for (int32 Index = 0; Index < FramesWalked.Num(); ++Index)
	{
		const AHordeZombie* Zombie = Scene.Horde()[Index];
		FramesWalked[Index] = Zombie->GetVelocity().IsZero() ? 0 : FramesWalked[Index] + 1;
		for (const FStandInClient* Client : Scene.Clients)
		{
			const AHordeZombie* Copy = Client->Find(Zombie);
			Shown.Stalls += Copy && FramesWalked[Index] > 35 && Copy->GetVelocity().IsZero();
			const FVector ToZombie = Zombie->GetActorLocation() - Client->GetPawn()->GetActorLocation();
			if (Copy && (ToZombie.GetSafeNormal() | Client->GetController()->GetControlRotation().Vector()) > 0.7071)
			{
				// The client has ticked since the server did, and so is one step ahead of it.
				const double ErrorCm = FVector::Dist(Copy->GetActorLocation() - Copy->GetVelocity() / 30, Zombie->GetActorLocation());
				Shown.ErrorsPx.Add(float(960 * ErrorCm / FMath::Max(ToZombie.Size(), 200.0)));
			}
		}
	}
}

/** With HORDE_TRACES set, this records the game in that folder, and rust/tools/standin/tests/plugin.rs compares its figures with zopt's. */
static FShownHorde PlayAndMeasureHorde(const char* Name, const FString& Settings, ENetMode NetMode)
{
	constexpr int32 Frames = 300;
	const char* Folder = getenv("HORDE_TRACES");
	FILE* Trace = Folder ? fopen((std::string(Folder) + "/" + Name + ".csv").c_str(), "w") : nullptr;
	EXPECT(!Folder || (Trace && fputs("frame,id,kind,x,y,z,vx,vy,yaw,cull,event\n", Trace) >= 0));

	FHordeScene Scene(400, 4, Settings, {}, NetMode);
	for (AHordeZombie* Zombie : Scene.Horde())
	{
		// The example's graph gives them this, and the default driver must play the same game.
		Zombie->SetNetCullDistanceSquared(FMath::Square(UHordeReplicationGraph::ZombieCullDistanceCm));
	}
	FShownHorde Shown;
	TArray<int32> FramesWalked;
	FramesWalked.SetNumZeroed(Scene.Horde().Num());
	while (Scene.Frame < 30 + Frames)
	{
		Scene.Play(1);
		if (Trace)
		{
			WriteHordeTrace(Trace, Scene);
		}
		if (Scene.Frame > 30)
		{
			MeasureShownFrame(Scene, FramesWalked, Shown);
			continue;
		}
		for (FStandInClient* Client : Scene.Clients)
		{
			Client->ResetTraffic();
		}
	}
	for (const FStandInClient* Client : Scene.Clients)
	{
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			Shown.SendsPerSecond += Client->GetTraffic(Zombie).Sends * 30.0 / Frames / Scene.Clients.Num();
		}
	}
	Shown.ErrorsPx.Sort();
	printf("    shown: %s %.1f sends a second, p99 %.2f px, p99.9 %.2f px\n", Name, Shown.SendsPerSecond, Shown.Percentile(0.99),
		Shown.Percentile(0.999));
	EXPECT_EQ(Shown.Stalls, 0);
	EXPECT_EQ(CountComplaints(), 0);
	EXPECT(!Trace || fclose(Trace) == 0);
	return Shown;
}

LONG_TEST(TheExamplesHordeWalksOnClientsAndTheAdaptivePolicySavesSendsAndError)
{
	const FShownHorde Adaptive = PlayAndMeasureHorde("adaptive-dedicated", "", NM_DedicatedServer);
	const FShownHorde Graded = PlayAndMeasureHorde("graded-dedicated", "GraphPolicy=Graded", NM_DedicatedServer);
	EXPECT(Graded.SendsPerSecond > 2 * Adaptive.SendsPerSecond);
	EXPECT_BETWEEN(Adaptive.Percentile(0.999), 0, 2.5);
}

LONG_TEST(TheExamplesHordeWalksOnTheClientsOfAListenServer)
{
	EXPECT_BETWEEN(PlayAndMeasureHorde("adaptive-listen", "", NM_ListenServer).Percentile(0.999), 0, 2.5);
}

LONG_TEST(TheExamplesHordeWalksOnClientsWithoutTheGraph)
{
	EXPECT_BETWEEN(
		PlayAndMeasureHorde("graded-dedicated-no-graph", "bEnableReplicationGraph=False", NM_DedicatedServer).Percentile(0.99), 0, 2);
	EXPECT_BETWEEN(PlayAndMeasureHorde("graded-listen-no-graph", "bEnableReplicationGraph=False", NM_ListenServer).Percentile(0.99), 0, 2);
}
