#pragma once

#include "Engine/TimerHandle.h"
#include "UObject/Object.h"

using FTimerDelegate = TDelegate<void()>;

class FTimerManager
{
public:
	void SetTimer(FTimerHandle& InOutHandle, const FTimerDelegate& InDelegate, float InRate, bool InbLoop, float InFirstDelay = -1.f);
	template <class T>
	void SetTimer(FTimerHandle& InOutHandle, T* Object, void (std::type_identity_t<T>::*Method)(), float InRate, bool InbLoop = false,
		float InFirstDelay = -1.f)
	{
		SetTimer(InOutHandle, FTimerDelegate::CreateUObject(Object, Method), InRate, InbLoop, InFirstDelay);
	}
	template <class T>
	FTimerHandle SetTimerForNextTick(T* Object, void (std::type_identity_t<T>::*Method)())
	{
		FTimerHandle Handle;
		SetTimer(Handle, Object, Method, 1, false, 0);
		Timers.FindChecked(LastId).bIsPending = false;
		return Handle;
	}
	void ClearTimer(FTimerHandle& InHandle);
	bool IsTimerActive(FTimerHandle InHandle) const;
	void Tick(float DeltaTime);

private:
	struct FTimer
	{
		FTimerDelegate Delegate;
		double DueSeconds;
		float PeriodSeconds;
		/** Set before its frame's tick, so its wait begins only after that. */
		bool bIsPending;
	};
	TMap<uint64, FTimer> Timers;
	double NowSeconds = 0;
	uint64 LastId = 0;
	uint64 TickedFrame = 0;
};
