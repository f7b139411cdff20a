#pragma once

#include "Engine/World.h"

TArray<AActor*> StandInActorsOfClass(const UWorld* World, const UClass* Class);

template <class T>
class TActorIterator
{
public:
	explicit TActorIterator(const UWorld* World)
		: Actors(StandInActorsOfClass(World, T::StaticClass()))
	{
	}
	void operator++()
	{
		while (++Index < Actors.Num() && !IsValid(Actors[Index]))
		{
		}
	}
	explicit operator bool() const { return Index < Actors.Num(); }
	T* operator*() const { return static_cast<T*>(Actors[Index]); }
	T* operator->() const { return **this; }

private:
	TArray<AActor*> Actors;
	int32 Index = 0;
};
