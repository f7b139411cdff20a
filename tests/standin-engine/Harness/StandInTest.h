#pragma once

#include "UObject/Package.h"
#include "UObject/UnrealType.h"

/** Defines a test. It starts with default settings and console variables, and fails on an ensure that it does not take. */
#define TEST(Name) \
	static void Test##Name(); \
	static StandInTest::FRegistration Registration##Name(#Name, &Test##Name); \
	static void Test##Name()
/** Defines a test that is too long to repeat unoptimised and under the sanitizers. */
#define LONG_TEST(Name) \
	static void Test##Name(); \
	static StandInTest::FRegistration Registration##Name(#Name, &Test##Name, true); \
	static void Test##Name()
#define EXPECT(Condition) StandInTest::Expect(!!(Condition), #Condition, __FILE__, __LINE__)
#define EXPECT_BETWEEN(Actual, Low, High) StandInTest::ExpectBetween(double(Actual), double(Low), double(High), #Actual, __FILE__, __LINE__)
#define EXPECT_EQ(Actual, Expected) StandInTest::ExpectEqual(double(Actual), double(Expected), #Actual, __FILE__, __LINE__)
/** Like EXPECT, but ends the test. */
#define REQUIRE(Condition) \
	if (!EXPECT(Condition)) \
	return

namespace StandInTest
{
struct FRegistration
{
	FRegistration(const char* Name, void (*Run)(), bool bIsLong = false);
};

bool Expect(bool bHolds, const char* Text, const char* File, int32 Line);
bool ExpectBetween(double Actual, double Low, double High, const char* Text, const char* File, int32 Line);
inline bool ExpectEqual(double Actual, double Expected, const char* Text, const char* File, int32 Line)
{
	return ExpectBetween(Actual, Expected, Expected, Text, File, Line);
}

/** Counts this test's log lines that contain the text. A line reads "Category: Verbosity: message". */
int32 CountLogLines(const FString& Text);
/** Returns the first of them, or an empty string. */
FString FindLogLine(const FString& Text);
void ClearLog();
/** Returns how many ensures containing the text have failed, and forgives them. */
int32 TakeEnsures(const FString& Text);

/** Adds ini text and reloads every configurable class's defaults. Call it before starting a session. */
void AddConfig(const FString& IniText);
void SetConsoleVariable(const TCHAR* Name, double Value);
/** Makes a class loadable by a path like "/Game/Big.Big_C". It exists from the first load on. */
void DeclareBlueprint(const FString& Path, UClass* Parent, TFunction<void(UObject&)> SetDefaults);
UClass* LoadBlueprint(const FString& Path);

void CollectGarbage();
int32 CountObjects();
/** Bytes allocated and not freed in the whole process, Rust's included. */
int64 GetLiveHeapBytes();
}
