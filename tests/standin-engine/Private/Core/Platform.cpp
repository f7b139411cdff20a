#include "Misc/AutomationTest.h"
#include "Misc/DateTime.h"
#include "Modules/ModuleManager.h"
#include "StandInInternals.h"

#include <stdlib.h>
#include <time.h>

uint64 GFrameCounter = 0;
float GAverageFPS = 60;

void* FMemory::Realloc(void* Original, SIZE_T Bytes)
{
	if (Bytes == 0)
	{
		free(Original);
		return nullptr;
	}
	return realloc(Original, Bytes);
}

void FMemory::Free(void* Original)
{
	free(Original);
}

double FPlatformTime::Seconds()
{
	timespec Now;
	clock_gettime(CLOCK_MONOTONIC, &Now);
	return double(Now.tv_sec) + double(Now.tv_nsec) * 1e-9;
}

FDateTime FDateTime::UtcNow()
{
	FDateTime Now;
	Now.StandInUnixSeconds = time(nullptr);
	return Now;
}

FString FDateTime::ToString(const TCHAR* Format) const
{
	const time_t Seconds = StandInUnixSeconds;
	tm Parts;
	char Text[128];
	strftime(Text, sizeof(Text), TCHAR_TO_UTF8(Format), gmtime_r(&Seconds, &Parts));
	return Text;
}

FDelegateHandle::FDelegateHandle(EGenerateNewHandleType)
{
	static uint64 LastId = 0;
	Id = ++LastId;
}

TArray<IModuleInterface* (*)()>& StandIn::ModuleFactories()
{
	static TArray<IModuleInterface* (*)()> Factories;
	return Factories;
}

FStandInModuleRegistration::FStandInModuleRegistration(IModuleInterface* (*Create)())
{
	StandIn::ModuleFactories().Add(Create);
}

TArray<FAutomationTestBase*>& StandIn::AutomationTests()
{
	static TArray<FAutomationTestBase*> Tests;
	return Tests;
}

FAutomationTestBase::FAutomationTestBase(const FString& InName, const bool bInComplexTask)
	: TestName(InName)
{
	StandIn::AutomationTests().Add(this);
}
