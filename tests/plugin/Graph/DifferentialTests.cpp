// One random game, under the default driver and under our graph. STANDIN_GAMES plays more seeds.

#include "Graph/RandomGame.h"

#include <stdio.h>
#include <stdlib.h>

template <typename Record>
static bool ExpectOfGame(bool bHolds, const char* Promise, int32 Seed, const Record& About)
{
	if (!bHolds)
	{
		printf("  seed %d, step %d, seat %d, actor %d: %s\n", Seed, About.Step, About.Seat, About.ActorId, Promise);
	}
	return EXPECT(bHolds);
}

static bool CompareCopies(int32 Seed, ERandomGamePace Pace, const FRandomGameCopy& Default, const FRandomGameCopy& Graph)
{
	const auto Expect = [&](bool bHolds, const char* Promise) { return ExpectOfGame(bHolds, Promise, Seed, Graph); };
	if (Graph.bIsRelevant)
	{
		return Expect(Default.bIsCurrent, "the default driver sends a relevant actor") && Expect(Graph.bIsCurrent, "so does the graph");
	}
	if (!Graph.bMayBeLeftOver)
	{
		return Expect(!Default.bExists, "the default driver removes any other") && Expect(!Graph.bExists, "so does the graph");
	}
	// What a left-over copy holds depends on the moment that it stopped being sent.
	if (Pace == ERandomGamePace::Busy || (Graph.bMayBeRemoved && !Graph.bExists))
	{
		return true;
	}
	return Expect(Graph.bExists == Default.bExists, "the same copies are left over") &&
		Expect(Graph.Value == Default.Value && Graph.bIsHidden == Default.bIsHidden, "with the same properties");
}

static bool CompareCalls(int32 Seed, ERandomGamePace Pace, const FRandomGameCall& Default, const FRandomGameCall& Graph)
{
	// The two close a channel at different moments, and an actor that has just stopped being relevant is heard until then.
	const bool bDependsOnTiming = Pace == ERandomGamePace::Busy && (Graph.bIsRelevant ? !Default.bWasHeard : Graph.bWasLatelyRelevant);
	return bDependsOnTiming ||
		ExpectOfGame(Graph.bWasHeard == Default.bWasHeard, Default.bWasHeard ? "a call was lost" : "a call leaked", Seed, Graph);
}

static void CompareGames(ERandomGamePace Pace)
{
	const char* Wanted = getenv("STANDIN_GAMES");
	int32 Heard = 0;
	int32 Held = 0;
	for (int32 Seed = 1; Seed <= (Wanted ? atoi(Wanted) : 6); ++Seed)
	{
		const FRandomGameLog Default = PlayRandomGame(Seed, Pace, false);
		const FRandomGameLog Graph = PlayRandomGame(Seed, Pace, true);
		REQUIRE(Graph.Copies.Num() == Default.Copies.Num() && Graph.Calls.Num() == Default.Calls.Num());
		for (int32 Index = 0; Index < Graph.Copies.Num() && CompareCopies(Seed, Pace, Default.Copies[Index], Graph.Copies[Index]); ++Index)
		{
			Held += Graph.Copies[Index].bIsRelevant;
		}
		for (int32 Index = 0; Index < Graph.Calls.Num() && CompareCalls(Seed, Pace, Default.Calls[Index], Graph.Calls[Index]); ++Index)
		{
			Heard += Graph.Calls[Index].bWasHeard;
		}
	}
	EXPECT(Held > 500 && Heard > 100);
	EXPECT_EQ(CountComplaints(), 0);
}

LONG_TEST(ARandomGameThatSettlesIsTheSameUnderEitherDriver)
{
	CompareGames(ERandomGamePace::Calm);
}

LONG_TEST(ABusyRandomGameOnBadLinksEndsTheSameUnderEitherDriver)
{
	CompareGames(ERandomGamePace::Busy);
}
