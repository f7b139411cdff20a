#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "ZombieRecordingLibrary.generated.h"

/**
 * Records a server's replication for `zopt replay`, in any build. Files are written on a thread of their own.
 * A relative file name is under Saved/ZombieOptimize, and an empty one is made from the time. No file is ever replaced.
 */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieRecordingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Records from the next frame, until it is stopped, reaches Max Megabytes, or the map ends. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Recording", meta = (WorldContext = "WorldContextObject"))
	static bool StartRecording(const UObject* WorldContextObject, const FString& FileName, FString& OutPath, FString& OutError);

	/** Returns false if nothing was being recorded. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Recording", meta = (WorldContext = "WorldContextObject"))
	static bool StopRecording(const UObject* WorldContextObject);

	/** Writes the recent past, which is kept while Ring is above 0 in Project Settings. */
	UFUNCTION(BlueprintCallable, Category = "Zombie Optimize|Recording", meta = (WorldContext = "WorldContextObject"))
	static bool SaveRecentPast(const UObject* WorldContextObject, const FString& FileName, FString& OutPath, FString& OutError);

	/** Whether a file is still open. Wait for it to close before moving or uploading it. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize|Recording")
	static bool IsWritingRecording(const FString& Path);
};
