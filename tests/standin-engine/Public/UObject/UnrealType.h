#pragma once

#include "Templates/Casts.h"
#include "UObject/WeakObjectPtr.h"

struct FStandInText;

class FProperty
{
public:
	FName GetFName() const { return Name; }
	FString GetName() const { return Name.ToString(); }
	bool HasAnyPropertyFlags(uint64 Wanted) const { return (Flags & Wanted) != 0; }
	/** Here it is unique among all properties, and not only within a class. */
	uint16 RepIndex;

private:
	FName Name;
	uint32 Flags;
	bool bHoldsObjects;
	void (*Visit)(void*, FStandInArchive&);
	void (*Import)(void*, FStandInText&);
	void (*Notify)(UObject*, FStandInArchive&);
};
