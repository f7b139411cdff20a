#include "StandInInternals.h"
#include "UObject/UObjectIterator.h"

// Null unless the address sanitizer is linked.
extern "C" __attribute__((weak)) void __asan_poison_memory_region(const volatile void*, size_t);
extern "C" __attribute__((weak)) void __asan_unpoison_memory_region(const volatile void*, size_t);

struct FStandInObjectTable
{
	struct FSlot
	{
		UObject* Object;
		uint32 Serial;
	};
	TArray<FSlot> Slots;
	TArray<int32> FreeSlots;
	uint32 LastSerial = 0;
	/** Collected objects' memory by size, handed out newest first so that stale addresses soon name other objects. */
	TMap<SIZE_T, TArray<void*>> FreeMemory;
	TArray<FObjectInitializer*> Initializers;
	static FStandInObjectTable& Get()
	{
		static FStandInObjectTable& Table = *new FStandInObjectTable;
		return Table;
	}
};

FObjectInitializer& FObjectInitializer::Get()
{
	checkf(!FStandInObjectTable::Get().Initializers.IsEmpty(), TEXT("Objects come from NewObject or CreateDefaultSubobject"));
	return *FStandInObjectTable::Get().Initializers.Last();
}

UObject::UObject(const FObjectInitializer& Initializer)
	: ClassPrivate(Initializer.Class)
	, OuterPrivate(Initializer.Outer)
	, NamePrivate(Initializer.Name)
	, ObjectFlags(Initializer.Flags)
{
	FStandInObjectTable& Table = FStandInObjectTable::Get();
	InternalIndex = Table.FreeSlots.IsEmpty() ? Table.Slots.AddDefaulted() : Table.FreeSlots.Pop();
	Table.Slots[InternalIndex] = {this, ++Table.LastSerial};
}

UObject::~UObject()
{
	FStandInObjectTable::Get().Slots[InternalIndex] = {};
	FStandInObjectTable::Get().FreeSlots.Add(InternalIndex);
}

bool UObject::IsA(const UClass* Base) const
{
	return ClassPrivate->IsChildOf(Base);
}

UPackage* UObject::GetOutermost() const
{
	return OuterPrivate ? OuterPrivate->GetOutermost() : Cast<UPackage>(const_cast<UObject*>(this));
}

FString UObject::GetPathName() const
{
	return OuterPrivate ? OuterPrivate->GetPathName() + TEXT(".") + GetName() : GetName();
}

UFunction* UObject::FindFunction(FName FunctionName) const
{
	return ClassPrivate->FindFunctionByName(FunctionName);
}

UObject* UObject::StandInCreateSubobject(FName SubobjectName, UClass* SubobjectClass, bool bIsRequired)
{
	for (const auto& Override : FObjectInitializer::Get().SubobjectClasses)
	{
		if (Override.Key != SubobjectName)
		{
			continue;
		}
		if (!Override.Value && !bIsRequired)
		{
			return nullptr;
		}
		if (Override.Value && Override.Value->IsChildOf(SubobjectClass))
		{
			SubobjectClass = Override.Value;
		}
	}
	return StandInNewObject(
		SubobjectClass, this, SubobjectName, IsTemplate() ? RF_DefaultSubObject | RF_ArchetypeObject : RF_DefaultSubObject);
}

static UObject* ConstructObject(void* Memory, const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags)
{
	FStandInObjectTable& Table = FStandInObjectTable::Get();
	FObjectInitializer Initializer;
	Initializer.Class = const_cast<UClass*>(Class);
	Initializer.Outer = Outer;
	Initializer.Flags = Flags;
	Initializer.Name = Name.IsNone() ? FName(Class->GetFName(), Table.LastSerial + 1) : Name;
	UObject* Object = static_cast<UObject*>(FMemory::Memzero(Memory, Class->StandInSizeBytes));
	Table.Initializers.Add(&Initializer);
	Class->StandInConstruct(Memory, Initializer);
	if (Class->StandInBlueprintDefaults)
	{
		Class->StandInBlueprintDefaults(*Object);
	}
	Table.Initializers.Pop();
	if (Flags & RF_ClassDefaultObject)
	{
		Class->ClassDefaultObject = Object;
		Object->AddToRoot();
	}
	if (Class->HasAnyClassFlags(CLASS_Config))
	{
		StandIn::ApplyConfig(Object);
	}
	Object->PostInitProperties();
	return Object;
}

UObject* StandInNewObject(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags)
{
	checkf(!Class->HasAnyClassFlags(CLASS_Abstract) || (Flags & RF_ClassDefaultObject), TEXT("%s is abstract"), *Class->GetName());
	TArray<void*>& Free = FStandInObjectTable::Get().FreeMemory.FindOrAdd(Class->StandInSizeBytes);
	void* Memory = Free.IsEmpty() ? FMemory::Realloc(nullptr, Class->StandInSizeBytes) : Free.Pop();
	if (__asan_unpoison_memory_region)
	{
		__asan_unpoison_memory_region(Memory, Class->StandInSizeBytes);
	}
	return ConstructObject(Memory, Class, Outer, Name, Flags);
}

void StandIn::Reconstruct(UObject* Object)
{
	const UClass* Class = Object->GetClass();
	UObject* Outer = Object->GetOuter();
	const FName Name = Object->GetFName();
	const EObjectFlags Flags = Object->ObjectFlags;
	Object->~UObject();
	ConstructObject(Object, Class, Outer, Name, Flags);
}

/** Makes an object that describes a type. It is never collected, and may come before its own class. */
template <class T>
T* StandInNewTypeObject(FName Name)
{
	FObjectInitializer Initializer;
	Initializer.Name = Name;
	FStandInObjectTable::Get().Initializers.Add(&Initializer);
	T* Object = new T();
	FStandInObjectTable::Get().Initializers.Pop();
	Object->AddToRoot();
	return Object;
}

template UClass* StandInNewTypeObject(FName);
template UEnum* StandInNewTypeObject(FName);
template UFunction* StandInNewTypeObject(FName);
template UPackage* StandInNewTypeObject(FName);
template UScriptStruct* StandInNewTypeObject(FName);

UObject* StandInNextObject(int32& Index, const UClass* Class)
{
	const auto& Slots = FStandInObjectTable::Get().Slots;
	for (; Index < Slots.Num(); ++Index)
	{
		if (UObject* Object = Slots[Index].Object; Object && !Object->HasAnyFlags(RF_ClassDefaultObject) && Object->IsA(Class))
		{
			return Object;
		}
	}
	return nullptr;
}

FStandInWeakReference::FStandInWeakReference(const UObject* Object)
{
	if (Object)
	{
		Index = Object->InternalIndex;
		Serial = FStandInObjectTable::Get().Slots[Index].Serial;
	}
}

UObject* FStandInWeakReference::Get(bool bEvenIfGarbage) const
{
	if (Serial == 0)
	{
		return nullptr;
	}
	const FStandInObjectTable::FSlot& Slot = FStandInObjectTable::Get().Slots[Index];
	return Slot.Serial == Serial && (bEvenIfGarbage || IsValid(Slot.Object)) ? Slot.Object : nullptr;
}

int32 StandIn::CountObjects()
{
	return FStandInObjectTable::Get().Slots.Num() - FStandInObjectTable::Get().FreeSlots.Num();
}

struct FStandInMarker : FStandInArchive
{
	void VisitObject(UObject*& Object, bool bKeepsAlive) override
	{
		if (bKeepsAlive && Object)
		{
			IsValid(Object) ? Reach(Object) : void(Object = nullptr);
		}
	}
	void Reach(UObject* Object)
	{
		if (Object && !std::exchange(Object->bStandInReached, true))
		{
			Unvisited.Add(Object);
		}
	}
	TArray<UObject*> Unvisited;
};

void StandIn::CollectGarbage()
{
	FStandInObjectTable& Table = FStandInObjectTable::Get();
	FStandInMarker Marker;
	for (const auto& Slot : Table.Slots)
	{
		if (Slot.Object && Slot.Object->bStandInRooted)
		{
			Marker.Reach(Slot.Object);
		}
	}
	while (!Marker.Unvisited.IsEmpty())
	{
		UObject* Object = Marker.Unvisited.Pop();
		Marker.Reach(Object->GetOuter());
		for (const FProperty* Property : Object->GetClass()->StandInProperties)
		{
			if (Property->bHoldsObjects)
			{
				Property->Visit(Object, Marker);
			}
		}
	}

	TArray<UObject*> Unreached;
	for (const auto& Slot : Table.Slots)
	{
		// A struct's type is made on first use, which can be during the marking above.
		if (Slot.Object && !std::exchange(Slot.Object->bStandInReached, false) && !Slot.Object->bStandInRooted)
		{
			Slot.Object->MarkAsGarbage();
			Unreached.Add(Slot.Object);
		}
	}
	for (UObject* Object : Unreached)
	{
		Object->BeginDestroy();
		checkf(Object->HasAnyFlags(RF_BeginDestroyed), TEXT("%s did not call Super::BeginDestroy"), *Object->GetName());
	}
	for (UObject* Object : Unreached)
	{
		const SIZE_T SizeBytes = Object->GetClass()->StandInSizeBytes;
		Object->~UObject();
		__builtin_memset(static_cast<void*>(Object), 0xdd, SizeBytes);
		if (__asan_poison_memory_region)
		{
			__asan_poison_memory_region(Object, SizeBytes);
		}
		Table.FreeMemory.FindOrAdd(SizeBytes).Add(Object);
	}
}
