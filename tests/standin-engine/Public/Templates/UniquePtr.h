#pragma once

#include "Templates/UnrealTemplate.h"

template <class T>
class TUniquePtr
{
public:
	TUniquePtr(std::nullptr_t = nullptr) {}
	explicit TUniquePtr(T* InPointer)
		: Pointer(InPointer)
	{
	}
	template <class U>
	TUniquePtr(TUniquePtr<U>&& Other)
		: Pointer(Other.Release())
	{
	}
	TUniquePtr(TUniquePtr&& Other)
		: Pointer(Other.Release())
	{
	}
	~TUniquePtr() { Reset(); }
	TUniquePtr& operator=(TUniquePtr&& Other)
	{
		Reset(Other.Release());
		return *this;
	}
	void Reset(T* NewPointer = nullptr)
	{
		static_assert(sizeof(T) > 0);
		delete std::exchange(Pointer, NewPointer);
	}
	T* Release() { return std::exchange(Pointer, nullptr); }
	T* Get() const { return Pointer; }
	bool IsValid() const { return Pointer != nullptr; }
	explicit operator bool() const { return IsValid(); }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }

private:
	T* Pointer = nullptr;
};

template <class T, class... A>
TUniquePtr<T> MakeUnique(A&&... Arguments)
{
	return TUniquePtr<T>(new T(Forward<A>(Arguments)...));
}
