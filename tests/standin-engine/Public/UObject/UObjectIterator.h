#pragma once

#include "UObject/Class.h"

/** Returns the first live instance of the class from the index on, and moves the index to it. */
UObject* StandInNextObject(int32& Index, const UClass* Class);

template <class T>
class TObjectIterator
{
public:
	TObjectIterator() { ++*this; }
	void operator++() { Current = static_cast<T*>(StandInNextObject(++Index, T::StaticClass())); }
	explicit operator bool() const { return Current != nullptr; }
	T* operator*() const { return Current; }
	T* operator->() const { return Current; }

private:
	int32 Index = INDEX_NONE;
	T* Current = nullptr;
};
