#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "zopt_bridge.h"
THIRD_PARTY_INCLUDES_END

DECLARE_LOG_CATEGORY_EXTERN(LogZombieOptimize, Log, All);

namespace ZombieBridge
{
/** Whether an archive is linked, and matches these headers. If not, make no other call to it. The module has logged why. */
bool IsLibraryUsable();

/** False on a platform that has no archive. */
bool HasArchive();

/** Why this thread's last refused call was refused. */
FString GetLastError();

/** Returns whether a call was applied, and logs a refusal. The core itself warns of the bad entries of a batch. */
bool Succeeded(ZoptStatus Status);

template <typename T, typename Allocator>
rust::Slice<const T> In(const TArray<T, Allocator>& Records)
{
	return {Records.GetData(), static_cast<size_t>(Records.Num())};
}

template <typename T, typename Allocator>
rust::Slice<T> Out(TArray<T, Allocator>& Records)
{
	return {Records.GetData(), static_cast<size_t>(Records.Num())};
}

/** The index in a handle, which no other live handle shares. */
inline int32 IndexOf(ZoptHandle Handle)
{
	return static_cast<int32>(Handle >> ZoptHandle_INDEX_SHIFT);
}
}
