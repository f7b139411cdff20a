#pragma once

#include "Containers/AllowShrinking.h"
#include "HAL/UnrealMemory.h"
#include "Math/NumericLimits.h"
#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

class FDefaultAllocator
{
};
template <uint32 InlineCount>
class TInlineAllocator
{
};

/** A quicksort, which like the engine's sort leaves ties in no set order. */
template <class T, class Predicate>
void StandInSort(T* Items, int32 Count, const Predicate& IsLess)
{
	while (Count > 1)
	{
		Swap(Items[0], Items[Count / 2]);
		int32 Low = 0;
		int32 High = Count;
		while (true)
		{
			while (++Low < Count && IsLess(Items[Low], Items[0]))
			{
			}
			while (--High > 0 && IsLess(Items[0], Items[High]))
			{
			}
			if (Low >= High)
			{
				break;
			}
			Swap(Items[Low], Items[High]);
		}
		Swap(Items[0], Items[High]);
		StandInSort(Items, High, IsLess);
		Items += High + 1;
		Count -= High + 1;
	}
}

/** Moves its elements by copying bytes, and objects to a change of size inside a range-for, as the engine's does. */
template <class T, class Allocator = FDefaultAllocator>
class TArray
{
	template <class E>
	struct TIterator
	{
		E* Item;
		const int32& CurrentCount;
		int32 InitialCount;
		E& operator*() const { return *Item; }
		void operator++() { ++Item; }
		bool operator!=(const TIterator& End) const
		{
			checkf(CurrentCount == InitialCount, TEXT("The array changed size inside a range-for"));
			return Item != End.Item;
		}
	};

public:
	using ElementType = T;
	TArray() = default;
	TArray(const T* Items, int32 ItemCount) { Append(Items, ItemCount); }
	TArray(std::initializer_list<T> Items) { Append(Items.begin(), int32(Items.size())); }
	TArray(const TArray& Other) { Append(Other); }
	template <class U, class A>
	explicit TArray(const TArray<U, A>& Other)
	{
		Append(Other);
	}
	TArray(TArray&& Other)
		: Data(std::exchange(Other.Data, nullptr))
		, Count(std::exchange(Other.Count, 0))
		, Capacity(std::exchange(Other.Capacity, 0))
	{
	}
	~TArray()
	{
		Reset();
		FMemory::Free(Data);
	}
	TArray& operator=(const TArray& Other)
	{
		if (this != &Other)
		{
			Reset();
			Append(Other);
		}
		return *this;
	}
	TArray& operator=(TArray&& Other)
	{
		TArray Taken(MoveTemp(Other));
		::Swap(Data, Taken.Data);
		::Swap(Count, Taken.Count);
		::Swap(Capacity, Taken.Capacity);
		return *this;
	}

	int32 Num() const { return Count; }
	int32 Max() const { return Capacity; }
	bool IsEmpty() const { return Count == 0; }
	bool IsValidIndex(int32 Index) const { return uint32(Index) < uint32(Count); }
	SIZE_T GetAllocatedSize() const { return Capacity * sizeof(T); }
	T* GetData() { return Data; }
	const T* GetData() const { return Data; }
	T& operator[](int32 Index)
	{
		check(IsValidIndex(Index));
		return Data[Index];
	}
	const T& operator[](int32 Index) const
	{
		check(IsValidIndex(Index));
		return Data[Index];
	}
	T& Last(int32 FromEnd = 0) { return (*this)[Count - 1 - FromEnd]; }
	const T& Last(int32 FromEnd = 0) const { return (*this)[Count - 1 - FromEnd]; }
	bool operator==(const TArray& Other) const
	{
		int32 Index = 0;
		while (Count == Other.Count && Index < Count && Data[Index] == Other.Data[Index])
		{
			++Index;
		}
		return Index == Count && Count == Other.Count;
	}

	void Reserve(int32 NewCapacity)
	{
		if (NewCapacity > Capacity)
		{
			Reallocate(NewCapacity);
		}
	}
	void Shrink() { Reallocate(Count); }
	void Reset(int32 NewCapacity = 0)
	{
		Destroy(0, Count);
		Count = 0;
		Reserve(NewCapacity);
	}
	void Empty(int32 Slack = 0)
	{
		Reset();
		Reallocate(Slack);
	}
	void Init(const T& Value, int32 NewCount)
	{
		Reset(NewCount);
		while (Count < NewCount)
		{
			Add(Value);
		}
	}
	void SetNum(int32 NewCount, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewCount > Count ? void(AddDefaulted(NewCount - Count)) : RemoveAt(NewCount, Count - NewCount);
	}
	void SetNumZeroed(int32 NewCount, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewCount > Count ? void(AddZeroed(NewCount - Count)) : RemoveAt(NewCount, Count - NewCount);
	}
	void SetNumUninitialized(int32 NewCount, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewCount > Count ? void(AddUninitialized(NewCount - Count)) : RemoveAt(NewCount, Count - NewCount);
	}

	int32 AddUninitialized(int32 Added = 1)
	{
		if (Count + Added > Capacity)
		{
			Reallocate(Count + Added + Count / 2 + 3);
		}
		return std::exchange(Count, Count + Added);
	}
	int32 AddZeroed(int32 Added = 1)
	{
		const int32 First = AddUninitialized(Added);
		if (Added > 0)
		{
			FMemory::Memzero(Data + First, Added * sizeof(T));
		}
		return First;
	}
	int32 AddDefaulted(int32 Added = 1)
	{
		const int32 First = AddUninitialized(Added);
		for (int32 Index = First; Index < Count; ++Index)
		{
			new (Data + Index) T();
		}
		return First;
	}
	T& AddDefaulted_GetRef() { return (*this)[AddDefaulted()]; }
	template <class... A>
	int32 Emplace(A&&... Arguments)
	{
		const int32 Index = AddUninitialized();
		new (Data + Index) T(Forward<A>(Arguments)...);
		return Index;
	}
	template <class... A>
	T& Emplace_GetRef(A&&... Arguments)
	{
		return (*this)[Emplace(Forward<A>(Arguments)...)];
	}
	int32 Add(const T& Item) { return Emplace(Item); }
	int32 Add(T&& Item) { return Emplace(MoveTemp(Item)); }
	T& Add_GetRef(T Item) { return Emplace_GetRef(MoveTemp(Item)); }
	void Push(T Item) { Emplace(MoveTemp(Item)); }
	int32 AddUnique(const T& Item)
	{
		const int32 Index = Find(Item);
		return Index == INDEX_NONE ? Add(Item) : Index;
	}
	template <class U>
	void Append(const U* Items, int32 Added)
	{
		const int32 First = AddUninitialized(Added);
		if constexpr (std::is_same_v<T, U> && std::is_trivially_copyable_v<T>)
		{
			if (Added > 0)
			{
				FMemory::Memcpy(Data + First, Items, Added * sizeof(T));
			}
		}
		else
		{
			for (int32 Index = 0; Index < Added; ++Index)
			{
				new (Data + First + Index) T(Items[Index]);
			}
		}
	}
	template <class Range>
	void Append(const Range& Items)
	{
		Append(Items.GetData(), Items.Num());
	}
	int32 Insert(T Item, int32 Index)
	{
		AddUninitialized();
		Relocate(Index + 1, Index, Count - 1 - Index);
		new (Data + Index) T(MoveTemp(Item));
		return Index;
	}

	void RemoveAt(int32 Index, int32 Removed = 1, EAllowShrinking = EAllowShrinking::Yes)
	{
		check(Index >= 0 && Index + Removed <= Count);
		Destroy(Index, Removed);
		Count -= Removed;
		Relocate(Index, Index + Removed, Count - Index);
	}
	void RemoveAt(int32 Index, EAllowShrinking) { RemoveAt(Index); }
	void RemoveAtSwap(int32 Index, EAllowShrinking = EAllowShrinking::Yes)
	{
		check(IsValidIndex(Index));
		Destroy(Index, 1);
		Relocate(Index, --Count, 1);
	}
	void Swap(int32 First, int32 Second) { ::Swap((*this)[First], (*this)[Second]); }
	T Pop(EAllowShrinking = EAllowShrinking::Yes)
	{
		T Item = MoveTemp(Last());
		RemoveAt(Count - 1);
		return Item;
	}
	template <class P>
	int32 RemoveAll(const P& Matches)
	{
		int32 Kept = 0;
		for (int32 Index = 0; Index < Count; ++Index)
		{
			Matches(Data[Index]) ? Destroy(Index, 1) : Relocate(Kept++, Index, 1);
		}
		return std::exchange(Count, Kept) - Kept;
	}
	template <class P>
	int32 RemoveAllSwap(const P& Matches, EAllowShrinking = EAllowShrinking::Yes)
	{
		const int32 Before = Count;
		for (int32 Index = 0; Index < Count;)
		{
			Matches(Data[Index]) ? RemoveAtSwap(Index) : void(++Index);
		}
		return Before - Count;
	}
	int32 Remove(const T& Item)
	{
		return RemoveAll([&](const T& Other) { return Other == Item; });
	}
	int32 RemoveSwap(const T& Item, EAllowShrinking = EAllowShrinking::Yes)
	{
		return RemoveAllSwap([&](const T& Other) { return Other == Item; });
	}
	int32 RemoveSingle(const T& Item)
	{
		const int32 Index = Find(Item);
		if (Index != INDEX_NONE)
		{
			RemoveAt(Index);
		}
		return Index != INDEX_NONE;
	}
	int32 RemoveSingleSwap(const T& Item, EAllowShrinking = EAllowShrinking::Yes)
	{
		const int32 Index = Find(Item);
		if (Index != INDEX_NONE)
		{
			RemoveAtSwap(Index);
		}
		return Index != INDEX_NONE;
	}

	template <class P>
	int32 IndexOfByPredicate(const P& Matches) const
	{
		for (int32 Index = 0; Index < Count; ++Index)
		{
			if (Matches(Data[Index]))
			{
				return Index;
			}
		}
		return INDEX_NONE;
	}
	template <class K>
	int32 IndexOfByKey(const K& Key) const
	{
		return IndexOfByPredicate([&](const T& Item) { return Item == Key; });
	}
	int32 Find(const T& Item) const { return IndexOfByKey(Item); }
	template <class P>
	TArray<T> FilterByPredicate(P Predicate) const
	{
		TArray<T> Kept;
		for (const T& Item : *this)
		{
			Predicate(Item) ? void(Kept.Add(Item)) : void();
		}
		return Kept;
	}
	template <class K>
	bool Contains(const K& Key) const
	{
		return IndexOfByKey(Key) != INDEX_NONE;
	}
	template <class P>
	bool ContainsByPredicate(const P& Matches) const
	{
		return IndexOfByPredicate(Matches) != INDEX_NONE;
	}
	template <class P>
	T* FindByPredicate(const P& Matches)
	{
		const int32 Index = IndexOfByPredicate(Matches);
		return Index == INDEX_NONE ? nullptr : Data + Index;
	}
	template <class P>
	const T* FindByPredicate(const P& Matches) const
	{
		return const_cast<TArray*>(this)->FindByPredicate(Matches);
	}

	/** An array of pointers is sorted by what they point to. */
	template <class P>
	void Sort(const P& IsLess)
	{
		if constexpr (std::is_pointer_v<T>)
		{
			StandInSort(Data, Count, [&](T A, T B) { return IsLess(*A, *B); });
		}
		else
		{
			StandInSort(Data, Count, IsLess);
		}
	}
	void Sort()
	{
		Sort([](const auto& A, const auto& B) { return A < B; });
	}

	TIterator<T> begin() { return {Data, Count, Count}; }
	TIterator<T> end() { return {Data + Count, Count, Count}; }
	TIterator<const T> begin() const { return {Data, Count, Count}; }
	TIterator<const T> end() const { return {Data + Count, Count, Count}; }

private:
	void Reallocate(int32 NewCapacity)
	{
		Data = static_cast<T*>(FMemory::Realloc(Data, SIZE_T(NewCapacity) * sizeof(T)));
		Capacity = NewCapacity;
	}
	void Relocate(int32 To, int32 From, int32 Moved)
	{
		if (Moved > 0)
		{
			FMemory::Memmove(Data + To, Data + From, Moved * sizeof(T));
		}
	}
	void Destroy(int32 First, int32 Destroyed)
	{
		if constexpr (!std::is_trivially_destructible_v<T>)
		{
			for (int32 Index = First; Index < First + Destroyed; ++Index)
			{
				Data[Index].~T();
			}
		}
	}

	T* Data = nullptr;
	int32 Count = 0;
	int32 Capacity = 0;
};
