#pragma once

#include "Containers/Array.h"

/** The hash table under TSet and TMap. Removal moves the last element, so it is stricter about kept pointers than the engine's. */
template <class Element, class KeyType>
class TStandInHashTable
{
public:
	class TIterator
	{
	public:
		explicit TIterator(TStandInHashTable& InTable)
			: Table(InTable)
		{
		}
		explicit operator bool() const { return Index < Table.Num(); }
		void operator++() { ++Index; }
		Element& operator*() const { return Table.Elements[Index]; }
		Element* operator->() const { return &**this; }
		const auto& Key() const { return (**this).Key; }
		auto& Value() const { return (**this).Value; }
		void RemoveCurrent() { Table.RemoveAt(Index--); }

	private:
		TStandInHashTable& Table;
		int32 Index = 0;
	};

	int32 Num() const { return Elements.Num(); }
	bool IsEmpty() const { return Elements.IsEmpty(); }
	bool Contains(const KeyType& Wanted) const { return IndexOf(Wanted) != INDEX_NONE; }
	int32 Remove(const KeyType& Wanted)
	{
		const int32 Index = IndexOf(Wanted);
		if (Index != INDEX_NONE)
		{
			RemoveAt(Index);
		}
		return Index != INDEX_NONE;
	}
	void Reserve(int32 Count) { Elements.Reserve(Count); }
	void Reset()
	{
		Elements.Reset();
		Links.Reset();
		Buckets.Reset();
	}
	void Empty(int32 Slack = 0)
	{
		Elements.Empty(Slack);
		Links.Empty();
		Buckets.Empty();
	}
	TIterator CreateIterator() { return TIterator(*this); }
	auto begin() { return Elements.begin(); }
	auto end() { return Elements.end(); }
	auto begin() const { return Elements.begin(); }
	auto end() const { return Elements.end(); }

protected:
	int32 IndexOf(const KeyType& Wanted) const
	{
		int32 Index = Buckets.IsEmpty() ? INDEX_NONE : Buckets.GetData()[BucketOf(GetTypeHash(Wanted))];
		while (Index != INDEX_NONE && !(KeyOf(Elements.GetData()[Index]) == Wanted))
		{
			Index = Links.GetData()[Index].Next;
		}
		return Index;
	}

	Element& AddNew(Element&& Item)
	{
		Links.Add({GetTypeHash(KeyOf(Item)), INDEX_NONE});
		const int32 Added = Elements.Add(MoveTemp(Item));
		const bool bGrows = Num() > Buckets.Num();
		if (bGrows)
		{
			Buckets.Init(INDEX_NONE, Num() * 2);
		}
		for (int32 Index = bGrows ? 0 : Added; Index <= Added; ++Index)
		{
			Links[Index].Next = std::exchange(Buckets[BucketOf(Links[Index].Hash)], Index);
		}
		return Elements[Added];
	}

	TArray<Element> Elements;

private:
	struct FLink
	{
		uint32 Hash;
		int32 Next;
	};

	static const KeyType& KeyOf(const Element& Item)
	{
		if constexpr (std::is_same_v<Element, KeyType>)
		{
			return Item; // NOLINT(bugprone-return-const-ref-from-parameter): the set owns it.
		}
		else
		{
			return Item.Key;
		}
	}
	int32 BucketOf(uint32 Hash) const { return int32(uint64(Hash * 0x9e3779b1u) * uint32(Buckets.Num()) >> 32); }
	int32& LinkTo(int32 Index)
	{
		int32* Link = &Buckets[BucketOf(Links[Index].Hash)];
		while (*Link != Index)
		{
			Link = &Links[*Link].Next;
		}
		return *Link;
	}
	void RemoveAt(int32 Index)
	{
		LinkTo(Index) = Links[Index].Next;
		if (Index != Num() - 1)
		{
			LinkTo(Num() - 1) = Index;
		}
		Links.RemoveAtSwap(Index);
		Elements.RemoveAtSwap(Index);
	}

	TArray<FLink> Links;
	TArray<int32> Buckets;
};

template <class T>
class TSet : public TStandInHashTable<T, T>
{
public:
	TSet() = default;
	TSet(std::initializer_list<T> Items)
	{
		for (const T& Item : Items)
		{
			Add(Item);
		}
	}
	void Add(T Item, bool* bOutWasInSet = nullptr)
	{
		const bool bWasInSet = this->Contains(Item);
		if (bOutWasInSet)
		{
			*bOutWasInSet = bWasInSet;
		}
		if (!bWasInSet)
		{
			this->AddNew(MoveTemp(Item));
		}
	}
	template <class Range>
	void Append(const Range& Items)
	{
		for (const auto& Item : Items)
		{
			Add(Item);
		}
	}
	const T* Find(const T& Item) const
	{
		const int32 Index = this->IndexOf(Item);
		return Index == INDEX_NONE ? nullptr : &this->Elements[Index];
	}
	bool Includes(const TSet& Other) const
	{
		return !Other.Elements.ContainsByPredicate([this](const T& Item) { return !this->Contains(Item); });
	}
	TArray<T> Array() const { return this->Elements; }
};
