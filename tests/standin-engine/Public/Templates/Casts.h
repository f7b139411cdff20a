#pragma once

#include "UObject/Class.h"

template <class T>
T* Cast(UObject* Object)
{
	return Object && Object->IsA<T>() ? static_cast<T*>(Object) : nullptr;
}

template <class T>
const T* Cast(const UObject* Object)
{
	return Cast<T>(const_cast<UObject*>(Object));
}

template <class T, class U>
auto* CastChecked(const U& Object)
{
	auto* Result = Cast<T>(Object);
	check(Result);
	return Result;
}
