#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "zopt_bridge.h"
THIRD_PARTY_INCLUDES_END

DECLARE_LOG_CATEGORY_EXTERN(LogZombieOptimize, Log, All);

namespace ZombieBridge
{
/** Whether the linked archive matches these headers. If not, make no other call to it. */
bool IsLibraryUsable();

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

template <typename T>
void Write(const FVector& From, T (&To)[3])
{
	To[0] = static_cast<T>(From.X);
	To[1] = static_cast<T>(From.Y);
	To[2] = static_cast<T>(From.Z);
}

/** The index in a handle, which no other live handle shares. */
inline int32 IndexOf(ZoptHandle Handle)
{
	return static_cast<int32>(Handle >> ZoptHandle_INDEX_SHIFT);
}
}

/** Owns one object of the core, and lets go of it for good once it has failed. */
template <typename T>
class TZombieCoreObject
{
public:
	/** Make takes a status to write, and returns the object's box. */
	template <typename Function>
	void Create(Function Make)
	{
		Object.Reset();
		if (ZombieBridge::IsLibraryUsable())
		{
			ZoptStatus Status = ZoptStatus_OK;
			Object.Emplace(Make(Status));
			if (!ZombieBridge::Succeeded(Status))
			{
				Object.Reset();
			}
		}
	}

	/** Calls a method, and returns whether it was applied. Without an object it does nothing. */
	template <typename Method, typename... Arguments>
	bool Call(Method Function, Arguments&&... Values)
	{
		if (!Object.IsSet())
		{
			return false;
		}
		const ZoptStatus Status = (Get().*Function)(Forward<Arguments>(Values)...);
		if (Status == ZoptStatus_FAILED)
		{
			FailureCause = ZombieBridge::GetLastError();
			Object.Reset();
		}
		return ZombieBridge::Succeeded(Status);
	}

	bool IsWorking() const { return Object.IsSet(); }
	const T& Get() const { return *Object.GetValue(); }
	const FString& GetFailureCause() const { return FailureCause; }

private:
	TOptional<rust::Box<T>> Object;
	FString FailureCause = TEXT("the library could not be started");
};
