#pragma once

// What the header tool's output is built from. Only generated code and the stand-in itself include this.

#include "Templates/SubclassOf.h"
#include "UObject/SoftObjectPtr.h"
#include "UObject/UnrealType.h"

/** Walks a value to write it, read it or list the objects it keeps alive. */
struct FStandInArchive
{
	virtual void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) {}
	virtual void VisitObject(UObject*& Object, bool bKeepsAlive) {}
	void VisitStruct(const UStruct* Type, void* Value);
	void VisitString(FString& Value);
	bool bIsLoading = false;
	bool bIsNetwork = false;
};

/** A value as written in an ini file. */
struct FStandInText
{
	FString Value;
	/** Set for a line that starts with a plus. */
	bool bAppends = false;
	TArray<FStandInText> SplitList() const;
	FString Unquote() const;
	void ImportStruct(const UStruct* Type, void* Target) const;
};

template <class T, template <class...> class Template>
inline constexpr bool TStandInIs = false;
template <template <class...> class Template, class... A>
inline constexpr bool TStandInIs<Template<A...>, Template> = true;
template <class T>
inline constexpr bool TStandInHoldsObjects = !std::is_arithmetic_v<T> && !std::is_enum_v<T>;

template <class T>
void StandInVisit(FStandInArchive& Archive, T& Value)
{
	if constexpr (std::is_array_v<T>)
	{
		for (auto& Item : Value)
		{
			StandInVisit(Archive, Item);
		}
	}
	else if constexpr (std::is_pointer_v<T>)
	{
		UObject* Object = (UObject*)Value;
		Archive.VisitObject(Object, true);
		Value = (T)Object;
	}
	else if constexpr (TStandInIs<T, TObjectPtr> || TStandInIs<T, TSubclassOf>)
	{
		Archive.VisitObject(reinterpret_cast<UObject*&>(Value), true);
	}
	else if constexpr (TStandInIs<T, TWeakObjectPtr>)
	{
		UObject* Object = (UObject*)Value.Get();
		Archive.VisitObject(Object, false);
		if (Archive.bIsLoading)
		{
			reinterpret_cast<FWeakObjectPtr&>(Value) = Object;
		}
	}
	else if constexpr (std::is_same_v<T, FString>)
	{
		Archive.VisitString(Value);
	}
	else if constexpr (TStandInIs<T, TSoftClassPtr> || std::is_same_v<T, FSoftObjectPath> || std::is_same_v<T, FText>)
	{
		Archive.VisitString(reinterpret_cast<FString&>(Value));
	}
	else if constexpr (TStandInIs<T, TArray>)
	{
		int32 Count = Value.Num();
		Archive.VisitBytes(&Count, sizeof(Count), 16);
		Value.SetNum(Count);
		for (auto& Item : Value)
		{
			StandInVisit(Archive, Item);
		}
	}
	else if constexpr (TStandInIs<T, TMap> || TStandInIs<T, TSet>)
	{
		// These are never replicated, so they are only searched for objects.
		for (auto& Item : Value)
		{
			StandInVisit(Archive, Item);
		}
	}
	else if constexpr (TStandInIs<T, TPair>)
	{
		StandInVisit(Archive, Value.Key);
		StandInVisit(Archive, Value.Value);
	}
	else if constexpr (requires { T::StaticStruct(); })
	{
		Archive.VisitStruct(T::StaticStruct(), &Value);
	}
	else if constexpr (requires { StandInVisitNative(Archive, Value); })
	{
		StandInVisitNative(Archive, Value);
	}
	else if constexpr (!TStandInIs<T, TStandInDynamicMulticastDelegate>)
	{
		static_assert(std::is_trivially_copyable_v<T>, "This type cannot be reflected");
		Archive.VisitBytes(&Value, sizeof(T), std::is_same_v<T, bool> ? 1 : sizeof(T) * 8);
	}
}

template <class T>
void StandInImport(FStandInText& Text, T& Value)
{
	if constexpr (std::is_same_v<T, bool>)
	{
		Value = Text.Value.ToBool();
	}
	else if constexpr (std::is_arithmetic_v<T>)
	{
		Value = std::is_integral_v<T> ? T(FCString::Atoi64(*Text.Value)) : T(FCString::Atod(*Text.Value));
	}
	else if constexpr (TStandInIsReflectedEnum<T>)
	{
		if (const int64 Found = StaticEnum<T>()->GetValueByNameString(Text.Value); Found != INDEX_NONE)
		{
			Value = T(Found);
		}
	}
	else if constexpr (std::is_same_v<T, FString> || std::is_same_v<T, FName> || std::is_same_v<T, FSoftObjectPath> ||
		TStandInIs<T, TSoftClassPtr>)
	{
		Value = T(Text.Unquote());
	}
	else if constexpr (TStandInIs<T, TSubclassOf>)
	{
		Value = StandInFindClass(Text.Unquote(), true);
	}
	else if constexpr (TStandInIs<T, TArray>)
	{
		if (!Text.bAppends)
		{
			Value.Reset();
		}
		FStandInText Item{Text.Value};
		StandInImport(Item, Value.AddDefaulted_GetRef());
	}
	else if constexpr (TStandInIs<T, TMap>)
	{
		Value.Reset();
		for (const FStandInText& Entry : Text.SplitList())
		{
			TArray<FStandInText> Parts = Entry.SplitList();
			std::remove_cvref_t<decltype(*Value.begin())> Pair{};
			StandInImport(Parts[0], Pair.Key);
			StandInImport(Parts[1], Pair.Value);
			Value.Add(Pair.Key, Pair.Value);
		}
	}
	else if constexpr (requires { T::StaticStruct(); })
	{
		Text.ImportStruct(T::StaticStruct(), &Value);
	}
	else
	{
		StandInFailCheck("the stand-in reads this type from ini text", __FILE__, __LINE__);
	}
}

template <class T, class C>
void StandInNotify(T* Object, void (C::*Handler)(), FStandInArchive&)
{
	(Object->*Handler)();
}

template <class T, class C, class A>
void StandInNotify(T* Object, void (C::*Handler)(A), FStandInArchive& Old)
{
	std::remove_cvref_t<A> Value{};
	StandInVisit(Old, Value);
	(Object->*Handler)(Value);
}

/** What the parameters pointer of a remote call points to. */
using FStandInParameters = TFunctionRef<void(FStandInArchive&)>;

/** Sends the call wherever it has to go, and returns whether it also runs here. */
bool StandInRouteCall(UObject* Object, FName FunctionName, FStandInParameters Parameters);

template <class... A>
bool StandInCallRemote(const UObject* Object, FName FunctionName, A... Arguments)
{
	return StandInRouteCall(
		const_cast<UObject*>(Object), FunctionName, [&](FStandInArchive& Archive) { (StandInVisit(Archive, Arguments), ...); });
}

struct FStandInTypes
{
	template <class T>
	static void Construct(void* Memory, const FObjectInitializer& Initializer)
	{
		if constexpr (std::is_constructible_v<T, const FObjectInitializer&>)
		{
			new (Memory) T(Initializer);
		}
		else
		{
			new (Memory) T;
		}
	}
	static void MakeClass(UClass*& OutClass, const char* Module, const char* Name, UClass* (*GetSuper)(), uint32 Flags, SIZE_T SizeBytes,
		void (*Constructor)(void*, const FObjectInitializer&), void (*Describe)(UStruct*));
	static UScriptStruct* MakeStruct(const char* Name, UScriptStruct* Super, void (*Describe)(UStruct*));
	static UEnum* MakeEnum(const char* Name, std::initializer_list<TPair<const char*, int64>> Values);
	static void AddProperty(UStruct* Type, const char* Name, uint32 Flags, bool bHoldsObjects, void (*Visit)(void*, FStandInArchive&),
		void (*Import)(void*, FStandInText&), void (*Notify)(UObject*, FStandInArchive&));
	static void AddFunction(UStruct* Type, const char* Name, uint32 Flags, bool (*Receive)(UObject*, FStandInArchive&));
};

struct FStandInClassRegistration
{
	explicit FStandInClassRegistration(UClass* (*GetClass)());
};
