#include "CoreMinimal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "StandInFormat.h"

static TCHAR FoldCase(TCHAR Character)
{
	return Character >= 'A' && Character <= 'Z' ? Character + ('a' - 'A') : Character;
}

int32 FCString::Strlen(const TCHAR* Text)
{
	int32 Length = 0;
	while (Text && Text[Length])
	{
		++Length;
	}
	return Length;
}

int32 FCString::Atoi(const TCHAR* Text)
{
	return int32(Atoi64(Text));
}

int64 FCString::Atoi64(const TCHAR* Text)
{
	return atoll(TCHAR_TO_UTF8(Text));
}

float FCString::Atof(const TCHAR* Text)
{
	return float(Atod(Text));
}

double FCString::Atod(const TCHAR* Text)
{
	return atof(TCHAR_TO_UTF8(Text));
}

FString::FString(const TCHAR* Text)
{
	AppendChars(Text, FCString::Strlen(Text));
}

FString::FString(const ANSICHAR* Text)
{
	for (; Text && *Text; ++Text)
	{
		AppendChar(*Text & 0x80 ? '?' : *Text);
	}
}

void FString::AppendChars(const TCHAR* Text, int32 Length)
{
	if (Length > 0)
	{
		Characters.SetNumUninitialized(Len());
		Characters.Append(Text, Length);
		Characters.Add(0);
	}
}

bool FString::MatchesAt(int32 Start, const FString& Part, ESearchCase::Type Case) const
{
	if (Start < 0 || Start + Part.Len() > Len())
	{
		return false;
	}
	for (int32 Index = 0; Index < Part.Len(); ++Index)
	{
		const TCHAR Own = Characters[Start + Index];
		if (Case == ESearchCase::IgnoreCase ? FoldCase(Own) != FoldCase(Part[Index]) : Own != Part[Index])
		{
			return false;
		}
	}
	return true;
}

bool FString::operator<(const FString& Other) const
{
	const TCHAR* A = **this;
	const TCHAR* B = *Other;
	while (*A && FoldCase(*A) == FoldCase(*B))
	{
		++A;
		++B;
	}
	return FoldCase(*A) < FoldCase(*B);
}

int32 FString::Find(const FString& Part, ESearchCase::Type Case) const
{
	for (int32 Start = 0; Start + Part.Len() <= Len(); ++Start)
	{
		if (MatchesAt(Start, Part, Case))
		{
			return Start;
		}
	}
	return INDEX_NONE;
}

FString FString::Mid(int32 Start, int32 Length) const
{
	Start = FMath::Clamp(Start, 0, Len());
	return FString(FMath::Min(Length, Len() - Start), **this + Start);
}

FString FString::ToLower() const
{
	FString Result = *this;
	for (TCHAR& Character : Result.Characters)
	{
		Character = FoldCase(Character);
	}
	return Result;
}

FString FString::TrimStartAndEnd() const
{
	int32 Start = 0;
	int32 End = Len();
	while (Start < End && Characters[Start] <= ' ')
	{
		++Start;
	}
	while (Start < End && Characters[End - 1] <= ' ')
	{
		--End;
	}
	return Mid(Start, End - Start);
}

FString FString::Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type Case) const
{
	const FString Part = From;
	FString Result;
	for (int32 Index = 0; Index < Len();)
	{
		if (!Part.IsEmpty() && MatchesAt(Index, Part, Case))
		{
			Result += To;
			Index += Part.Len();
		}
		else
		{
			Result += Characters[Index++];
		}
	}
	return Result;
}

bool FString::Split(const FString& Separator, FString* OutLeft, FString* OutRight) const
{
	const int32 At = Find(Separator);
	if (At == INDEX_NONE)
	{
		return false;
	}
	const FString Whole = *this;
	if (OutLeft)
	{
		*OutLeft = Whole.Left(At);
	}
	if (OutRight)
	{
		*OutRight = Whole.Mid(At + Separator.Len());
	}
	return true;
}

int32 FString::ParseIntoArray(TArray<FString>& OutParts, const TCHAR* Separator, bool bCullEmpty) const
{
	OutParts.Reset();
	FString Rest = *this;
	for (FString Part; Rest.Split(Separator, &Part, &Rest);)
	{
		OutParts.Add(Part);
	}
	OutParts.Add(Rest);
	if (bCullEmpty)
	{
		OutParts.Remove(FString());
	}
	return OutParts.Num();
}

bool FString::ToBool() const
{
	return *this == TEXT("true") || *this == TEXT("yes") || *this == TEXT("on") || FCString::Atoi(**this) != 0;
}

FString FString::SanitizeFloat(double Value, const int32 MinFractionalDigits)
{
	FString Text = Printf(TEXT("%f"), Value);
	const int32 Point = Text.Find(TEXT("."));
	while (Text.EndsWith(TEXT("0")) && Text.Len() - Point - 1 > MinFractionalDigits)
	{
		Text = Text.LeftChop(1);
	}
	return Text.EndsWith(TEXT(".")) ? Text.LeftChop(1) : Text;
}

uint32 GetTypeHash(const FString& Text)
{
	uint32 Hash = 0;
	for (const TCHAR* Next = *Text; *Next; ++Next)
	{
		Hash = HashCombine(Hash, FoldCase(*Next));
	}
	return Hash;
}

FString StandInFormat(const TCHAR* Format, va_list Arguments)
{
	FString Result;
	for (; *Format; ++Format)
	{
		if (*Format != '%' || *++Format == '%')
		{
			Result += *Format;
			continue;
		}
		FString Specifier = TEXT("%");
		while (*Format && strchr("+-# .0123456789lhz", *Format))
		{
			Specifier += *Format++;
		}
		Specifier += *Format;
		const FTCHARToUTF8 Narrow(*Specifier);
		char Buffer[512];
		if (*Format == 's')
		{
			const FString Text =
				Specifier.Contains(TEXT("h")) ? FString(va_arg(Arguments, const char*)) : FString(va_arg(Arguments, const TCHAR*));
			const int32 Width = atoi(Narrow.Get() + 1);
			snprintf(Buffer, sizeof(Buffer), "%*s", FMath::Max(FMath::Abs(Width) - Text.Len(), 0), "");
			Result += Width < 0 ? Text + Buffer : Buffer + Text;
			continue;
		}
		checkf(*Format && strchr("feEgGdiuxXcp", *Format), TEXT("Unknown format %s"), *Specifier);
		if (strchr("feEgG", *Format))
		{ // NOLINT(bugprone-branch-clone): the branches read different types.
			snprintf(Buffer, sizeof(Buffer), Narrow.Get(), va_arg(Arguments, double));
		}
		else if (strpbrk(Narrow.Get(), "lzp"))
		{
			snprintf(Buffer, sizeof(Buffer), Narrow.Get(), va_arg(Arguments, int64));
		}
		else
		{
			snprintf(Buffer, sizeof(Buffer), Narrow.Get(), va_arg(Arguments, int32));
		}
		Result += Buffer;
	}
	return Result;
}

FString FString::PrintfImpl(const TCHAR* Format, ...)
{
	va_list Arguments;
	va_start(Arguments, Format);
	FString Result = StandInFormat(Format, Arguments);
	va_end(Arguments);
	return Result;
}

FTCHARToUTF8::FTCHARToUTF8(const TCHAR* Text)
{
	for (; *Text; ++Text)
	{
		uint32 Code = *Text;
		if ((Code & 0xfc00) == 0xd800 && (Text[1] & 0xfc00) == 0xdc00)
		{
			Code = 0x10000 + ((Code & 0x3ff) << 10) + (*++Text & 0x3ff);
		}
		int32 Continuations = (Code >= 0x80) + (Code >= 0x800) + (Code >= 0x10000);
		Bytes.Add(ANSICHAR(Continuations == 0 ? Code : (0xff80 >> Continuations) | (Code >> 6 * Continuations)));
		while (Continuations-- > 0)
		{
			Bytes.Add(ANSICHAR(0x80 | ((Code >> 6 * Continuations) & 0x3f)));
		}
	}
	Bytes.Add(0);
}

FUTF8ToTCHAR::FUTF8ToTCHAR(const ANSICHAR* Text)
	: FUTF8ToTCHAR(Text, int32(strlen(Text)))
{
	Characters[Count] = 0;
}

FUTF8ToTCHAR::FUTF8ToTCHAR(const ANSICHAR* Text, int32 ByteCount)
{
	for (int32 Index = 0; Index < ByteCount;)
	{
		uint32 Code = uint8(Text[Index++]);
		int32 Continuations = (Code >= 0xc0) + (Code >= 0xe0) + (Code >= 0xf0);
		Code &= Continuations == 0 ? 0x7f : 0x3f >> Continuations;
		for (; Continuations > 0 && Index < ByteCount; --Continuations)
		{
			Code = Code << 6 | (Text[Index++] & 0x3f);
		}
		if (Code >= 0x10000)
		{
			Characters.Add(TCHAR(0xd800 + ((Code - 0x10000) >> 10)));
			Code = 0xdc00 + (Code & 0x3ff);
		}
		Characters.Add(TCHAR(Code));
	}
	Count = Characters.Num();
	// The engine promises no terminator when it is given a length, so code that relies on one shows this.
	Characters.Append(TEXT("#"), 2);
}

struct FStandInNameTable
{
	TArray<FString> Texts;
	TMap<FString, int32> Indices;
	FStandInNameTable()
	{
		for (const char* Text : {"None", "GameNetDriver", "DemoNetDriver", "BeaconNetDriver", "PendingNetDriver", "Actor"})
		{
			Intern(Text);
		}
	}
	int32 Intern(const FString& Text)
	{
		const int32* Found = Indices.Find(Text);
		return Found ? *Found : Indices.Add(Text, Texts.Add(Text));
	}
	static FStandInNameTable& Get()
	{
		static FStandInNameTable& Table = *new FStandInNameTable;
		return Table;
	}
};

FName::FName(const TCHAR* Text)
	: Index(Text && *Text ? FStandInNameTable::Get().Intern(Text) : 0)
{
}

FString FName::ToString() const
{
	const FString& Text = FStandInNameTable::Get().Texts[Index];
	return Number == 0 ? Text : FString::Printf(TEXT("%s_%d"), *Text, Number - 1);
}
