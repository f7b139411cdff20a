#pragma once

#include "Containers/Array.h"

class FTCHARToUTF8
{
public:
	explicit FTCHARToUTF8(const TCHAR* Text);
	const ANSICHAR* Get() const { return Bytes.GetData(); }
	int32 Length() const { return Bytes.Num() - 1; }

private:
	TArray<ANSICHAR> Bytes;
};

class FUTF8ToTCHAR
{
public:
	explicit FUTF8ToTCHAR(const ANSICHAR* Text);
	FUTF8ToTCHAR(const ANSICHAR* Text, int32 ByteCount);
	const TCHAR* Get() const { return Characters.GetData(); }
	int32 Length() const { return Count; }

private:
	TArray<TCHAR> Characters;
	int32 Count = 0;
};

#define TCHAR_TO_UTF8(Text) (FTCHARToUTF8(Text).Get())
#define UTF8_TO_TCHAR(Text) (FUTF8ToTCHAR(Text).Get())
