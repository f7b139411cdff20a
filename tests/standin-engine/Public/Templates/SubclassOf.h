#pragma once

#include "UObject/Class.h"

template <class T>
class TSubclassOf
{
public:
	TSubclassOf(UClass* InClass = nullptr)
		: Class(InClass)
	{
	}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TSubclassOf(const TSubclassOf<U>& Other)
		: Class(*Other)
	{
	}
	UClass* Get() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	UClass* operator*() const { return Get(); }
	UClass* operator->() const { return Get(); }
	operator UClass*() const { return Get(); }
	T* GetDefaultObject() const { return Class ? static_cast<T*>(Class->GetDefaultObject()) : nullptr; }

private:
	UClass* Class;
};
