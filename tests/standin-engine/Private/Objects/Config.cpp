#include "StandInInternals.h"
#include "UObject/UObjectIterator.h"

struct FStandInConfigLine
{
	FString Section;
	FName Key;
	FStandInText Text;
};

static TArray<FStandInConfigLine> ConfigLines;

FString FStandInText::Unquote() const
{
	return Value.StartsWith(TEXT("\"")) ? Value.Mid(1, Value.Len() - 2) : Value;
}

TArray<FStandInText> FStandInText::SplitList() const
{
	TArray<FStandInText> Items;
	int32 Depth = 0;
	int32 Start = 1;
	bool bInQuotes = false;
	for (int32 Index = 0; Index < Value.Len(); ++Index)
	{
		const TCHAR Character = Value[Index];
		bInQuotes ^= Character == '"';
		if (bInQuotes)
		{
			continue;
		}
		Depth += (Character == '(') - (Character == ')');
		if (((Character == ',' && Depth == 1) || (Character == ')' && Depth == 0)) && Index > Start)
		{
			Items.Add({Value.Mid(Start, Index - Start).TrimStartAndEnd()});
			Start = Index + 1;
		}
	}
	return Items;
}

void FStandInText::ImportStruct(const UStruct* Type, void* Target) const
{
	for (FStandInText& Field : SplitList())
	{
		FString Key;
		Field.Value.Split(TEXT("="), &Key, &Field.Value);
		if (const FProperty* Property = Type->FindPropertyByName(*Key.TrimStartAndEnd());
			ensureMsgf(Property, TEXT("%s has no field %s"), *Type->GetName(), *Key))
		{
			Property->Import(Target, Field);
		}
	}
}

static void ReloadDefaults()
{
	for (TObjectIterator<UClass> Class; Class; ++Class)
	{
		if (Class->HasAnyClassFlags(CLASS_Config) && Class->ClassDefaultObject)
		{
			StandIn::Reconstruct(Class->ClassDefaultObject);
		}
	}
}

void StandIn::AddConfig(const FString& IniText)
{
	TArray<FString> Lines;
	IniText.ParseIntoArray(Lines, TEXT("\n"));
	FString Section;
	for (const FString& RawLine : Lines)
	{
		const FString Line = RawLine.TrimStartAndEnd();
		FString Key, Value;
		if (Line.StartsWith(TEXT("[")))
		{
			// The stand-in has one net driver class, which answers to the section of the engine's usual one.
			Section = Line.Mid(1, Line.Len() - 2).Replace(TEXT("OnlineSubsystemUtils.IpNetDriver"), TEXT("Engine.NetDriver"));
		}
		else if (!Line.StartsWith(TEXT(";")) && Line.Split(TEXT("="), &Key, &Value))
		{
			const bool bAppends = Key.StartsWith(TEXT("+"));
			ConfigLines.Add({Section, *Key.Mid(bAppends).TrimStartAndEnd(), {Value.TrimStartAndEnd(), bAppends}});
		}
	}
	ReloadDefaults();
}

void StandIn::ResetConfig()
{
	ConfigLines.Empty();
	ReloadDefaults();
}

static void ApplySections(UObject* Object, const UClass* Class)
{
	if (!Class || ConfigLines.IsEmpty())
	{
		return;
	}
	ApplySections(Object, Class->GetSuperClass());
	const FString Section = Class->GetPathName();
	for (FStandInConfigLine& Line : ConfigLines)
	{
		if (Line.Section == Section)
		{
			const FProperty* Property = Class->FindPropertyByName(Line.Key);
			if (ensureMsgf(
					Property && Property->HasAnyPropertyFlags(CPF_Config), TEXT("%s has no setting %s"), *Section, *Line.Key.ToString()))
			{
				Property->Import(Object, Line.Text);
			}
		}
	}
}

void StandIn::ApplyConfig(UObject* Object)
{
	ApplySections(Object, Object->GetClass());
}
