// Times a server's whole frame on the stand-in, through the plugin and through the stock grid, with serialisation left out.

#include "BasicReplicationGraph.h"
#include "BenchActor.h"
#include "StandInSession.h"
#include "StandInTest.h"
#include "ZombieReplicationGraph.h"

#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct FBenchScene
{
	int32 Actors;
	int32 Connections;
	double SideCm;
	int32 Frames;
};

struct FBenchResult
{
	double MedianUs;
	double SendsPerFrame;
};

/** Unlike the wall clock, this leaves out the time that other programs take. */
static double GetCpuSeconds()
{
	timespec Time{};
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
	return double(Time.tv_sec) + double(Time.tv_nsec) * 1e-9;
}

/** Moving is timed too, because that is when the plugin collects positions. Without a graph, it is all that is timed. */
static FBenchResult Measure(const FBenchScene& Scene, UClass* GraphClass, TOptional<float> RateHz)
{
	constexpr int32 WarmUpFrames = 24;
	FStandInSession Session({.NetMode = GraphClass ? NM_DedicatedServer : NM_Standalone,
		.GraphClass = GraphClass,
		.CollectionIntervalSeconds = 1e9,
		.bSkipsSerialization = true});
	// Spawning draws random numbers, so the scene's are drawn first, and are the same for every contender.
	FMath::RandInit(1);
	const auto Within = [](double Low, double High) { return FVector(FMath::FRandRange(Low, High), FMath::FRandRange(Low, High), 0); };
	TArray<FVector> Points;
	for (int32 Index = 0; Index < Scene.Actors; ++Index)
	{
		Points.Append(TArray<FVector>{Within(0, Scene.SideCm), Within(-10, 10)});
	}
	for (int32 Index = 0; Index < Scene.Connections; ++Index)
	{
		Points.Add(Within(0.25 * Scene.SideCm, 0.75 * Scene.SideCm));
	}
	TArray<ABenchActor*> Actors;
	for (int32 Index = 0; Index < Scene.Actors; ++Index)
	{
		Actors.Add_GetRef(Session.Spawn<ABenchActor>(Points[2 * Index]))->StepCm = Points[2 * Index + 1];
		if (RateHz)
		{
			Actors.Last()->SetNetUpdateFrequency(*RateHz);
		}
	}
	TArray<FStandInClient*> Clients;
	for (int32 Index = 0; GraphClass && Index < Scene.Connections; ++Index)
	{
		const FVector& Location = Points[2 * Scene.Actors + Index];
		Clients.Add(&Session.Join({.Location = Location, .Link = FStandInLinkSettings::Unlimited(), .bHasPawn = false}));
	}

	// A grid without buckets sends everything in one frame of four, so each sample is the mean of several.
	constexpr int32 FramesPerSample = 12;
	TArray<double> SamplesUs;
	for (int32 Frame = -WarmUpFrames; Frame < Scene.Frames; Frame += FramesPerSample)
	{
		for (int32 Index = 0; Frame == 0 && Index < Clients.Num(); ++Index)
		{
			Clients[Index]->ResetTraffic();
		}
		const double StartSeconds = GetCpuSeconds();
		for (int32 Step = 0; Step < FramesPerSample; ++Step)
		{
			for (ABenchActor* Actor : Actors)
			{
				Actor->SetActorLocation(Actor->GetActorLocation() + Actor->StepCm);
			}
			Session.Tick();
		}
		if (Frame >= 0)
		{
			SamplesUs.Add((GetCpuSeconds() - StartSeconds) * 1e6 / FramesPerSample);
		}
	}
	SamplesUs.Sort();
	double Sends = 0;
	for (const FStandInClient* Client : Clients)
	{
		Sends += double(Client->GetTraffic().Sends);
	}
	return {SamplesUs[SamplesUs.Num() / 2], Sends / Scene.Frames};
}

/** Measures in a process of its own, or each contender would get the heap that those before it had scattered. */
static FBenchResult RunBench(const FBenchScene& Scene, UClass* GraphClass, TOptional<float> RateHz = {})
{
	FBenchResult Result{};
	int Pipe[2] = {};
	EXPECT(pipe(Pipe) == 0);
	const pid_t Child = fork();
	if (Child == 0)
	{
		Result = Measure(Scene, GraphClass, RateHz);
		_exit(write(Pipe[1], &Result, sizeof(Result)) < 0);
	}
	close(Pipe[1]);
	EXPECT_EQ(read(Pipe[0], &Result, sizeof(Result)), sizeof(Result));
	close(Pipe[0]);
	waitpid(Child, nullptr, 0);
	return Result;
}

static void CompareOn(const FBenchScene& Scene)
{
	const double MovingUs = RunBench(Scene, nullptr).MedianUs;
	printf("    %d actors, %d connections. Moving them takes %.0f us, which is left out.\n", Scene.Actors, Scene.Connections, MovingUs);
	printf("    %-34s %10s %14s %17s\n", "", "us a frame", "sends a frame", "times the plugin");
	const auto Print = [&](const char* Name, const FBenchResult& Result, const FBenchResult& Plugin)
	{
		const double FrameUs = Result.MedianUs - MovingUs;
		printf("    %-34s %10.0f %14.0f %17.2f\n", Name, FrameUs, Result.SendsPerFrame, FrameUs / (Plugin.MedianUs - MovingUs));
		// Both do the same work, but that the plugin keeps an actor a little past its cull distance.
		EXPECT_BETWEEN(Result.SendsPerFrame / Plugin.SendsPerFrame, 0.9, 1.01);
	};
	const auto RunGrid = [&](int32 Buckets)
	{
		const TGuardValue<int32> Guard(UReplicationGraphNode_ActorListFrequencyBuckets::DefaultSettings.NumBuckets, Buckets);
		return RunBench(Scene, UBasicReplicationGraph::StaticClass());
	};

	const FBenchResult EveryFourth = RunBench(Scene, UZombieReplicationGraph::StaticClass());
	Print("plugin, every 4th frame", EveryFourth, EveryFourth);
	Print("  grid, 1 bucket", RunGrid(1), EveryFourth);
	Print("  grid, 4 buckets (its best)", RunGrid(4), EveryFourth);
	// The engine's three buckets stretch a period of four frames to six.
	const FBenchResult EverySixth = RunBench(Scene, UZombieReplicationGraph::StaticClass(), 5.0f);
	Print("plugin, every 6th frame", EverySixth, EverySixth);
	Print("  grid, 3 buckets (its default)", RunGrid(3), EverySixth);
}

TEST(Crowd)
{
	CompareOn({2000, 16, 20000, 240});
}

TEST(OpenWorld)
{
	CompareOn({50000, 100, 200000, 60});
}
