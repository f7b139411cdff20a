#pragma once

#include "Containers/Array.h"

namespace ESearchCase
{
enum Type
{
	CaseSensitive,
	IgnoreCase
};
}

/** What may be passed through a format's ellipsis. Forgetting the star before an FString does not compile. */
template <class T>
concept CStandInFormatArgument = std::is_arithmetic_v<T> || std::is_pointer_v<T> || std::is_enum_v<T>;

/** Compares and searches without regard to case unless told otherwise. */
class FString
{
public:
	FString() = default;
	FString(const TCHAR* Text);
	FString(const ANSICHAR* Text);
	FString(int32 Length, const TCHAR* Text) { AppendChars(Text, Length); }
	static FString ConstructFromPtrSize(const TCHAR* Text, int32 Length) { return FString(Length, Text); }
	template <SIZE_T N, CStandInFormatArgument... A>
	static FString Printf(const TCHAR (&Format)[N], A... Arguments)
	{
		return PrintfImpl(Format, Arguments...);
	}
	static FString FromInt(int32 Value) { return Printf(TEXT("%d"), Value); }
	static FString SanitizeFloat(double Value, const int32 MinFractionalDigits = 1);
	template <class Range>
	static FString Join(const Range& Items, const TCHAR* Separator)
	{
		FString Result;
		const TCHAR* Before = TEXT("");
		for (const auto& Item : Items)
		{
			Result += std::exchange(Before, Separator);
			Result += Item;
		}
		return Result;
	}

	const TCHAR* operator*() const { return Characters.IsEmpty() ? TEXT("") : Characters.GetData(); }
	const TCHAR& operator[](int32 Index) const { return Characters[Index]; }
	int32 Len() const { return Characters.IsEmpty() ? 0 : Characters.Num() - 1; }
	bool IsEmpty() const { return Len() == 0; }
	void Reset() { Characters.Reset(); }
	void Empty() { Characters.Empty(); }
	void AppendChars(const TCHAR* Text, int32 Length);
	FString& AppendChar(TCHAR Character)
	{
		AppendChars(&Character, 1);
		return *this;
	}
	FString& Append(const FString& Other)
	{
		AppendChars(*Other, Other.Len());
		return *this;
	}
	template <SIZE_T N, CStandInFormatArgument... A>
	FString& Appendf(const TCHAR (&Format)[N], A... Arguments)
	{
		return Append(PrintfImpl(Format, Arguments...));
	}
	FString& operator+=(const FString& Other) { return Append(Other); }
	FString& operator+=(TCHAR Character) { return AppendChar(Character); }
	friend FString operator+(FString A, const FString& B)
	{
		A += B;
		return A;
	}
	friend FString operator/(const FString& A, const FString& B) { return A.EndsWith(TEXT("/")) ? A + B : A + TEXT("/") + B; }
	bool operator==(const FString& Other) const { return Equals(Other, ESearchCase::IgnoreCase); }
	bool operator<(const FString& Other) const;
	bool Equals(const FString& Other, ESearchCase::Type Case = ESearchCase::CaseSensitive) const
	{
		return Len() == Other.Len() && StartsWith(Other, Case);
	}
	int32 Find(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
	bool Contains(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const { return Find(Part, Case) != INDEX_NONE; }
	bool StartsWith(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const { return MatchesAt(0, Part, Case); }
	bool EndsWith(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const
	{
		return MatchesAt(Len() - Part.Len(), Part, Case);
	}
	FString Mid(int32 Start, int32 Length = MAX_int32) const;
	FString Left(int32 Length) const { return Mid(0, Length); }
	FString LeftChop(int32 Length) const { return Mid(0, Len() - Length); }
	FString RightChop(int32 Length) const { return Mid(Length); }
	FString ToLower() const;
	FString TrimStartAndEnd() const;
	FString TrimQuotes() const { return RightChop(StartsWith(TEXT("\""))).LeftChop(EndsWith(TEXT("\""))); }
	FString Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
	bool Split(const FString& Separator, FString* OutLeft, FString* OutRight) const;
	int32 ParseIntoArray(TArray<FString>& OutParts, const TCHAR* Separator, bool bCullEmpty = true) const;
	bool ToBool() const;

private:
	static FString PrintfImpl(const TCHAR* Format, ...);
	bool MatchesAt(int32 Start, const FString& Part, ESearchCase::Type Case) const;
	TArray<TCHAR> Characters;
};

uint32 GetTypeHash(const FString& Text);

struct FCString
{
	static int32 Strlen(const TCHAR* Text);
	static int32 Atoi(const TCHAR* Text);
	static int64 Atoi64(const TCHAR* Text);
	static float Atof(const TCHAR* Text);
	static double Atod(const TCHAR* Text);
};
