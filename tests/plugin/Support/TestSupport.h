#pragma once

#include "StandInSession.h"
#include "StandInTest.h"
#include "Support/TestZombie.h"

/** Sets Project Settings, as lines of DefaultGame.ini. */
inline void Configure(const FString& Lines)
{
	StandInTest::AddConfig(TEXT("[/Script/ZombieOptimize.ZombieOptimizeSettings]\n") + Lines);
}

/** Counts the warnings and errors that anything has logged. */
inline int32 CountComplaints()
{
	return StandInTest::CountLogLines(TEXT(": Warning: ")) + StandInTest::CountLogLines(TEXT(": Error: "));
}

/** A shipping build logs nothing. */
#define EXPECT_LOGGED(Text, Times) EXPECT_EQ(StandInTest::CountLogLines(TEXT(Text)), NO_LOGGING ? 0 : (Times))
