#pragma once

#include "Templates/UnrealTemplate.h"

template <class T>
struct TOptional
{
	TOptional() {}
	TOptional(T InValue) { Emplace(std::move(InValue)); }
	TOptional(const TOptional& Other)
	{
		if (Other.bIsSet)
		{
			Emplace(*Other);
		}
	}
	TOptional(TOptional&& Other)
	{
		if (Other.bIsSet)
		{
			Emplace(std::move(*Other));
		}
	}
	~TOptional() { Reset(); }
	TOptional& operator=(TOptional Other)
	{
		Reset();
		if (Other.bIsSet)
		{
			Emplace(std::move(*Other));
		}
		return *this;
	}
	template <class... A>
	T& Emplace(A&&... Arguments)
	{
		Reset();
		bIsSet = true;
		return *new (Storage) T(Forward<A>(Arguments)...);
	}
	void Reset()
	{
		if (bIsSet)
		{
			GetValue().~T();
		}
		bIsSet = false;
	}
	bool IsSet() const { return bIsSet; }
	explicit operator bool() const { return bIsSet; }
	T& GetValue()
	{
		check(bIsSet);
		return *reinterpret_cast<T*>(Storage);
	}
	const T& GetValue() const { return const_cast<TOptional*>(this)->GetValue(); }
	const T& Get(const T& Default) const { return bIsSet ? GetValue() : Default; }
	T* GetPtrOrNull() { return bIsSet ? &GetValue() : nullptr; }
	T& operator*() { return GetValue(); }
	const T& operator*() const { return GetValue(); }
	T* operator->() { return &GetValue(); }
	const T* operator->() const { return &GetValue(); }
	bool operator==(const TOptional& Other) const { return bIsSet == Other.bIsSet && (!bIsSet || **this == *Other); }

private:
	alignas(T) uint8 Storage[sizeof(T)] = {};
	bool bIsSet = false;
};
