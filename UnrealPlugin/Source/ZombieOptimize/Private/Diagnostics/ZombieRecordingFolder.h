#pragma once

#include "CoreMinimal.h"

/** Names the files in Saved/ZombieOptimize, and keeps those that nobody asked for from piling up. */
namespace ZombieRecordingFolder
{
/** The full path of a .csv file. An empty name is made from the kind and the time. */
FString MakePath(const FString& FileName, const TCHAR* Kind);
FString MakeSaturationPath();
/** Deletes the oldest files that saturation caused, in this run or any other. The new one is among those kept. */
void PruneSaturation(const FString& NewPath, int32 KeptFiles);
}
