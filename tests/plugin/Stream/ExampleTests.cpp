#include "Example/HordeScene.h"
#include "GameFramework/CharacterMovementComponent.h"

#include <stdio.h>

/** What one client of the example game was sent each second, and how well it showed the zombies in its view. */
struct FStreamFigures
{
	double ZombieSends = 0;
	double Bytes = 0;
	TArray<float> ErrorsPx;
	TArray<float> VelocityErrorsCmPerSecond;

	static float Percentile(TArray<float> Values, double Share)
	{
		Values.Sort();
		return Values[int32((Values.Num() - 1) * Share)];
	}
};

/** Compares each copy in view with the server's zombie as it was when the news left. */
static void MeasureStreamErrors(const FHordeScene& Scene, const TArray<FRepMovement>& Truths, FStreamFigures& Figures)
{
	for (const FStandInClient* Client : Scene.Clients)
	{
		const FVector Ahead = Client->GetController()->GetControlRotation().Vector();
		for (int32 Index = 0; Index < Truths.Num(); ++Index)
		{
			const FVector ToZombie = Truths[Index].Location - Client->GetPawn()->GetActorLocation();
			const AHordeZombie* Copy = Client->Find(Scene.Horde()[Index].Get());
			if (Copy && (ToZombie.GetSafeNormal() | Ahead) > 0.7071)
			{
				const double MissCm = FVector::Dist(Copy->GetActorLocation(), Truths[Index].Location);
				Figures.ErrorsPx.Add(float(960 * MissCm / FMath::Max(ToZombie.Size(), 200.0)));
				Figures.VelocityErrorsCmPerSecond.Add(float(FVector::Dist(Copy->GetVelocity(), Truths[Index].LinearVelocity)));
			}
		}
	}
}

static FStreamFigures MeasureStreamExample(const char* Name, bool bStreams, int32 LatencyFrames, float Loss)
{
	// As long as the floor rate's period, so that each zombie's send counts once.
	constexpr int32 Frames = 300;
	constexpr int32 WarmFrames = 60;
	const FStandInLinkSettings Link{.OneWayLatencySeconds = LatencyFrames / 30.0, .Loss = Loss};
	FHordeScene Scene(500, 4, bStreams ? "bStreamEnabled=True" : "", Link);
	Scene.Play(WarmFrames);
	for (FStandInClient* Client : Scene.Clients)
	{
		Client->ResetTraffic();
	}
	FStreamFigures Figures;
	TArray<TArray<FRepMovement>> Truths;
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		Scene.Play(1);
		Truths.AddDefaulted();
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			Truths.Last().Add({Zombie->GetVelocity(), Zombie->GetActorLocation()});
		}
		if (bStreams && Frame >= LatencyFrames)
		{
			MeasureStreamErrors(Scene, Truths[Frame - LatencyFrames], Figures);
		}
	}
	const double Scale = 30.0 / Frames / Scene.Clients.Num();
	for (const FStandInClient* Client : Scene.Clients)
	{
		for (const AHordeZombie* Zombie : Scene.Horde())
		{
			Figures.ZombieSends += Scale * Client->GetTraffic(Zombie).Sends;
		}
		Figures.Bytes += Scale * Client->GetTraffic().Bytes;
		EXPECT_EQ(Client->GetTraffic().RpcsDropped + Client->GetTraffic().SaturatedFrames, 0);
	}
	printf("    %s: %.0f zombie sends and %.0f bytes a second", Name, Figures.ZombieSends, Figures.Bytes);
	if (bStreams)
	{
		printf("; error %.2f px at the 99th percentile; velocity off by %.0f cm/s at the median",
			Figures.Percentile(Figures.ErrorsPx, 0.99), Figures.Percentile(Figures.VelocityErrorsCmPerSecond, 0.5));
	}
	printf("\n");
	return Figures;
}

LONG_TEST(TheStreamCutsTheExamplesSendsFiveTimesAndShowsItsZombiesInPlace)
{
	const FStreamFigures Adaptive = MeasureStreamExample("adaptive", false, 0, 0);
	const FStreamFigures Clean = MeasureStreamExample("stream", true, 0, 0);
	const FStreamFigures Lossy = MeasureStreamExample("stream, 100 ms and 5 % loss", true, 3, 0.05f);
	EXPECT(Adaptive.ZombieSends > 5 * Clean.ZombieSends && Adaptive.ZombieSends > 5 * Lossy.ZombieSends);
	EXPECT(Adaptive.Bytes > Clean.Bytes);
	for (const FStreamFigures* Figures : {&Clean, &Lossy})
	{
		EXPECT(Figures->ErrorsPx.Num() > 50000);
		// These are after blending, which trails each correction a little. Zombies walk at 100 to 300 cm/s.
		EXPECT_BETWEEN(Figures->Percentile(Figures->ErrorsPx, 0.99), 0, 4);
		EXPECT_BETWEEN(Figures->Percentile(Figures->VelocityErrorsCmPerSecond, 0.5), 0, 30);
	}
	EXPECT_EQ(CountComplaints(), 0);
}
