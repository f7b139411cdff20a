#include "CoreGlobals.h"
#include "Engine/World.h"
#include "TimerManager.h"

void FTimerManager::SetTimer(FTimerHandle& InOutHandle, const FTimerDelegate& InDelegate, float InRate, bool InbLoop, float InFirstDelay)
{
	ClearTimer(InOutHandle);
	if (InRate > 0)
	{
		InOutHandle.Id = ++LastId;
		Timers.Add(LastId,
			{InDelegate, NowSeconds + (InFirstDelay >= 0 ? InFirstDelay : InRate), InbLoop ? InRate : 0, TickedFrame != GFrameCounter});
	}
}

void FTimerManager::ClearTimer(FTimerHandle& InHandle)
{
	Timers.Remove(InHandle.Id);
	InHandle.Invalidate();
}

bool FTimerManager::IsTimerActive(FTimerHandle InHandle) const
{
	return Timers.Contains(InHandle.Id);
}

void FTimerManager::Tick(float DeltaTime)
{
	NowSeconds += DeltaTime;
	TickedFrame = GFrameCounter;
	for (auto& Pair : Timers)
	{
		Pair.Value.DueSeconds += std::exchange(Pair.Value.bIsPending, false) ? DeltaTime : 0;
	}
	TArray<uint64> Ids;
	Timers.GenerateKeyArray(Ids);
	for (const uint64 Id : Ids)
	{
		for (FTimer* Timer = Timers.Find(Id); Timer && Timer->DueSeconds < NowSeconds; Timer = Timers.Find(Id))
		{
			const FTimerDelegate Delegate = Timer->Delegate;
			Timer->DueSeconds += Timer->PeriodSeconds;
			if (Timer->PeriodSeconds == 0 || !Delegate.IsBound())
			{
				Timers.Remove(Id);
			}
			Delegate.ExecuteIfBound();
		}
	}
}

FTimerManager& UWorld::GetTimerManager() const
{
	if (!StandInTimers)
	{
		StandInTimers = MakePimpl<FTimerManager>();
	}
	return *StandInTimers;
}
