#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"

template <class T>
UEnum* StaticEnum();

class FProperty;
struct FStandInArchive;

class UStruct : public UObject
{
public:
	UStruct* GetSuperStruct() const { return SuperStruct; }
	bool IsChildOf(const UStruct* Base) const
	{
		const UStruct* Next = this;
		while (Next && Next != Base)
		{
			Next = Next->SuperStruct;
		}
		return Next != nullptr;
	}
	template <class T>
	bool IsChildOf() const
	{
		return IsChildOf(T::StaticClass());
	}
	FProperty* FindPropertyByName(FName PropertyName) const;

private:
	UStruct* SuperStruct = nullptr;
	/** Inherited ones first. */
	TArray<FProperty*> StandInProperties;
};

class UScriptStruct : public UStruct
{
};

class UFunction : public UStruct
{
public:
	bool HasAnyFunctionFlags(uint32 Wanted) const { return (FunctionFlags & Wanted) != 0; }
	UFunction* GetSuperFunction() const { return nullptr; }
	EFunctionFlags FunctionFlags;

private:
	bool (*StandInReceive)(UObject*, FStandInArchive&);
};

class UEnum : public UObject
{
public:
	FString GetNameStringByValue(int64 Value) const;
	int64 GetValueByNameString(const FString& ValueName) const;

private:
	TArray<TPair<const char*, int64>> StandInValues;
};

class UClass : public UStruct
{
public:
	static UClass* StaticClass();
	UClass* GetSuperClass() const { return static_cast<UClass*>(GetSuperStruct()); }
	UObject* GetDefaultObject(bool bCreateIfNeeded = true) const;
	template <class T>
	T* GetDefaultObject() const
	{
		check(IsChildOf<T>());
		return static_cast<T*>(GetDefaultObject());
	}
	bool HasAnyClassFlags(uint32 Wanted) const { return (ClassFlags & Wanted) != 0; }
	bool IsNative() const { return HasAnyClassFlags(CLASS_Native); }
	UFunction* FindFunctionByName(FName FunctionName) const;
	EClassFlags ClassFlags;

private:
	SIZE_T StandInSizeBytes;
	void (*StandInConstruct)(void*, const FObjectInitializer&);
	TFunction<void(UObject&)> StandInBlueprintDefaults;
	TArray<UFunction*> StandInFunctions;
	mutable UObject* ClassDefaultObject = nullptr;
};
