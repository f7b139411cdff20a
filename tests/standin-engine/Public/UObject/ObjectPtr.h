#pragma once

#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

template <class T>
struct TObjectPtr
{
	TObjectPtr(T* InPointer = nullptr)
		: Pointer(InPointer)
	{
	}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TObjectPtr(const TObjectPtr<U>& Other)
		: Pointer(Other.Get())
	{
	}
	T* Get() const { return Pointer; }
	operator T*() const { return Pointer; }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }

private:
	T* Pointer;
};
