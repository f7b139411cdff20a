#pragma once

#include "CoreMinimal.h"

class UWorld;

/** The disk, threads, profilers and screen that a test runs on. Each test starts with them as new. */
namespace StandInMachine
{
/** Gives an empty string for a file that cannot be read. */
FString ReadFile(const FString& Path);
void WriteFile(const FString& Path, const FString& Text);
/** The engine's writes fail, as on a full disk, once they have taken this much more. */
void SetFreeDiskBytes(int64 Bytes);
int64 CountBytesWrittenOnGameThread();

/** As -nothreading does: threads made from now on are ticked by a session's frames. */
void DisableThreads();
int32 CountThreads();

void CollectStats(bool bCollects);
void CaptureCsv(bool bCaptures);
void TraceCpu(bool bTraces);
/** Returns what has been added to "STAT_Name" or "Category/Name", or how many traced scopes of a name have ended, since it was last taken.
 */
double TakeStat(const FString& Name);

/** Returns the debug strings drawn in a world, and forgets those of every world. */
TArray<FString> TakeDebugStrings(const UWorld* World);
}
