#pragma once

#include "UObject/ObjectMacros.h"

UPackage* GetTransientPackage();
UObject* StandInNewObject(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags);
UClass* StandInFindClass(const FString& Path, bool bLoad);

template <class T>
T* NewObject(UObject* Outer, const UClass* Class, FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
{
	T* Object = static_cast<T*>(StandInNewObject(Class, Outer, Name, Flags));
	check(Object && Object->template IsA<T>());
	return Object;
}

template <class T>
T* NewObject(UObject* Outer = reinterpret_cast<UObject*>(GetTransientPackage()), FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
{
	return static_cast<T*>(StandInNewObject(T::StaticClass(), Outer, Name, Flags));
}

UObject* StandInDefaultObject(const UClass* Class);

template <class T>
T* GetMutableDefault()
{
	return static_cast<T*>(StandInDefaultObject(T::StaticClass()));
}

template <class T>
const T* GetDefault()
{
	return GetMutableDefault<T>();
}
