#include "Replication/ZombieSweep.h"

#include "Replication/ZombieNetActor.h"

void FZombieSweep::Add(FZombieNetActor& Entry)
{
	if (Entry.SweepIndex != INDEX_NONE)
	{
		return;
	}
	const int32 ClassIndex = static_cast<int32>(Entry.Class.Id);
	Rings.SetNum(FMath::Max(Rings.Num(), ClassIndex + 1));
	Entry.SweepIndex = Rings[ClassIndex].Actors.Add(&Entry);
}

void FZombieSweep::Remove(FZombieNetActor& Entry)
{
	if (Entry.SweepIndex == INDEX_NONE)
	{
		return;
	}
	TArray<FZombieNetActor*>& Actors = Rings[static_cast<int32>(Entry.Class.Id)].Actors;
	Actors.Last()->SweepIndex = Entry.SweepIndex;
	Actors.RemoveAtSwap(Entry.SweepIndex, EAllowShrinking::No);
	Entry.SweepIndex = INDEX_NONE;
}

void FZombieSweep::Advance(double DeltaSeconds, TFunctionRef<void(FZombieNetActor&)> Visit)
{
	// This bounds a frame's cost. A class with more actors than that allows takes longer to go round.
	constexpr double MostVisitsPerClass = 16.0;
	for (FRing& Ring : Rings)
	{
		const double LapShare = FMath::Min(DeltaSeconds / ZombieNet::RelevancyPeriodSeconds, 1.0);
		Ring.OwedVisits = Ring.Actors.IsEmpty() ? 0.0 : FMath::Min(Ring.OwedVisits + Ring.Actors.Num() * LapShare, MostVisitsPerClass);
		while (Ring.OwedVisits >= 1.0)
		{
			Ring.OwedVisits -= 1.0;
			Ring.Cursor = (Ring.Cursor + 1) % Ring.Actors.Num();
			Visit(*Ring.Actors[Ring.Cursor]);
		}
	}
}
