#include "StandInInternals.h"
#include "UObject/UObjectIterator.h"

template <class T>
T* StandInNewTypeObject(FName Name);

struct FStandInTypeTable
{
	struct FBlueprint
	{
		UClass* Parent;
		TFunction<void(UObject&)> SetDefaults;
	};
	TArray<UClass* (*)()> NativeClasses;
	TMap<FName, UPackage*> Packages;
	TMap<FString, FBlueprint> UnloadedBlueprints;
	static FStandInTypeTable& Get()
	{
		static FStandInTypeTable& Table = *new FStandInTypeTable;
		return Table;
	}
};

FStandInClassRegistration::FStandInClassRegistration(UClass* (*GetClass)())
{
	FStandInTypeTable::Get().NativeClasses.Add(GetClass);
}

void StandIn::RegisterClasses()
{
	for (UClass* (*GetClass)() : FStandInTypeTable::Get().NativeClasses)
	{
		GetClass()->GetDefaultObject();
	}
}

static UPackage* FindOrAddPackage(FName Name)
{
	if (UPackage* Found = FStandInTypeTable::Get().Packages.FindRef(Name))
	{
		return Found;
	}
	UPackage* Package = FStandInTypeTable::Get().Packages.Add(Name, StandInNewTypeObject<UPackage>(Name));
	Package->ClassPrivate = UPackage::StaticClass();
	return Package;
}

UPackage* GetTransientPackage()
{
	static UPackage* Package = FindOrAddPackage("/Engine/Transient");
	return Package;
}

static void Inherit(UStruct* Type, UStruct* Super)
{
	Type->SuperStruct = Super;
	if (Super)
	{
		Type->StandInProperties = Super->StandInProperties;
	}
}

void FStandInTypes::MakeClass(UClass*& OutClass, const char* Module, const char* Name, UClass* (*GetSuper)(), uint32 Flags,
	SIZE_T SizeBytes, void (*Constructor)(void*, const FObjectInitializer&), void (*Describe)(UStruct*))
{
	// Published first, because the core classes refer to each other.
	UClass* Class = OutClass = StandInNewTypeObject<UClass>(Name);
	Class->ClassPrivate = UClass::StaticClass();
	Class->OuterPrivate = FindOrAddPackage(FName(FString("/Script/") + Module));
	UClass* Super = GetSuper ? GetSuper() : nullptr;
	Inherit(Class, Super);
	Class->ClassFlags = EClassFlags(Flags | CLASS_Native | (Super ? Super->ClassFlags & CLASS_Config : 0));
	Class->StandInSizeBytes = SizeBytes;
	Class->StandInConstruct = Constructor;
	if (Describe)
	{
		Describe(Class);
	}
}

template <class T>
static UClass* CoreClass(const char* Name, UClass* (*GetSuper)())
{
	static UClass* Class = nullptr;
	if (!Class)
	{
		FStandInTypes::MakeClass(Class, "CoreUObject", Name, GetSuper, 0, sizeof(T), &FStandInTypes::Construct<T>, nullptr);
	}
	return Class;
}

UClass* UObject::StaticClass()
{
	return CoreClass<UObject>("Object", nullptr);
}

UClass* UClass::StaticClass()
{
	return CoreClass<UClass>("Class", &UObject::StaticClass);
}

UClass* UPackage::StaticClass()
{
	return CoreClass<UPackage>("Package", &UObject::StaticClass);
}

template <class T>
static T* NewDescription(const char* Name)
{
	T* Object = StandInNewTypeObject<T>(Name);
	Object->ClassPrivate = UObject::StaticClass();
	return Object;
}

UScriptStruct* FStandInTypes::MakeStruct(const char* Name, UScriptStruct* Super, void (*Describe)(UStruct*))
{
	UScriptStruct* Type = NewDescription<UScriptStruct>(Name);
	Inherit(Type, Super);
	Describe(Type);
	return Type;
}

UEnum* FStandInTypes::MakeEnum(const char* Name, std::initializer_list<TPair<const char*, int64>> Values)
{
	UEnum* Enum = NewDescription<UEnum>(Name);
	Enum->StandInValues = Values;
	return Enum;
}

void FStandInTypes::AddProperty(UStruct* Type, const char* Name, uint32 Flags, bool bHoldsObjects, void (*Visit)(void*, FStandInArchive&),
	void (*Import)(void*, FStandInText&), void (*Notify)(UObject*, FStandInArchive&))
{
	FProperty* Property = Type->StandInProperties.Add_GetRef(new FProperty);
	static uint16 LastRepIndex = 0;
	Property->RepIndex = ++LastRepIndex;
	Property->Name = Name;
	Property->Flags = Flags;
	Property->bHoldsObjects = bHoldsObjects;
	Property->Visit = Visit;
	Property->Import = Import;
	Property->Notify = Notify;
}

void FStandInTypes::AddFunction(UStruct* Type, const char* Name, uint32 Flags, bool (*Receive)(UObject*, FStandInArchive&))
{
	UFunction* Function = NewDescription<UFunction>(Name);
	Function->OuterPrivate = Type;
	Function->FunctionFlags = EFunctionFlags(Flags);
	Function->StandInReceive = Receive;
	static_cast<UClass*>(Type)->StandInFunctions.Add(Function);
}

FProperty* UStruct::FindPropertyByName(FName PropertyName) const
{
	for (FProperty* Property : StandInProperties)
	{
		if (Property->Name == PropertyName)
		{
			return Property;
		}
	}
	return nullptr;
}

UFunction* UClass::FindFunctionByName(FName FunctionName) const
{
	for (UFunction* Function : StandInFunctions)
	{
		if (Function->GetFName() == FunctionName)
		{
			return Function;
		}
	}
	return SuperStruct ? GetSuperClass()->FindFunctionByName(FunctionName) : nullptr;
}

UObject* UClass::GetDefaultObject(bool bCreateIfNeeded) const
{
	return ClassDefaultObject || !bCreateIfNeeded
		? ClassDefaultObject
		: StandInNewObject(this, GetOuter(), FName(TEXT("Default__") + GetName()), RF_ClassDefaultObject);
}

UObject* StandInDefaultObject(const UClass* Class)
{
	return Class->GetDefaultObject();
}

FString UEnum::GetNameStringByValue(int64 Value) const
{
	for (const auto& Pair : StandInValues)
	{
		if (Pair.Value == Value)
		{
			return Pair.Key;
		}
	}
	return {};
}

int64 UEnum::GetValueByNameString(const FString& ValueName) const
{
	for (const auto& Pair : StandInValues)
	{
		if (ValueName == Pair.Key || ValueName == GetName() + TEXT("::") + Pair.Key)
		{
			return Pair.Value;
		}
	}
	return INDEX_NONE;
}

FName StandInFindHandler(const UObject* Object, const TCHAR* MethodText)
{
	FString Name = MethodText;
	while (Name.Split(TEXT("::"), nullptr, &Name))
	{
	}
	if (!Object->FindFunction(*Name))
	{
		StandInFailCheck("the handler is a UFUNCTION", __FILE__, __LINE__, TEXT("%s"), MethodText);
	}
	return *Name;
}

void StandIn::DeclareBlueprint(const FString& Path, UClass* Parent, TFunction<void(UObject&)> SetDefaults)
{
	FStandInTypeTable::Get().UnloadedBlueprints.Add(Path, {Parent, MoveTemp(SetDefaults)});
}

UClass* StandInFindClass(const FString& Path, bool bLoad)
{
	for (TObjectIterator<UClass> Class; Class; ++Class)
	{
		if (Class->GetPathName() == Path)
		{
			return *Class;
		}
	}
	FStandInTypeTable::FBlueprint Blueprint;
	FString PackageName, ClassName;
	if (!bLoad || !FStandInTypeTable::Get().UnloadedBlueprints.RemoveAndCopyValue(Path, Blueprint) ||
		!Path.Split(TEXT("."), &PackageName, &ClassName))
	{
		return nullptr;
	}
	UClass* Parent = Blueprint.Parent;
	UClass* Class = StandInNewTypeObject<UClass>(*ClassName);
	Class->ClassPrivate = UClass::StaticClass();
	Class->OuterPrivate = FindOrAddPackage(*PackageName);
	Inherit(Class, Parent);
	Class->ClassFlags = EClassFlags(CLASS_CompiledFromBlueprint | (Parent->ClassFlags & CLASS_Config));
	Class->StandInSizeBytes = Parent->StandInSizeBytes;
	Class->StandInConstruct = Parent->StandInConstruct;
	Class->StandInBlueprintDefaults = [Blueprint](UObject& Object)
	{
		if (Blueprint.Parent->StandInBlueprintDefaults)
		{
			Blueprint.Parent->StandInBlueprintDefaults(Object);
		}
		Blueprint.SetDefaults(Object);
	};
	Class->GetDefaultObject();
	return Class;
}

void FStandInArchive::VisitStruct(const UStruct* Type, void* Value)
{
	for (const FProperty* Property : Type->StandInProperties)
	{
		if (!bIsNetwork || !Property->HasAnyPropertyFlags(CPF_RepSkip))
		{
			Property->Visit(Value, *this);
		}
	}
}

void FStandInArchive::VisitString(FString& Value)
{
	int32 Count = Value.Characters.Num();
	VisitBytes(&Count, sizeof(Count), 32);
	Value.Characters.SetNum(Count);
	if (Count > 0)
	{
		VisitBytes(Value.Characters.GetData(), Count * sizeof(TCHAR), Count * 8);
	}
}
