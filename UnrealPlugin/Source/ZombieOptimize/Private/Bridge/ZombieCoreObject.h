#pragma once

#include "Bridge/ZombieBridge.h"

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

namespace ZombieBridge
{
/** Calls one of the core's `take` methods until nothing is pending, and visits each record. The visitor may call the core. */
template <typename Record, typename Object, typename Visitor>
void TakeAll(TZombieCoreObject<Object>& Core, ZoptStatus (Object::*Take)(rust::Slice<Record>, size_t&) const noexcept, Visitor Visit)
{
	constexpr size_t BatchSize = 256;
	Record Batch[BatchSize];
	size_t Count = BatchSize;
	while (Count == BatchSize && Core.Call(Take, rust::Slice<Record>(Batch, BatchSize), Count))
	{
		for (size_t Index = 0; Index < Count; ++Index)
		{
			Visit(Batch[Index]);
		}
	}
}
}
