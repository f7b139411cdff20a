#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"

/** A zombie of the crowd, which need not have an actor. */
struct FZombieRecord
{
	ZoptHandle Handle = ZoptHandle_NULL;
	uint32 Kind = 0;
	/** Only one that has an actor stays for long after its death. */
	bool bIsDead = false;
};

/** A set of records, found by their handles. */
class FZombieRecordSet
{
public:
	/** It takes the place of any record with the same index. */
	void Add(const FZombieRecord& Record);
	void Remove(ZoptHandle Handle);
	/** Any number is safe. The result lasts until a record is added. */
	const FZombieRecord* Find(ZoptHandle Handle) const
	{
		const FZombieRecord* Record = FindByIndex(ZombieBridge::IndexOf(Handle));
		return Record && Record->Handle == Handle ? Record : nullptr;
	}
	const FZombieRecord* FindByIndex(int32 Index) const
	{
		return ByIndex.IsValidIndex(Index) && ByIndex[Index].Handle != ZoptHandle_NULL ? &ByIndex[Index] : nullptr;
	}
	TArray<FZombieRecord> ToArray() const;
	int32 Num() const { return Count; }

private:
	TArray<FZombieRecord> ByIndex;
	int32 Count = 0;
};

/** What a server's crowd tells the transports and the diagnostics of its records. */
struct FZombieRecords
{
	struct FKind
	{
		FString Name;
		/** 0 leaves it to the graph's settings. */
		float CullDistanceCm = 0.0f;
	};

	/** It stays true once a record has spawned. */
	bool IsInUse() const { return !Kinds.IsEmpty(); }

	/** What the overlay, recordings and the console call a record. */
	static FString MakeName(const FString& KindName, ZoptHandle Handle);
	/** Each gives nothing if there is no such record. */
	FString FindName(ZoptHandle Handle) const;
	ZoptHandle FindByName(const FString& Name) const;

	/** By their numbers. */
	TArray<FKind> Kinds;
	FZombieRecordSet All;
	/** Every record's state in this frame, with its velocity in real time. A transport learns of new records from these. */
	TArray<ZoptActorState> States;
	TMulticastDelegate<void(const ZoptActorState&)> OnDied;
	/** Its handle is released after this. */
	TMulticastDelegate<void(ZoptHandle)> OnRemoved;
	/** Set by a transport that can no longer take records to clients. */
	TOptional<FString> TransportFailure;
};
