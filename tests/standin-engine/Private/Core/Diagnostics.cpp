#include "StandInFormat.h"
#include "StandInInternals.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

DEFINE_LOG_CATEGORY(LogTemp);

struct FStandInLogDevice : FOutputDevice
{
	void Serialize(const TCHAR* Text, ELogVerbosity::Type Verbosity, const FName& Category) override
	{
		StandInLog(LogTemp, Verbosity, Text);
	}
};

static FStandInLogDevice LogDevice;
FOutputDevice* GLog = &LogDevice;

FStandInDiagnostics& FStandInDiagnostics::Get()
{
	static FStandInDiagnostics Diagnostics{{}, {}, getenv("STANDIN_LOG") != nullptr};
	return Diagnostics;
}

static pthread_mutex_t LogMutex = PTHREAD_MUTEX_INITIALIZER;

FStandInDiagnostics::FLock::FLock()
{
	pthread_mutex_lock(&LogMutex);
}

FStandInDiagnostics::FLock::~FLock()
{
	pthread_mutex_unlock(&LogMutex);
}

void StandInLog(const FLogCategoryBase& Category, ELogVerbosity::Type Verbosity, const FString& Message)
{
	static const char* const Levels[] = {"", "Fatal", "Error", "Warning", "Display", "Log", "Verbose", "VeryVerbose"};
	const FString Line = FString::Printf(TEXT("%s: %hs: %s"), Category.Name, Levels[Verbosity], *Message);
	if (Verbosity == ELogVerbosity::Fatal)
	{
		StandInFailCheck("no fatal error", __FILE__, __LINE__, TEXT("%s"), *Line);
	}
	if (FStandInDiagnostics::Get().bEchoes)
	{
		puts(TCHAR_TO_UTF8(*Line));
	}
	const FStandInDiagnostics::FLock Lock;
	FStandInDiagnostics::Get().Lines.Add(Line);
}

void StandInFailCheck(const char* Condition, const char* File, int32 Line, const TCHAR* Format, ...)
{
	va_list Arguments;
	va_start(Arguments, Format);
	printf("%s:%d: check failed: %s %s\n", File, Line, Condition, TCHAR_TO_UTF8(*StandInFormat(Format, Arguments)));
	va_end(Arguments);
	fflush(stdout);
	abort();
}

bool StandInFailEnsure(const char* Condition, const char* File, int32 Line, const TCHAR* Format, ...)
{
	va_list Arguments;
	va_start(Arguments, Format);
	FStandInDiagnostics::Get().UnclaimedEnsures.Add(
		FString::Printf(TEXT("%hs:%d: ensure failed: %hs %s"), File, Line, Condition, *StandInFormat(Format, Arguments)));
	va_end(Arguments);
	return false;
}

void FOutputDevice::Log(const FString& Text)
{
	Serialize(*Text, ELogVerbosity::Log, NAME_None);
}
