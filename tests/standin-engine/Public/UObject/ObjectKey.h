#pragma once

#include "UObject/WeakObjectPtr.h"

struct FObjectKey
{
	FObjectKey() = default;
	FObjectKey(const UObject* Object)
		: Weak(Object)
	{
	}
	UObject* ResolveObjectPtr() const { return Weak.Get(); }
	bool operator==(const FObjectKey& Other) const { return Weak.HasSameIndexAndSerialNumber(Other.Weak); }
	friend uint32 GetTypeHash(const FObjectKey& Key) { return GetTypeHash(Key.Weak); }

private:
	FWeakObjectPtr Weak;
};

template <class T>
class TObjectKey
{
public:
	TObjectKey() = default;
	template <class U>
		requires std::is_convertible_v<U, const T*>
	TObjectKey(U Object)
		: Key(static_cast<const T*>(Object))
	{
	}
	T* ResolveObjectPtr() const { return (T*)Key.ResolveObjectPtr(); }
	bool operator==(const TObjectKey&) const = default;
	friend uint32 GetTypeHash(const TObjectKey& Other) { return GetTypeHash(Other.Key); }

private:
	FObjectKey Key;
};
