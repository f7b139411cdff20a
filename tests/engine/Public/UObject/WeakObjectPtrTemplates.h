#pragma once

#include "Templates/UnrealTemplate.h"

class UObject;

struct FWeakObjectPtr
{
	FWeakObjectPtr() = default;
	FWeakObjectPtr(const UObject* Object);
	UObject* Get(bool bEvenIfGarbage = false) const;
	bool HasSameIndexAndSerialNumber(const FWeakObjectPtr& Other) const { return Index == Other.Index && Serial == Other.Serial; }
	bool IsExplicitlyNull() const { return Serial == 0; }
	friend uint32 GetTypeHash(const FWeakObjectPtr& Pointer) { return Pointer.Serial; }

private:
	int32 Index = 0;
	uint32 Serial = 0;
};

template <class T>
struct TWeakObjectPtr
{
	TWeakObjectPtr(std::nullptr_t = nullptr) {}
	template <class U>
		requires std::is_convertible_v<U, T*>
	TWeakObjectPtr(const U& Object)
		: Weak(static_cast<T*>(Object))
	{
	}
	T* Get(bool bEvenIfGarbage = false) const { return (T*)Weak.Get(bEvenIfGarbage); }
	bool IsValid() const { return Get() != nullptr; }
	bool IsStale() const { return !IsExplicitlyNull() && !IsValid(); }
	bool IsExplicitlyNull() const { return Weak.IsExplicitlyNull(); }
	void Reset() { Weak = {}; }
	T* operator->() const { return Get(); }
	T& operator*() const { return *Get(); }
	/** Any two stale pointers are equal. */
	bool operator==(const TWeakObjectPtr& Other) const
	{
		return Weak.HasSameIndexAndSerialNumber(Other.Weak) || (!IsValid() && !Other.IsValid());
	}
	friend uint32 GetTypeHash(const TWeakObjectPtr& Pointer) { return GetTypeHash(Pointer.Weak); }

private:
	FWeakObjectPtr Weak;
};
