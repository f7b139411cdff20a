#pragma once

#include "Containers/Array.h"

template <class T>
class TArrayView
{
public:
	TArrayView() = default;
	TArrayView(T* InData, int32 InCount)
		: Data(InData)
		, Count(InCount)
	{
	}
	template <class Range>
		requires std::is_convertible_v<decltype(std::declval<Range&>().GetData()), T*>
	TArrayView(Range&& Items)
		: Data(Items.GetData())
		, Count(Items.Num())
	{
	}
	T* GetData() const { return Data; }
	int32 Num() const { return Count; }
	bool IsEmpty() const { return Count == 0; }
	bool IsValidIndex(int32 Index) const { return uint32(Index) < uint32(Count); }
	T& operator[](int32 Index) const
	{
		check(IsValidIndex(Index));
		return Data[Index];
	}
	TArrayView Slice(int32 First, int32 Length) const
	{
		check(First >= 0 && First + Length <= Count);
		return {Data + First, Length};
	}
	TArrayView Left(int32 Length) const { return {Data, Length < Count ? Length : Count}; }
	template <class K>
	bool Contains(const K& Key) const
	{
		for (T& Item : *this)
		{
			if (Item == Key)
			{
				return true;
			}
		}
		return false;
	}
	T* begin() const { return Data; }
	T* end() const { return Data + Count; }

private:
	T* Data = nullptr;
	int32 Count = 0;
};

template <class T>
using TConstArrayView = TArrayView<const T>;

template <class T>
TArrayView<T> MakeArrayView(T* Data, int32 Count)
{
	return {Data, Count};
}

template <class Range>
auto MakeArrayView(Range&& Items)
{
	return MakeArrayView(Items.GetData(), Items.Num());
}
