#include "Horde/ZombieRecords.h"

void FZombieRecordSet::Add(const FZombieRecord& Record)
{
	const int32 Index = ZombieBridge::IndexOf(Record.Handle);
	Count += FindByIndex(Index) ? 0 : 1;
	ByIndex.SetNum(FMath::Max(ByIndex.Num(), Index + 1), EAllowShrinking::No);
	ByIndex[Index] = Record;
}

void FZombieRecordSet::Remove(ZoptHandle Handle)
{
	if (Find(Handle))
	{
		ByIndex[ZombieBridge::IndexOf(Handle)] = FZombieRecord();
		--Count;
	}
}

TArray<FZombieRecord> FZombieRecordSet::ToArray() const
{
	TArray<FZombieRecord> Records = ByIndex;
	Records.RemoveAll([](const FZombieRecord& Record) { return Record.Handle == ZoptHandle_NULL; });
	return Records;
}

FString FZombieRecords::MakeName(const FString& KindName, ZoptHandle Handle)
{
	return FString::Printf(TEXT("%s#%d"), *KindName, ZombieBridge::IndexOf(Handle));
}

FString FZombieRecords::FindName(ZoptHandle Handle) const
{
	const FZombieRecord* Record = All.Find(Handle);
	return Record ? MakeName(Kinds[static_cast<int32>(Record->Kind)].Name, Handle) : FString();
}

ZoptHandle FZombieRecords::FindByName(const FString& Name) const
{
	for (const FZombieRecord& Record : All.ToArray())
	{
		if (FindName(Record.Handle) == Name)
		{
			return Record.Handle;
		}
	}
	return ZoptHandle_NULL;
}
