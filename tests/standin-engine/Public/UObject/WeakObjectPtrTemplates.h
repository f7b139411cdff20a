#pragma once

#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

class UObject;
struct FWeakObjectPtr;

/** Cannot be used until UObject/WeakObjectPtr.h has completed its base. */
template <class T, class Base = FWeakObjectPtr>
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
	Base Weak;
};
