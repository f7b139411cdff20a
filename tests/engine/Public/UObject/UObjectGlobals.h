#pragma once

#include "UObject/Object.h"

class UPackage : public UObject
{
public:
	static UClass* StaticClass();
};

UPackage* GetTransientPackage();
UObject* StandInNewObject(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags);
UClass* StandInFindClass(const FString& Path, bool bLoad);

template <class T>
T* NewObject(UObject* Outer, const UClass* Class, FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
{
	return CastChecked<T>(StandInNewObject(Class, Outer, Name, Flags));
}

template <class T>
T* NewObject(UObject* Outer = GetTransientPackage(), FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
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

inline bool UObjectInitialized()
{
	return true;
}
