#include "StandInTest.h"

#include "Engine/Level.h"
#include "GameFramework/Actor.h"
#include "HAL/IConsoleManager.h"
#include "Misc/AutomationTest.h"
#include "Modules/ModuleManager.h"
#include "StandInInternals.h"
#include "UObject/UObjectIterator.h"

#include <malloc.h>
#include <stdio.h>

// Null unless the address sanitizer is linked, which replaces the C library's allocator.
extern "C" __attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes();
extern ENGINE_API float GAverageFPS;

struct FStandInCase
{
	FString Name;
	TFunction<void()> Run;
	bool bIsLong = false;
};

static TArray<FStandInCase>& RegisteredCases()
{
	static TArray<FStandInCase> Cases;
	return Cases;
}

static bool bCaseFailed = false;

static void FailCase(const FString& Message)
{
	printf("    %s\n", TCHAR_TO_UTF8(*Message));
	bCaseFailed = true;
}

StandInTest::FRegistration::FRegistration(const char* Name, void (*Run)(), bool bIsLong)
{
	RegisteredCases().Add({Name, Run, bIsLong});
}

bool StandInTest::Expect(bool bHolds, const char* Text, const char* File, int32 Line)
{
	if (!bHolds)
	{
		FailCase(FString::Printf(TEXT("%hs:%d: expected %hs"), File, Line, Text));
	}
	return bHolds;
}

bool StandInTest::ExpectBetween(double Actual, double Low, double High, const char* Text, const char* File, int32 Line)
{
	const bool bHolds = Actual >= Low && Actual <= High;
	if (!bHolds)
	{
		FailCase(FString::Printf(TEXT("%hs:%d: %hs is %.10g, not from %.10g to %.10g"), File, Line, Text, Actual, Low, High));
	}
	return bHolds;
}

int32 StandInTest::CountLogLines(const FString& Text)
{
	const FStandInDiagnostics::FLock Lock;
	int32 Count = 0;
	for (const FString& Line : FStandInDiagnostics::Get().Lines)
	{
		Count += Line.Contains(Text);
	}
	return Count;
}

FString StandInTest::FindLogLine(const FString& Text)
{
	const FStandInDiagnostics::FLock Lock;
	const FString* Found = FStandInDiagnostics::Get().Lines.FindByPredicate([&](const FString& Line) { return Line.Contains(Text); });
	return Found ? *Found : FString();
}

void StandInTest::ClearLog()
{
	const FStandInDiagnostics::FLock Lock;
	FStandInDiagnostics::Get().Lines.Empty();
}

int32 StandInTest::TakeEnsures(const FString& Text)
{
	return FStandInDiagnostics::Get().UnclaimedEnsures.RemoveAll([&](const FString& Ensure) { return Ensure.Contains(Text); });
}

void StandInTest::AddConfig(const FString& IniText)
{
	StandIn::AddConfig(IniText);
}

void StandInTest::SetConsoleVariable(const TCHAR* Name, double Value)
{
	IConsoleVariable* Variable = IConsoleManager::Get().FindConsoleVariable(Name);
	Variable ? Variable->Set(Value) : FailCase(FString(TEXT("No console variable is named ")) + Name);
}

void StandInTest::DeclareBlueprint(const FString& Path, UClass* Parent, TFunction<void(UObject&)> SetDefaults)
{
	StandIn::DeclareBlueprint(Path, Parent, MoveTemp(SetDefaults));
}

UClass* StandInTest::LoadBlueprint(const FString& Path)
{
	return StandInFindClass(Path, true);
}

void StandInTest::CollectGarbage()
{
	StandIn::CollectGarbage();
	for (TObjectIterator<ULevel> Level; Level; ++Level)
	{
		if (Level->Actors.Remove(nullptr) > 0)
		{
			for (int32 Slot = 0; Slot < Level->Actors.Num(); ++Slot)
			{
				Level->Actors[Slot]->StandInLevelSlot = Slot;
			}
		}
	}
}

int32 StandInTest::CountObjects()
{
	return StandIn::CountObjects();
}

int64 StandInTest::GetLiveHeapBytes()
{
	// The C library counts the few small blocks of each size that it caches as in use, so its cache is filled first.
	for (SIZE_T SizeBytes = 24; SizeBytes <= 1032; SizeBytes += 16)
	{
		void* volatile Blocks[16];
		for (void* volatile& Block : Blocks)
		{
			Block = malloc(SizeBytes);
		}
		for (void* Block : Blocks)
		{
			free(Block);
		}
	}
	return int64(
		__sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes() : mallinfo2().uordblks + mallinfo2().hblkhd);
}

/** Runs one test between the start-up and shut-down of every module, and returns whether it passed. */
static bool RunCase(const FStandInCase& Case)
{
	constexpr int32 MaxEnsuresShown = 5;
	bCaseFailed = false;
	GAverageFPS = 60;
	StandInTest::ClearLog();
	StandIn::ResetConsoleVariables();
	StandIn::ResetConfig();
	FMath::RandInit(1);
	TArray<TUniquePtr<IModuleInterface>> Modules;
	for (IModuleInterface* (*Create)() : StandIn::ModuleFactories())
	{
		Modules.Emplace_GetRef(Create())->StartupModule();
	}
	Case.Run();
	StandInTest::CollectGarbage();
	while (!Modules.IsEmpty())
	{
		Modules.Pop()->ShutdownModule();
	}
	StandIn::ResetThreads();
	StandIn::ResetFiles();
	StandIn::ResetInstruments();
	const TArray<FString> Ensures = MoveTemp(FStandInDiagnostics::Get().UnclaimedEnsures);
	for (const FString& Ensure : MakeArrayView(Ensures).Left(MaxEnsuresShown))
	{
		FailCase(Ensure);
	}
	return !bCaseFailed;
}

/** Runs the tests and automation tests whose names contain the first argument, or with --quick all but the long ones. */
int main(int ArgumentCount, char** Arguments)
{
	setvbuf(stdout, nullptr, _IOLBF, 0);
	StandIn::RegisterClasses();
	for (FAutomationTestBase* Test : StandIn::AutomationTests())
	{
		RegisteredCases().Add({Test->TestName, [Test]
			{
				EXPECT(Test->RunTest(FString()));
				for (const FString& Error : Test->Errors)
				{
					FailCase(Error);
				}
			}});
	}
	int32 Passed = 0;
	int32 Failed = 0;
	const FString Filter = ArgumentCount < 2 ? "" : Arguments[1];
	for (const FStandInCase& Case : RegisteredCases())
	{
		if (Filter == TEXT("--quick") && Case.bIsLong)
		{
			printf("%s\n    left out: it is long\n", TCHAR_TO_UTF8(*Case.Name));
		}
		else if (Filter == TEXT("--quick") || Filter.IsEmpty() || Case.Name.Contains(Filter))
		{
			printf("%s\n", TCHAR_TO_UTF8(*Case.Name));
			const double StartSeconds = FPlatformTime::Seconds();
			const bool bPassed = RunCase(Case);
			printf("    %s in %.2f s\n", bPassed ? "ok" : "FAILED", FPlatformTime::Seconds() - StartSeconds);
			++(bPassed ? Passed : Failed);
		}
	}
	printf("%d passed, %d failed\n", Passed, Failed);
	return Failed == 0 && Passed > 0 ? 0 : 1;
}
