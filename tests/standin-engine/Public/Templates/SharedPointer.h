#pragma once

#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

struct FStandInSharedCount
{
	virtual ~FStandInSharedCount() = default;
	int32 References = 1;
};

template <class T>
class TSharedPtr
{
public:
	TSharedPtr(std::nullptr_t = nullptr) {}
	TSharedPtr(const TSharedPtr& Other)
		: Pointer(Other.Pointer)
		, Count(Other.Count)
	{
		Retain();
	}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TSharedPtr(const TSharedPtr<U>& Other)
		: Pointer(Other.Pointer)
		, Count(Other.Count)
	{
		Retain();
	}
	/** Points to a part of another's object, and keeps the whole alive. */
	template <class U>
	TSharedPtr(const TSharedPtr<U>& Owner, T* Part)
		: Pointer(Part)
		, Count(Owner.Count)
	{
		Retain();
	}
	~TSharedPtr()
	{
		if (Count)
		{
			StandInRelease(Count);
		}
	}
	TSharedPtr& operator=(TSharedPtr Other)
	{
		Swap(Pointer, Other.Pointer);
		Swap(Count, Other.Count);
		return *this;
	}
	void Reset() { *this = nullptr; }
	T* Get() const { return Pointer; }
	bool IsValid() const { return Pointer != nullptr; }
	explicit operator bool() const { return IsValid(); }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }

private:
	template <class U>
	friend class TSharedPtr;
	template <class U, class... A>
	friend TSharedPtr<U> MakeShared(A&&...);
	void Retain()
	{
		if (Count)
		{
			++Count->References;
		}
	}
	FORCENOINLINE static void StandInRelease(FStandInSharedCount* Shared)
	{
		if (--Shared->References == 0)
		{
			delete Shared;
		}
	}
	T* Pointer = nullptr;
	FStandInSharedCount* Count = nullptr;
};

template <class T, class... A>
TSharedPtr<T> MakeShared(A&&... Arguments)
{
	struct FBlock : FStandInSharedCount
	{
		explicit FBlock(A&&... Values)
			: Value(Forward<A>(Values)...)
		{
		}
		T Value;
	};
	FBlock* Block = new FBlock(Forward<A>(Arguments)...);
	TSharedPtr<T> Result;
	Result.Pointer = &Block->Value;
	Result.Count = Block;
	return Result;
}
