#include "HAL/PlatformProcess.h"
#include "HAL/Runnable.h"
#include "HAL/RunnableThread.h"
#include "Misc/Fork.h"
#include "Misc/SingleThreadRunnable.h"
#include "StandInInternals.h"
#include "StandInMachine.h"

#include <pthread.h>
#include <unistd.h>

struct FStandInThread;

static TArray<FStandInThread*> LiveThreads;
static bool bHasThreads = true;
static thread_local bool bIsOtherThread = false;

struct FStandInThread final : FRunnableThread
{
	~FStandInThread() override
	{
		Kill(true);
		LiveThreads.Remove(this);
	}
	bool Kill(bool bShouldWait) override
	{
		Runnable->Stop();
		Ticked = nullptr;
		if (bShouldWait && Real.IsSet())
		{
			pthread_join(*Real, nullptr);
			Real.Reset();
		}
		return true;
	}
	FRunnable* Runnable = nullptr;
	TOptional<pthread_t> Real;
	FSingleThreadRunnable* Ticked = nullptr;
};

FRunnableThread* FForkProcessHelper::CreateForkableThread(
	FRunnable* InRunnable, const TCHAR* InThreadName, uint32 InStackSize, EThreadPriority InThreadPri)
{
	if (!bHasThreads && !InRunnable->GetSingleThreadInterface())
	{
		return nullptr;
	}
	FStandInThread* Thread = LiveThreads.Add_GetRef(new FStandInThread);
	Thread->Runnable = InRunnable;
	if (!bHasThreads)
	{
		Thread->Ticked = InRunnable->GetSingleThreadInterface();
		return Thread;
	}
	const auto Run = [](void* Runnable) -> void*
	{
		bIsOtherThread = true;
		static_cast<FRunnable*>(Runnable)->Run();
		return nullptr;
	};
	pthread_attr_t Attributes;
	pthread_attr_init(&Attributes);
	pthread_attr_setstacksize(&Attributes, InStackSize);
	if (pthread_create(&Thread->Real.Emplace(), &Attributes, Run, InRunnable) != 0)
	{
		Thread->Real.Reset();
		delete std::exchange(Thread, nullptr);
	}
	pthread_attr_destroy(&Attributes);
	return Thread;
}

bool IsInGameThread()
{
	return !bIsOtherThread;
}

uint32 FPlatformProcess::GetCurrentProcessId()
{
	return uint32(getpid());
}

void FPlatformProcess::Sleep(float Seconds)
{
	usleep(useconds_t(Seconds * 1e6f));
}

void StandIn::TickFakeThreads()
{
	for (const FStandInThread* Thread : LiveThreads)
	{
		if (Thread->Ticked)
		{
			Thread->Ticked->Tick();
		}
	}
}

void StandIn::ResetThreads()
{
	ensureMsgf(LiveThreads.IsEmpty(), TEXT("A thread has outlived its module."));
	bHasThreads = true;
}

void StandInMachine::DisableThreads()
{
	bHasThreads = false;
}

int32 StandInMachine::CountThreads()
{
	return LiveThreads.Num();
}
