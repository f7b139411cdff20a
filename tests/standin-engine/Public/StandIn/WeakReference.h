#pragma once

#include "CoreTypes.h"

class UObject;

/** What a weak pointer holds. Delegates use it too, since including them must not complete FWeakObjectPtr. */
struct FStandInWeakReference
{
	FStandInWeakReference() = default;
	FStandInWeakReference(const UObject* Object);
	UObject* Get(bool bEvenIfGarbage = false) const;
	bool HasSameIndexAndSerialNumber(const FStandInWeakReference& Other) const { return Index == Other.Index && Serial == Other.Serial; }
	bool IsExplicitlyNull() const { return Serial == 0; }
	friend uint32 GetTypeHash(const FStandInWeakReference& Pointer) { return Pointer.Serial; }

private:
	int32 Index = 0;
	uint32 Serial = 0;
};
