#pragma once

#include "Templates/UnrealTemplate.h"

template <class T>
class TPimplPtr
{
public:
	TPimplPtr(std::nullptr_t = nullptr) {}
	TPimplPtr(TPimplPtr&& Other) { *this = MoveTemp(Other); }
	~TPimplPtr() { Reset(); }
	TPimplPtr& operator=(TPimplPtr&& Other)
	{
		Reset();
		Pointer = std::exchange(Other.Pointer, nullptr);
		Delete = Other.Delete;
		return *this;
	}
	void Reset()
	{
		if (Pointer)
		{
			Delete(std::exchange(Pointer, nullptr));
		}
	}
	T* Get() const { return Pointer; }
	bool IsValid() const { return Pointer != nullptr; }
	explicit operator bool() const { return IsValid(); }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }

private:
	template <class U, class... A>
	friend TPimplPtr<U> MakePimpl(A&&...);
	T* Pointer = nullptr;
	void (*Delete)(T*) = nullptr;
};

template <class T, class... A>
TPimplPtr<T> MakePimpl(A&&... Arguments)
{
	TPimplPtr<T> Result;
	Result.Pointer = new T(Forward<A>(Arguments)...);
	Result.Delete = [](T* Pointer) { delete Pointer; };
	return Result;
}
