#pragma once

#include "Containers/Set.h"

template <class K, class V>
struct TPair
{
	K Key;
	V Value;
};

template <class K, class V>
class TMap : public TStandInHashTable<TPair<K, V>, K>
{
public:
	V* Find(const K& Key)
	{
		const int32 Index = this->IndexOf(Key);
		return Index == INDEX_NONE ? nullptr : &this->Elements.GetData()[Index].Value;
	}
	const V* Find(const K& Key) const { return const_cast<TMap*>(this)->Find(Key); }
	V FindRef(const K& Key) const
	{
		const V* Found = Find(Key);
		return Found ? *Found : V();
	}
	V& FindChecked(const K& Key)
	{
		V* Found = Find(Key);
		check(Found);
		return *Found;
	}
	const V& FindChecked(const K& Key) const { return const_cast<TMap*>(this)->FindChecked(Key); }
	V& operator[](const K& Key) { return FindChecked(Key); }
	const V& operator[](const K& Key) const { return FindChecked(Key); }
	V& FindOrAdd(const K& Key)
	{
		V* Found = Find(Key);
		return Found ? *Found : this->AddNew({Key, V()}).Value;
	}
	V& Add(const K& Key, V Value = V())
	{
		V* Found = Find(Key);
		return Found ? *Found = MoveTemp(Value) : this->AddNew({Key, MoveTemp(Value)}).Value;
	}
	V& Emplace(const K& Key, V Value) { return Add(Key, MoveTemp(Value)); }
	bool RemoveAndCopyValue(const K& Key, V& OutValue)
	{
		if (V* Found = Find(Key))
		{
			OutValue = MoveTemp(*Found);
		}
		return this->Remove(Key) > 0;
	}
	void GenerateKeyArray(TArray<K>& OutKeys) const
	{
		OutKeys.Reset();
		for (const TPair<K, V>& Pair : *this)
		{
			OutKeys.Add(Pair.Key);
		}
	}
	void GenerateValueArray(TArray<V>& OutValues) const
	{
		OutValues.Reset();
		for (const TPair<K, V>& Pair : *this)
		{
			OutValues.Add(Pair.Value);
		}
	}
};
