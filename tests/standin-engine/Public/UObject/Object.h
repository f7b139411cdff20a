#pragma once

#include "UObject/ObjectPtr.h"
#include "UObject/UObjectBase.h"
#include "UObject/UObjectGlobals.h"

class FObjectInitializer
{
public:
	static FObjectInitializer& Get();
	template <class T>
	const FObjectInitializer& SetDefaultSubobjectClass(FName SubobjectName) const
	{
		SubobjectClasses.Add({SubobjectName, T::StaticClass()});
		return *this;
	}
	const FObjectInitializer& DoNotCreateDefaultSubobject(FName SubobjectName) const
	{
		SubobjectClasses.Add({SubobjectName, nullptr});
		return *this;
	}

private:
	UClass* Class = nullptr;
	UObject* Outer = nullptr;
	FName Name;
	EObjectFlags Flags = RF_NoFlags;
	mutable TArray<TPair<FName, UClass*>> SubobjectClasses;
};

class UObject
{
public:
	using ThisClass = UObject;
	UObject(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UE_NONCOPYABLE(UObject)
	virtual ~UObject();
	static UClass* StaticClass();
	UClass* GetClass() const { return ClassPrivate; }
	UObject* GetOuter() const { return OuterPrivate; }
	UPackage* GetOutermost() const;
	template <class T>
	T* GetTypedOuter() const
	{
		UObject* Next = OuterPrivate;
		while (Next && !Next->IsA<T>())
		{
			Next = Next->OuterPrivate;
		}
		return static_cast<T*>(Next);
	}
	FName GetFName() const { return NamePrivate; }
	FString GetName() const { return NamePrivate.ToString(); }
	FString GetPathName() const;
	uint32 GetUniqueID() const { return InternalIndex; }
	bool IsA(const UClass* Base) const;
	template <class T>
	bool IsA() const
	{
		return IsA(T::StaticClass());
	}
	bool HasAnyFlags(EObjectFlags Flags) const { return (ObjectFlags & Flags) != 0; }
	bool IsTemplate() const { return HasAnyFlags(RF_ClassDefaultObject | RF_ArchetypeObject); }
	void AddToRoot() { bStandInRooted = true; }
	void RemoveFromRoot() { bStandInRooted = false; }
	void MarkAsGarbage() { bStandInGarbage = true; }
	UFunction* FindFunction(FName FunctionName) const;
	virtual UWorld* GetWorld() const { return OuterPrivate ? OuterPrivate->GetWorld() : nullptr; }
	/** Whether a reference to it can be sent by name. Its outers are taken to allow that. */
	virtual bool IsFullNameStableForNetworking() const { return HasAnyFlags(RF_WasLoaded | RF_DefaultSubObject | RF_ClassDefaultObject); }
	virtual void PostInitProperties() {}
	virtual void BeginDestroy() { ObjectFlags = ObjectFlags | RF_BeginDestroyed; }
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const {}
	template <class T>
	T* CreateDefaultSubobject(FName SubobjectName, bool bTransient = false)
	{
		return static_cast<T*>(StandInCreateSubobject(SubobjectName, T::StaticClass(), true));
	}
	template <class T>
	T* CreateOptionalDefaultSubobject(FName SubobjectName, bool bTransient = false)
	{
		return static_cast<T*>(StandInCreateSubobject(SubobjectName, T::StaticClass(), false));
	}

private:
	friend bool IsValid(const UObject* Object);
	UObject* StandInCreateSubobject(FName SubobjectName, UClass* SubobjectClass, bool bIsRequired);
	UClass* ClassPrivate;
	UObject* OuterPrivate;
	FName NamePrivate;
	EObjectFlags ObjectFlags;
	int32 InternalIndex;
	bool bStandInRooted = false;
	bool bStandInGarbage = false;
	bool bStandInReached = false;
};

inline bool IsValid(const UObject* Object)
{
	return Object && !Object->bStandInGarbage;
}

inline FString GetNameSafe(const UObject* Object)
{
	return Object ? Object->GetName() : FString(TEXT("None"));
}
